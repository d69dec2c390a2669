/** The one reader of frontmatter. It reads it as its author meant it: one bad value is one error, and the other keys are still read. */
import { isAlias, isMap, isScalar, isSeq, parse, type Node, type Pair } from "yaml";
import { oneLine } from "../text/messages.js";
import type { Span } from "../text/span.js";
import { parseYaml, spanOfNode, type Yaml, type YamlError } from "../text/yaml.js";
import type { Document } from "./document.js";

/** A text value, and the span that it is written in. */
export type Value = Span & { readonly value: string };

/** The span is the key's. */
export interface Entry extends Span {
  readonly key: string;
  /** All that is written after the colon, comments included. */
  readonly written: Span;
  /** Undefined when the entry is not valid YAML. */
  readonly value?: TypedValue;
  readonly error?: YamlError;
}

export interface TypedValue extends Span {
  readonly type: "text" | "number" | "boolean" | "nothing" | "list" | "map";
  /** For a single value, its text as YAML reads it. */
  readonly text: string;
  readonly node?: Node;
}

function readFrontmatter(document: Document): Yaml | undefined {
  return document.frontmatter && parseYaml(document.slice(document.frontmatter.yaml), "core");
}

/** Offsets in the result are from the start of `document.frontmatter.yaml`. */
export const frontmatterYaml = (document: Document): Yaml | undefined =>
  document.once(readFrontmatter);

const shift = <T extends Span>(span: T, by: number): T => ({
  ...span,
  start: span.start + by,
  end: span.end + by,
});

function spanFrom(node: Node, base: number): Span {
  const { start, end } = spanOfNode(node);
  return { start: base + start, end: base + end };
}

function typeOfScalar(value: unknown): TypedValue["type"] {
  if (value === null) return "nothing";
  if (typeof value === "number") return "number";
  return typeof value === "boolean" ? "boolean" : "text";
}

function valueOf(written: Node | null, yaml: Yaml, base: number, fallback: Span): TypedValue {
  const node = isAlias(written) ? yaml.aliases.get(written) : written;
  if (!written || !node) return { ...fallback, type: "nothing", text: "" };
  const span = spanFrom(written, base);
  if (!isScalar(node)) return { ...span, node, type: isSeq(node) ? "list" : "map", text: "" };
  const { value } = node;
  const type = typeOfScalar(value);
  return {
    start: span.start,
    end: span.end,
    node,
    type,
    text: type === "nothing" ? "" : (node.source ?? String(value)),
  };
}

function afterColon(document: Document, keyEnd: number, limit: number): Span {
  const lines = document.slice({ start: keyEnd, end: limit }).split("\n");
  // An indented `#word` may be the value's next line, so it stays.
  while (lines.length > 1 && /^(?:#|\s*(?:#\s|#?$))/.test(lines.at(-1) ?? "")) lines.pop();
  const rest = lines.join("\n").trimEnd();
  const end = keyEnd + rest.length;
  return { start: end - rest.replace(/^[ \t]*:?\s*/, "").length, end };
}

function entriesOf(document: Document, yaml: Yaml, range: Span): Entry[] {
  const items = isMap(yaml.root) ? (yaml.root.items as Pair<Node | null, Node | null>[]) : [];
  const pairs = items.flatMap((pair) =>
    isScalar(pair.key) ? [{ pair, key: spanFrom(pair.key, range.start) }] : [],
  );
  return pairs.map(({ pair, key }, index) => {
    const written = afterColon(document, key.end, pairs[index + 1]?.key.start ?? range.end);
    return {
      start: key.start,
      end: key.end,
      key: String(pair.key),
      written,
      value: valueOf(pair.value, yaml, range.start, key),
    };
  });
}

interface Entries {
  readonly entries: Entry[];
  /** An error that belongs to no one entry. */
  readonly error?: YamlError;
}

function readEntries(document: Document): Entries {
  const [yaml, range] = [frontmatterYaml(document), document.frontmatter?.yaml];
  if (!yaml || !range) return { entries: [] };
  const [error] = yaml.errors;
  if (!error && (isMap(yaml.root) || yaml.root === null))
    return { entries: entriesOf(document, yaml, range) };
  const whole = error
    ? shift(error, range.start)
    : { ...document.lineAt(range.start), code: "NOT_A_MAP", message: "it is not a map of keys" };

  const keys = [...document.slice(range).matchAll(/^["']?([A-Za-z_][\w.-]*)["']?[ \t]*:(?=\s)/gm)];
  const entries = keys.flatMap((key, index): Entry[] => {
    const chunk = {
      start: range.start + key.index,
      end: range.start + (keys[index + 1]?.index ?? range.end - range.start),
    };
    const alone = parseYaml(document.slice(chunk), "core");
    // An alias may name an anchor in another entry.
    const own = alone.errors.find(
      (each) =>
        each.code !== "BAD_ALIAS" ||
        yaml.errors.some((other) => other.start + range.start === each.start + chunk.start),
    );
    if (!own) return entriesOf(document, alone, chunk);
    const span = { start: chunk.start, end: chunk.start + key[0].length - 1 };
    return [
      {
        ...span,
        key: key[1] ?? "",
        written: afterColon(document, span.end, chunk.end),
        error: shift(own, chunk.start),
      },
    ];
  });
  const isExplained =
    whole.code !== "DUPLICATE_KEY" &&
    entries.some((entry) => entry.error) &&
    whole.start >= (entries[0]?.start ?? 0);
  return { entries, error: isExplained ? undefined : whole };
}

export const frontmatterEntries = (document: Document): Entries => document.once(readEntries);

/** Where a value is not valid YAML, which has a finding of its own, it is still plain to a reader. */
function textAsTyped(document: Document, written: Span): Value | undefined {
  const [, header = "", typed] =
    /^([|>][-+]?\s+)?(\S.*(?:\n[ \t].*)*)/.exec(document.slice(written)) ?? [];
  if (typed === undefined) return undefined;
  const start = written.start + header.length;
  return {
    start,
    end: start + typed.length,
    value: oneLine(typed).replace(/^(["'])(.*)\1$/, "$2"),
  };
}

/** The value of a top-level key, if it is text. */
export function frontmatterText(document: Document, key: string): Value | undefined {
  const entry = frontmatterEntries(document).entries.find((each) => each.key === key);
  if (!entry?.value) return entry && textAsTyped(document, entry.written);
  const { node, type, text, start, end } = entry.value;
  return isScalar(node) && type !== "nothing" ? { value: text, start, end } : undefined;
}

/** As plain data. It is empty unless all of it is a valid map of keys. */
export function frontmatterData(document: Document): Record<string, unknown> {
  const [yaml, range] = [frontmatterYaml(document), document.frontmatter?.yaml];
  if (!range || yaml?.errors.length !== 0 || !isMap(yaml.root)) return {};
  return parse(document.slice(range), { logLevel: "error" });
}
