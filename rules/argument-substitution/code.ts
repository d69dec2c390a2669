/** Finds the code in which `$1` has a meaning of its own. */
import type { Document } from "../../src/engine/rule.js";
import { anyOf, sequence } from "../../src/text/regex.js";
import { merge, spanOfMatch, type Span } from "../../src/text/span.js";

/** `-F:`, `-F ','`, `-v n="$N"` */
const AWK_OPTIONS = /(?:[ \t]+-(?:[Fv][ \t]+)?(?:'[^'\n]*'|"[^"\n]*"|[^\s'"])+){0,8}/;
/** `awk -F: '{ print $1 }'`. In double quotes the shell would take a bare `$1` first. */
const AWK = sequence([/\b[gmn]?awk/, AWK_OPTIONS, /[ \t\\\n]+'([^']*)'/], "g");
/** The only awk that Claude Code leaves alone. */
const SIMPLE_AWK =
  /^\w+(?:[ \t]+-F[ \t]*(?:'[^']*'|"[^"]*"|\S+))?[ \t]+'\{ *print(?:[, ]*\$\d+)+ *\}'$/;

/** `greet() {`, `function greet {` */
const FUNCTION_HEAD = /(?:function +[\w:-]+|[\w:-]+ *\(\))\s*\{/;
/** To the brace that ends its line, or else to the one under its name. */
const FUNCTION = sequence([
  /^(?<indent>[ \t>]*)(?:function +(?=[\w:-]+ *\())?/,
  FUNCTION_HEAD,
  String.raw`(?:.*;[ \t]*\}|[^]*?\n\k<indent>\})`,
]);
const SCRIPT = /^[ \t>]*#!.*\b(?:ba|z|da)?sh\b[^]*/;
const INLINE_SCRIPT = /\b(?:ba|z|da)?sh +-\w*c +'[^']*'/;
const OWN_PATH = /\b(?:dirname|basename) +(?:-- +)?"?\$0/;
const SHELL = sequence([anyOf(FUNCTION, SCRIPT, INLINE_SCRIPT, OWN_PATH)], "gm");
/** `function greet() {` is JavaScript too. */
const OTHER_LANGUAGE = /^[`~]{3,}[ \t]*(?!(?:ba|z)?sh\b|shell|console)\w/i;

export function awkPrograms(main: Document): (Span & { isSpared: boolean })[] {
  return main.code.flatMap((code) =>
    [...main.slice(code).matchAll(AWK)].map(({ 0: command, 1: program = "", index }) => {
      const end = code.start + index + command.length - 1;
      return { start: end - program.length, end, isSpared: SIMPLE_AWK.test(command) };
    }),
  );
}

/** Elsewhere in shell code, `$1` may well be meant as the skill's argument. */
export function shellScripts(main: Document): Span[] {
  const spans = main.code.flatMap((code) => {
    const text = main.slice(code);
    if (!/\$\d/.test(text) || OTHER_LANGUAGE.test(text)) return [];
    return [...text.matchAll(SHELL)].map((match) => spanOfMatch(match, code.start));
  });
  return merge(spans);
}
