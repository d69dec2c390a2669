import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Check } from "../prose/recipes/applied.js";
import { isScalar } from "../prose/recipes/sources.js";
import type { Span } from "../text/span.js";

/** The span is the whole sentence or code block that names the mechanism. */
export interface Recipe extends Span {
  /** As written, such as "jq". */
  mechanism: string;
  /** The value from the model's context, as written. */
  value?: string;
  severity: "error" | "warning";
}

/** @param wording The words that say what kind of value it is. */
export function recipeAt(
  { start, end }: Span,
  { mechanism, value, isImplied }: Check,
  wording: string,
): Recipe {
  const readsStructure = /json|ya?ml|[jy]q/i.test(mechanism.text);
  const checksScalar =
    mechanism.kind === "pattern" || (!readsStructure && isScalar(`${value} ${wording}`));
  return {
    start,
    end,
    mechanism: mechanism.text,
    value,
    severity: isImplied || checksScalar ? "warning" : "error",
  };
}

/** A block's code, without its fences and quote marks. */
export const codeOf = (document: Document, block: Block): string =>
  document
    .slice(block)
    .replace(/^[ \t>]*(?:```|~~~).*$/gm, "")
    .replace(/^[ \t]*(?:> ?)+/gm, block.quoted ? "" : "$&");

/** Whether some code sets a variable, so that its name no longer says where its value is from. */
export const isSetIn = (code: string, name: string): boolean =>
  !/^[a-z]\w*$/i.test(name) ||
  new RegExp(`\\b${name} *=(?![=~])|\\b(?:for|as|import|read -\\w+) (?:\\w+,? )*${name}\\b`).test(
    code,
  ) ||
  (name === "REPLY" && /\bread -/.test(code));
