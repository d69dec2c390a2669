/** The parsed frontmatter of a document. */
import { isAlias, isMap, isScalar, type Node } from "yaml";
import type { Document } from "./document.js";
import type { Span } from "./span.js";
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

const views = new WeakMap<Document, View[]>();

/** The parsed description, and then the same without emphasis and code marks if it has any. */
export function descriptionViews(document: Document): readonly View[] {
  let found = views.get(document);
  if (!found) {
    const description = frontmatterText(document, "description");
    const value = description?.value.normalize().trim() ?? "";
    const plain = value.replace(/(\*{1,3}|`+|\b_{1,2})(?=\S)(.{0,500}?\S)\1/g, "$2");
    views.set(document, (found = description ? [...new Set([value, plain])].map((each) => align(document, description, each)) : []));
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
