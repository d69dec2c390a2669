/** Recipes in a document's shell blocks, which are read in order, as one session. */
import { parse } from "unbash";
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { PLACEHOLDER } from "../prose/recipes/mechanisms.js";
import { isFilledFromContext, suggestsContext } from "../prose/recipes/sources.js";
import { isAboutSoftware, isDisowned } from "../prose/recipes/stance.js";
import type { Surroundings } from "../prose/sentence.js";
import { surroundingsOf } from "./surroundings.js";
import { announcesCheck } from "../prose/recipes/verdict.js";
import { codeOf, isSetIn, recipeAt, type Recipe } from "./recipe.js";
import { Tracer } from "./trace.js";

const SHELL = /^(?:|(?:ba|z)?sh|shell)$/i;
/** `$ARGUMENTS`, `$1`, a variable that is fed to a test, or a placeholder that is quoted or has a line to itself. */
const SOURCE_CUE =
  /\$\{?(?:ARGUMENTS|[1-9]|\w+\}?"? *(?:\|(?!\|)|=~))|(?:<<< *"?|^ *)\$\{?\w|(?:["']|^ *)(?:<\w|\{\{)/m;
/** A value reaches a mechanism by a pipe, a redirection, a match or an inline script. */
const CHECK_CUE = /\||<<|=~|\bcase\b| -[cep] /;

const PLACEHOLDERS = new RegExp(PLACEHOLDER, "g");
/** A function may be called on a value later. */
const ARGUMENTS_OR_FUNCTION = /\$\{?ARGUMENTS|\(\) *\{|\bfunction /;

/** The host fills in `$1` only in SKILL.md. */
const isMain = ({ path }: Document): boolean => /(?:^|\/)SKILL\.md$/.test(path);

/** From the first block that may hold a value to the last that may check one. */
function candidates(document: Document): Block[] {
  const blocks = document.codeBlocks.filter(
    ({ lang, start }) => lang !== undefined && SHELL.test(lang) && !document.isHidden(start),
  );
  const first = blocks.findIndex((block) => SOURCE_CUE.test(document.slice(block)));
  if (first < 0) return [];
  const rest = blocks.slice(first);
  while (rest.length > 0 && !CHECK_CUE.test(document.slice(rest[rest.length - 1] as Block)))
    rest.pop();
  return rest;
}

/** A fence in a list is indented, and a here-document would then never end. */
function dedent(code: string): string {
  const indent = /^ *(?=\S)/m.exec(code)?.[0] ?? "";
  return code.replaceAll(`\n${indent}`, "\n").trim();
}

export function recipesInShell(document: Document): Recipe[] {
  const tracer = new Tracer();
  return candidates(document).flatMap((block) => {
    const code = dedent(codeOf(document, block));
    if (!SOURCE_CUE.test(code) && !tracer.isUsedIn(code)) return [];
    // The prose is read only when it is asked about, and a block is parsed only if it may hold a value.
    let around: Surroundings | undefined;
    const lookAround = (): Surroundings => (around ??= surroundingsOf(document, block, block));
    const intro = (): string[] => [lookAround().before[0]?.text ?? "", lookAround().heading];
    const isCheck = (): boolean => intro().some(announcesCheck);
    // A skill may also show `$1` as part of a script.
    const isFilledIn =
      isMain(document) && /\$\{?[1-9]/.test(code) && isCheck() && !intro().some(isAboutSoftware);
    const isStated = (placeholder: string): boolean => isFilledFromContext(placeholder, intro());
    const isSuggested = (name: string): boolean =>
      suggestsContext(name, intro()[0]) && !intro().some(isAboutSoftware);
    const isFromContext = (one: string): boolean => isStated(one) || isSuggested(one);
    const isGiven = (name: string): boolean => !isSetIn(document.text, name) && isSuggested(name);
    const mayHoldValue =
      isFilledIn ||
      ARGUMENTS_OR_FUNCTION.test(code) ||
      tracer.isUsedIn(code) ||
      code.match(PLACEHOLDERS)?.some(isFromContext) ||
      code.match(/(?<=\$\{?)[a-z]\w*/gi)?.some(isGiven);
    if (!mayHoldValue) return [];
    const script = parse(code);
    // A script that starts with `#!` is a file, and is given its arguments by whoever runs it.
    if (script.errors?.length || script.shebang) {
      tracer.forget();
      return [];
    }
    const check = tracer.read(script, { isCheck, isFilledIn, isFromContext, isGiven });
    if (!check || isDisowned(lookAround())) return [];
    const { value } = check;
    const isGuess = value.startsWith("$") ? !/^\$(?:ARGUMENTS|\d)$/.test(value) : !isStated(value);
    return recipeAt(block, isGuess ? { ...check, isImplied: true } : check, intro()[0] ?? "");
  });
}
