/** The values of the frontmatter, as passages. */
import { isAlias, isMap, isScalar, isSeq, type Node } from "yaml";
import type { Document } from "../document/document.js";
import { frontmatterYaml } from "../document/metadata.js";
import { CODE, withCodeMasked, type Masked } from "../prose/masked.js";
import { spanOfMatch, type Span } from "../text/span.js";
import { spanOfNode, type Yaml } from "../text/yaml.js";
import { Passage } from "./passage.js";

/** Its span is in the YAML, from the key to the end of the value. */
interface Field extends Span {
  readonly name: string;
  readonly value: string;
}

/** The other values are data, in which each character counts. */
const PROSE_FIELDS = ["description", "when_to_use"];
/** A key at the start of a line, and what is indented under it. */
const TYPED_FIELD = /^([^\s#:][^:\n]*):(.*(?:\n+[ \t-].*)*)/gm;

/** Without the quotes, brackets and indentation that it was written with. A list has a line for each item. */
function valueOf(written: unknown, yaml: Yaml): string {
  const node = isAlias(written) ? yaml.aliases.get(written) : written;
  if (isScalar(node)) return node.source ?? String(node.value);
  if (isSeq(node)) return node.items.map((item) => valueOf(item, yaml)).join("\n");
  if (!isMap(node)) return "";
  const pairs = node.items.map(({ key, value }) => [valueOf(key, yaml), valueOf(value, yaml)]);
  return pairs.map((pair) => pair.join(": ")).join("\n");
}

function fieldsOf(node: unknown, yaml: Yaml, prefix = ""): Field[] {
  if (!isMap<Node | null, Node | null>(node)) return [];
  return node.items.flatMap(({ key, value }) => {
    if (!key) return [];
    const name = prefix + valueOf(key, yaml);
    if (isMap(value)) return fieldsOf(value, yaml, `${name}.`);
    const [{ start }, { end }] = [spanOfNode(key), spanOfNode(value ?? key)];
    return { name, value: valueOf(value, yaml), start, end };
  });
}

/** Where the YAML is broken, the values are still plain to a reader. */
const fieldsAsTyped = (text: string): Field[] =>
  Array.from(text.matchAll(TYPED_FIELD), (match) => {
    const [, name = "", value = ""] = match;
    return { name, value, ...spanOfMatch(match) };
  });

function masked({ name, value }: Field): Masked {
  const text = value.normalize().trim();
  if (PROSE_FIELDS.includes(name)) return withCodeMasked(text);
  return { text, prose: CODE.repeat(text.length) };
}

export function frontmatterPassages(document: Document): Passage[] {
  const [yaml, span] = [frontmatterYaml(document), document.frontmatter?.yaml];
  if (!yaml || !span) return [];
  const typed = document.slice(span);
  const fields = yaml.errors.length > 0 ? fieldsAsTyped(typed) : fieldsOf(yaml.root, yaml);
  return fields.map((field) => {
    const start = span.start + field.start;
    const end = start + typed.slice(field.start, field.end).trimEnd().length;
    const content = { ...masked(field), start, end, offset: 0, first: true, field: field.name };
    const block = { kind: "paragraph", start, end } as const;
    return new Passage(document, block, { ...content, form: "frontmatter" });
  });
}
