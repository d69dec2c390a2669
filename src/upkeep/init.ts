/** Drafts the pins that a skill lacks. */
import { dirname, join } from "node:path";
import { isMap, isSeq, type YAMLMap } from "yaml";
import {
  addToFlow,
  applyEdits,
  columnOf,
  insertion,
  pairOf,
  scalar,
  tightSpan,
} from "../config/edit.js";
import type { Document } from "../document/document.js";
import { relativePath } from "../files/files.js";
import { HOST_LIMITS, tokensOf } from "../project/hosts.js";
import { PINS_NAME } from "../project/pins-file.js";
import type { Skill } from "../project/skill.js";
import type { Sentence } from "../prose/sentences.js";
import { Source } from "../text/source.js";
import type { Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import { draftsFor, type Draft } from "./drafts.js";

export interface InitPlan {
  readonly path: string;
  readonly text: string;
  readonly pins: number;
  readonly budget: boolean;
  /** Guard sentences that no phrase can quote. */
  readonly skipped: readonly Sentence[];
}

const WIDTH = 100;
/** As many whole words as fit the width, or one that does not. */
const FOLDED_LINE = new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)|\\S+`, "g");

function budgetFor(
  { budget, project, pinsFile }: Skill,
  main: Document,
): [key: string, limit: number] | undefined {
  if (pinsFile?.value?.budget || budget.max_bytes !== undefined || budget.max_tokens !== undefined)
    return undefined;
  const maxBytes = Math.min(HOST_LIMITS.codexBytes, project.config.policy?.max_bytes ?? Infinity);
  if (project.hosts.includes("codex"))
    return main.size() <= maxBytes ? ["max_bytes", maxBytes] : undefined;
  return project.hosts.includes("claude-code") && tokensOf(main) <= HOST_LIMITS.claudeTokens
    ? ["max_tokens", HOST_LIMITS.claudeTokens]
    : undefined;
}

/** A long value is folded, which needs no quotes whatever it holds. */
function valueLines(key: string, value: string | number | boolean): string[] {
  const line = `${key}: ${typeof value === "string" ? scalar(value) : value}`;
  if (typeof value !== "string" || line.length <= WIDTH || line.startsWith(`${key}: "`))
    return [line];
  const parts = value.match(FOLDED_LINE) ?? [];
  return [`${key}: >-`, ...parts.map((part) => `  ${part}`)];
}

function blockItems(drafts: readonly Draft[], indent: string): string {
  const lines = drafts.flatMap(({ section, entry }, index) => {
    const heading =
      section === drafts[index - 1]?.section
        ? []
        : [
            ...(index > 0 ? [""] : []),
            `# ${(section ?? "").replace(/[\0-\x1f\x7f-\x9f]/g, " ")}`.trimEnd(),
          ];
    const keys = Object.entries(entry).flatMap(([key, value]) =>
      value === undefined ? [] : valueLines(key, value),
    );
    return [...heading, ...keys.map((line, i) => `${i === 0 ? "- " : "  "}${line}`)];
  });
  return lines.map((line) => (line === "" ? "\n" : `\n${indent}${line}`)).join("");
}

/** Adds to the list if the file has one. Undefined when the key is still to be added. */
function addToList(
  source: Source,
  root: YAMLMap | undefined,
  drafts: readonly Draft[],
): Edit | undefined {
  const pair = root && pairOf(root, "required_phrases");
  if (!pair) return undefined;
  const list = pair.value;
  const json = drafts.map(({ entry }) => JSON.stringify(entry));
  if (isSeq(list) && list.flow) return addToFlow(source, list, json);
  const span = list ? tightSpan(source, list) : tightSpan(source, pair.key);
  if (!isSeq(list) && (root.flow || (list && span.end > span.start)))
    return { ...span, text: `[${json.join(", ")}]` };
  const column = isSeq(list)
    ? columnOf(source, span.start)
    : columnOf(source, spanOfNode(pair.key).start) + 2;
  // Comments indented under the last entry are about that entry.
  const { end } = source.lineAt(isSeq(list) ? span.end : spanOfNode(pair.key).start);
  const indentedComments = new RegExp(`^(?:\\n {${Math.max(1, column)},}#.*)*`);
  const comments = indentedComments.exec(source.text.slice(end))?.[0] ?? "";
  return insertion(end + comments.length, blockItems(drafts, " ".repeat(column)));
}

export function planInit(skill: Skill, main: Document): InitPlan {
  const { project, pinsFile } = skill;
  const path =
    pinsFile?.source.path ??
    (project.pinsFolder
      ? join(project.pinsFolder, `${skill.name}.yaml`)
      : join(skill.folder, PINS_NAME));
  const schema = relativePath(
    dirname(path),
    join(project.root, "node_modules/skillpin/invariants.schema.json"),
  );
  const source =
    pinsFile?.source ?? new Source(path, `# yaml-language-server: $schema=${schema}\nversion: 1\n`);
  const node = pinsFile?.value?.origin.node;
  const root = isMap(node) ? node : undefined;
  const { drafts, skipped } = draftsFor(skill, main);
  const budget = budgetFor(skill, main);

  const inList = drafts.length > 0 ? addToList(source, root, drafts) : undefined;
  const needsList = drafts.length > 0 && !inList;
  const edits = inList ? [inList] : [];
  if (root?.flow) {
    const keys = [
      budget && `"budget": { "${budget[0]}": ${budget[1]} }`,
      needsList && `"required_phrases": ${JSON.stringify(drafts.map(({ entry }) => entry))}`,
    ];
    if (budget || needsList)
      edits.push(
        addToFlow(
          source,
          root,
          keys.filter((key) => typeof key === "string"),
        ),
      );
  } else if (budget || needsList) {
    const indent = " ".repeat(root ? columnOf(source, spanOfNode(root).start) : 0);
    const end = /^\.\.\.\s*$/m.exec(source.text)?.index ?? source.text.length;
    const keys = [
      budget && `${indent}budget: { ${budget[0]}: ${budget[1]} }\n`,
      needsList && `${indent}required_phrases:${blockItems(drafts, `${indent}  `)}\n`,
    ];
    const gap = end === 0 ? "" : source.text[end - 1] === "\n" ? "\n" : "\n\n";
    edits.push(insertion(end, gap + keys.filter(Boolean).join("\n")));
  }
  return {
    path,
    text: applyEdits(source, edits),
    pins: drafts.length,
    budget: budget !== undefined,
    skipped,
  };
}
