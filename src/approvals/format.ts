/** The format of an approval's file. skillpin-approval.schema.json is generated from it. */
import { isScalar } from "yaml";
import { keyLines } from "../config/print.js";
import { name, needsQuotes } from "../config/scalars.js";
import { described, list, map, mapped, needing, type Shape } from "../config/shape.js";
import { version } from "../pins/schema.js";

/** One change, in each file that it was made in. A file is named once for each time. */
export interface Item {
  readonly rule: string;
  /** From the repository's root. */
  readonly files: readonly string[];
  readonly was: string;
  readonly now: string;
}

export interface Approval {
  /** The name that its file was given, without `.yaml`. */
  readonly id?: string;
  readonly reason: string;
  readonly items: readonly Item[];
}

/** A skill's text may be empty or hold any character, which the usual shape for text refuses. */
const exact: Shape<string> = {
  schema: { type: ["string", "number", "boolean", "null"] },
  read: (node, reader, path) =>
    isScalar(node) ? String(node.value ?? "") : needsQuotes(node, reader, path),
};

const item = map({
  rule: described("The rule that reported the change.", name),
  files: described("Where it was made, from the repository's root.", list(exact, { min: 1 })),
  old: described("The old text. Empty for what was added.", exact),
  new: described("The new text. Empty for what was removed.", exact),
});

const file = map({
  $schema: described("Where an editor finds this schema. skillpin does not read it.", name),
  version,
  id: described(
    "The name that this file was given. The approval is spent once the base has it.",
    name,
  ),
  reason: described("Why the change is meant.", exact),
  items: described(
    "What is approved.",
    list(needing(item, ["rule"], ["files"], ["old"], ["new"]), { min: 1 }),
  ),
});

export const approvalShape: Shape<Approval> = mapped(
  needing(file, ["version"], ["reason"], ["items"]),
  ({ id, reason, items }) => ({
    id,
    reason,
    items: items.map(({ rule, files, old, new: now }) => ({ rule, files, was: old, now })),
  }),
);

const HEADER = "# `skillpin accept --prune` deletes this once it has reached the default branch.";

/** What a reviewer could not see, or an editor might not save as it is. */
const UNSEEN = /(?![ \n])[\p{C}\p{Z}]/gu;

const escapes = (character: string): string =>
  character
    .split("")
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .join("");

const quoted = (text: string): string => JSON.stringify(text).replace(UNSEEN, escapes);

const textLines = (key: string, text: string): string[] =>
  text.search(UNSEEN) < 0 ? keyLines(key, text) : [`${key}: ${quoted(text)}`];

function itemLines({ rule, files, was, now }: Item): string[] {
  const lines = [
    "files:",
    ...files.map((path) => `  - ${/^[\w.][\w./-]*\.[a-z]+$/.test(path) ? path : quoted(path)}`),
    ...textLines("old", was),
    ...textLines("new", now),
  ];
  return [`  - rule: ${rule}`, ...lines.map((line) => line && `    ${line}`)];
}

export function approvalText({ id, reason, items }: Approval): string {
  const head = [
    HEADER,
    "version: 1",
    ...(id ? textLines("id", id) : []),
    ...textLines("reason", reason),
    "items:",
  ];
  return `${[...head, ...items.flatMap(itemLines)].join("\n")}\n`;
}
