/** The parsed frontmatter of a document. */
import { isAlias, isMap, isScalar, type Node } from "yaml";
import { oneLine } from "../text/messages.js";
import type { Span } from "../text/span.js";
import { parseYaml, spanOfNode, type Yaml } from "../text/yaml.js";
import type { Document } from "./document.js";

/** A text value, and the span that it is written in. */
export type Value = Span & { readonly value: string };

function readFrontmatter(document: Document): Yaml | undefined {
  return document.frontmatter && parseYaml(document.slice(document.frontmatter.yaml), "core");
}

/** Offsets in the result are from the start of `document.frontmatter.yaml`. */
export const frontmatterYaml = (document: Document): Yaml | undefined =>
  document.once(readFrontmatter);

/** Where the YAML is broken, which has a finding of its own, the value is still plain to a reader. */
function textAsTyped(document: Document, yaml: Span, key: string): Value | undefined {
  const match = new RegExp(`^(${key}:[ \\t]*(?:[|>][-+]?)?\\s+)(\\S.*(?:\\n[ \\t].*)*)`, "m").exec(
    document.slice(yaml),
  );
  if (!match) return undefined;
  const [, label = "", typed = ""] = match;
  const start = yaml.start + match.index + label.length;
  return {
    start,
    end: start + typed.length,
    value: oneLine(typed).replace(/^(["'])(.*)\1$/, "$2"),
  };
}

/** The value of a top-level key, if it is text. */
export function frontmatterText(document: Document, key: string): Value | undefined {
  const yaml = frontmatterYaml(document);
  const span = document.frontmatter?.yaml;
  if (!yaml || !span) return undefined;
  if (yaml.errors.length > 0) return textAsTyped(document, span, key);
  if (!isMap(yaml.root)) return undefined;
  const written = yaml.root.get(key, true) as Node | undefined;
  const node = isAlias(written) ? yaml.aliases.get(written) : written;
  if (!isScalar(node) || node.value === null) return undefined;
  const { start, end } = spanOfNode(node);
  return {
    value: node.source ?? String(node.value),
    start: span.start + start,
    end: span.start + end,
  };
}
