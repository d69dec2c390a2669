/** The parsed frontmatter of a document. */
import { isAlias, isMap, isScalar, visit, type Node } from "yaml";
import type { Document } from "./document.js";
import { looseMarks } from "./loose-marks.js";
import { spanOfMatch, type Span } from "./span.js";
import { View, type Edit } from "./view.js";
import { oneLine } from "./words.js";
import { parseYaml, spanOfNode, type Yaml } from "./yaml.js";

const parsed = new WeakMap<Document, Yaml>();

/** Offsets in the result are from the start of `document.frontmatter.yaml`. */
export function frontmatterYaml(document: Document): Yaml | undefined {
  if (!document.frontmatter) return undefined;
  let yaml = parsed.get(document);
  if (!yaml) parsed.set(document, (yaml = parseYaml(document.slice(document.frontmatter.yaml), "core")));
  return yaml;
}

/** Where the YAML is broken, which has a finding of its own, the value is still plain to a reader. */
function textAsTyped(document: Document, key: string): (Span & { value: string }) | undefined {
  const { yaml } = document.frontmatter!;
  const match = new RegExp(`^(${key}:[ \\t]*(?:[|>][-+]?)?\\s+)(\\S.*(?:\\n[ \\t].*)*)`, "m").exec(document.slice(yaml));
  if (!match) return undefined;
  const start = yaml.start + match.index + match[1]!.length;
  return { start, end: start + match[2]!.length, value: oneLine(match[2]!).replace(/^(["'])(.*)\1$/, "$2") };
}

/** A top-level text value, and the span that it is written in. */
export function frontmatterText(document: Document, key: string): (Span & { value: string }) | undefined {
  const yaml = frontmatterYaml(document);
  if (yaml?.errors.length) return textAsTyped(document, key);
  if (!yaml || !isMap(yaml.root)) return undefined;
  const written = yaml.root.get(key, true) as Node | undefined;
  const node = isAlias(written) ? yaml.aliases.get(written) : written;
  if (!isScalar(node) || node.value === null) return undefined;
  const { start, end } = spanOfNode(node);
  const base = document.frontmatter!.yaml.start;
  return { value: node.source ?? String(node.value), start: base + start, end: base + end };
}

/** The line breaks inside frontmatter values that YAML reads as a space. */
export function foldEdits(document: Document): Edit[] {
  const span = document.frontmatter?.yaml;
  const root = span && /\n[ \t]/.test(document.slice(span)) ? frontmatterYaml(document)?.root : undefined;
  if (!span || !root) return [];
  const edits: Edit[] = [];
  visit(root, {
    Scalar(_, node) {
      if (node.type === "BLOCK_LITERAL") return;
      const { start, end } = spanOfNode(node);
      const written = document.slice({ start: span.start + start, end: span.start + end });
      const header = node.type === "BLOCK_FOLDED" ? written.indexOf("\n") : -1;
      for (const fold of written.matchAll(/(?<=\S)[ \t]*\n[ \t]+(?=\S)/g))
        if (fold.index > header) edits.push({ ...spanOfMatch(fold, span.start + start), text: " " });
    },
  });
  return edits;
}

/** The parsed description, without the kinds of mark that are listed. Undefined when there is none. */
export function descriptionView(document: Document, without: string): View | undefined {
  const description = frontmatterText(document, "description");
  if (!description) return undefined;
  const value = description.value.normalize().trim();
  const marks = looseMarks(value).filter(({ start }) => without.includes(value[start]!));
  return align(document, description, new View(value, marks).text);
}

const views = new WeakMap<Document, View[]>();

/** The parsed description, then without its emphasis, then without its code marks too. Those that are the same count once. */
export function descriptionViews(document: Document): readonly View[] {
  let found = views.get(document);
  if (!found) {
    const all = ["", "*_", "*_`"].flatMap((without) => descriptionView(document, without) ?? []);
    views.set(document, (found = all.filter((view, index) => view.text !== all[index - 1]?.text)));
  }
  return found;
}

/** Maps a value back to where it is written. YAML only drops quotes, escapes and indentation, so the two align. */
function align(document: Document, description: Span, value: string): View {
  const { text } = document;
  const edits: Edit[] = [];
  const isBlock = /[|>]/.test(text[description.start]!);
  const start = isBlock ? Math.min(document.lineAt(description.start).end, description.end) : description.start;
  let at = start;
  let matched = 0;
  for (const word of value.matchAll(/[A-Za-z0-9]+|\S/g)) {
    const found = text.slice(at, Math.min(description.end, at + 200 + word[0].length)).indexOf(word[0]);
    const between = value.slice(matched, word.index);
    if (found < 0 || (found === 0 && between !== "")) continue;
    if (found > 0) edits.push({ start: at, end: at + found, text: between });
    at += found + word[0].length;
    matched = word.index + word[0].length;
  }
  edits.push({ start: at, end: description.end, text: value.slice(matched) });
  return new View(text, edits, { start, end: description.end });
}
