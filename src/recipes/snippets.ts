/** Recipes in short code blocks of any language, where a parser or checksum is handed the value and nothing else. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { mayNameMechanism } from "../prose/recipes/applied.js";
import {
  checkerName,
  mechanismsInCode,
  toolName,
  type Mechanism,
} from "../prose/recipes/mechanisms.js";
import {
  isFilledFromContext,
  isStored,
  sourceIn,
  suggestsContext,
} from "../prose/recipes/sources.js";
import { isAboutSoftware, isDisowned } from "../prose/recipes/stance.js";
import { judges } from "../prose/recipes/verdict.js";
import { codeOf, isSetIn, recipeAt, type Recipe } from "./recipe.js";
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

/** A call whose name says that it checks, or any tool that a printed value is piped into last. */
const CALL = /\b[a-z][\w.]*(?=\()/gi;
const FED_TOOL = /^(?:echo|printf) [^|\n]*\| *([^|\n]+)$/m;
const ORDERS_CHECK = /^(?:validate|lint|check|verify|make sure)\b.*:$/i;
/** The variables that a call is handed. */
const OPERANDS = /(?<=[(,=] ?)[a-z]\w*(?=[),]|\.(?:encode|strip)\()/gi;
/** Several separate examples, or a comment that faults the code, show a program and ask for no check. */
const IS_SPECIMEN =
  /\n\n(?:#|\/\/)[^]*\n\n(?:#|\/\/)|(?:#|\/\/).*\b(?:vulnerable|unsafe|dangerous|bad|wrong|never|instead)\b/i;

function unlisted(code: string, leadIn: string): Pick<Mechanism, "text" | "kind"> | undefined {
  const text =
    code.match(CALL)?.find((name) => /valid|pars|lint/i.test(name) && checkerName(`${name}(`)) ??
    (ORDERS_CHECK.test(leadIn) ? toolName(FED_TOOL.exec(code)?.[1] ?? "") : undefined);
  return text ? { text, kind: "parser" } : undefined;
}

export function recipeInSnippet(document: Document, block: Block): Recipe | undefined {
  const code = codeOf(document, block);
  if (!HANDS_OVER.test(code) || HAS_OTHER_INPUT.test(code)) return undefined;
  if (!(mayNameMechanism(code) || FED_TOOL.test(code) || /valid|pars/i.test(code)))
    return undefined;
  if (isStored(code.replace(/^\s*(?:#|\/\/).*/gm, ""))) return undefined;
  const named = mechanismsInCode(code);
  const listed = named.find(({ kind, start, text }) => {
    const line = code.slice(code.lastIndexOf("\n", start) + 1).split("\n", 1)[0]!;
    const isFed = !TAKES_FILE.test(line) || line.includes("<<");
    const isPipedFromCommand = /^\s*(?!echo|printf|cat|if)\w[^|(]*\|/.test(line);
    const cuts = /\b[jy]q (?!-e|empty|e? ?'?\.'?(?:\s|$))/.test(line);
    const tests =
      /parser|checksum/.test(kind) ||
      (/^re\.\w*match/.test(text) && /^\s*(?:assert|if not)\b/.test(line));
    return tests && isFed && !isPipedFromCommand && !cuts;
  });
  const around = surroundingsOf(document, block, block);
  const intro = [...around.before.slice(0, 2).map(({ text }) => text), around.heading];
  const leadIn = around.before[0]?.text ?? "";
  const mechanism = listed ?? unlisted(code, named.length > 0 ? "" : leadIn);
  if (!mechanism || isDisowned(around) || isAboutSoftware(intro[0] ?? "")) return undefined;
  const placeholders = code.match(PLACEHOLDERS) ?? [];
  const nearest = intro.find((text) => sourceIn(text) ?? isStored(text)) ?? "";
  const operands = (!IS_SPECIMEN.test(code) && code.match(OPERANDS)) || [];
  const value =
    placeholders.find((one) => isFilledFromContext(one, intro) || suggestsContext(one)) ??
    operands.find((one) => !isSetIn(code, one) && suggestsContext(one, leadIn)) ??
    sourceIn(/\).*(?:#|\/\/) (.*)/.exec(code)?.[1] ?? "") ??
    (placeholders.length > 0 || /"""|'''/.test(code) || intro.some(judges)
      ? sourceIn(nearest)
      : undefined);
  return value ? recipeAt(block, { mechanism, value, isImplied: true }, "") : undefined;
}

export const isSnippet = (document: Document, { lang, start, end }: Block): boolean =>
  end - start <= LONGEST && LANGUAGE.test(lang ?? "none") && !document.isHidden(start);
