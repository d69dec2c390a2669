/** Recipes in short code blocks of any language, where a parser or checksum is handed the value and nothing else. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { mayNameMechanism } from "../prose/recipes/applied.js";
import { mechanismsInCode } from "../prose/recipes/mechanisms.js";
import { isFilledFromContext, isStored, sourceIn } from "../prose/recipes/sources.js";
import { isAboutSoftware, isDisowned } from "../prose/recipes/stance.js";
import { judges } from "../prose/recipes/verdict.js";
import { codeOf, recipeAt, type Recipe } from "./recipe.js";
import { surroundingsOf } from "./surroundings.js";

const LANGUAGE = /^(?:|(?:ba|z)?sh|shell|py(?:thon3?)?|js|javascript|node|ruby|powershell|pwsh)$/i;
const LONGEST = 600;
/** Code that defines something is a program, and code that opens or fetches something has another input. */
const HAS_OTHER_INPUT =
  /^#!|\b(?:def|function|class|await|return|curl|gh|git)\b|=>|\b(?:open|readFile\w*|read_text|Path)\(|\$\(/m;
/** A call, a pipe or a here-document, without which nothing is handed over. */
const HANDS_OVER = /\w\(|\||<</;
const PLACEHOLDERS = /<[^<>\n]{1,60}>|\{\{[\w -]{1,40}\}\}|\$ARGUMENTS/g;
/** On its command line, a shell tool takes a value for a file's name. */
const TAKES_FILE = /^[^|(\n]*$/;

export function recipeInSnippet(document: Document, block: Block): Recipe | undefined {
  const code = codeOf(document, block);
  if (!HANDS_OVER.test(code) || HAS_OTHER_INPUT.test(code)) return undefined;
  if (!mayNameMechanism(code) || isStored(code.replace(/^\s*(?:#|\/\/).*/gm, ""))) return undefined;
  const mechanism = mechanismsInCode(code).find(({ kind, start }) => {
    const line = code.slice(code.lastIndexOf("\n", start) + 1).split("\n", 1)[0]!;
    const isFed = !TAKES_FILE.test(line) || line.includes("<<");
    const isPipedFromCommand = /^\s*(?!echo|printf|cat|if)\w[^|(]*\|/.test(line);
    const cuts = /\b[jy]q (?!-e|empty|e? ?'?\.'?(?:\s|$))/.test(line);
    return /parser|checksum/.test(kind) && isFed && !isPipedFromCommand && !cuts;
  });
  if (!mechanism) return undefined;
  const around = surroundingsOf(document, block, block);
  const intro = [...around.before.slice(0, 2).map(({ text }) => text), around.heading];
  if (isDisowned(around) || isAboutSoftware(intro[0] ?? "")) return undefined;
  const placeholders = code.match(PLACEHOLDERS) ?? [];
  const nearest = intro.find((text) => sourceIn(text) ?? isStored(text)) ?? "";
  const value =
    placeholders.find((one) => isFilledFromContext(one, intro) || sourceIn(one)) ??
    (placeholders.length > 0 || /"""|'''/.test(code) || intro.some(judges)
      ? sourceIn(nearest)
      : undefined);
  return value ? recipeAt(block, { mechanism, value, isImplied: true }, "") : undefined;
}

export const isSnippet = (document: Document, { lang, start, end }: Block): boolean =>
  end - start <= LONGEST && LANGUAGE.test(lang ?? "none") && !document.isHidden(start);
