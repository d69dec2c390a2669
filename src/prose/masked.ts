/** Text in which code is told from prose, so that code is never taken for grammar, or folded. */
import { foldTypography } from "../document/typography.js";
import { oneLine } from "../text/messages.js";
import type { Span } from "../text/span.js";
import { guardWords } from "./guards.js";
import { isRowNumber, withoutStepNumber, type Cell } from "./numbering.js";

export const CODE = "\uE000";
export const CODE_RUN = /\uE000+/g;

/** A Passage is one. */
export interface Masked {
  readonly text: string;
  /** `text` with each character of code replaced by CODE. */
  readonly prose: string;
}

/** Between runs of as many backticks, so that a longer run may hold a shorter one. */
const CODE_SPAN = /(?<!`)(`+)(?!`)([^]*?[^`])\1(?!`)/g;

export const withNoCode = (text: string): Masked => ({ text, prose: text });

/** For a text that is not parsed, in which backticks mark code. */
export const withCodeMasked = (written: string): Masked => ({
  text: written.replace(CODE_SPAN, "$2"),
  prose: written.replace(CODE_SPAN, (_span, _ticks, code: string) => CODE.repeat(code.length)),
});

/** Rewrites a text that is not parsed, but for its code spans. */
export function outsideCode(written: string, rewrite: (prose: string) => string): string {
  const spans = written.match(CODE_SPAN) ?? [];
  const rewritten = rewrite(written.replace(CODE_SPAN, CODE));
  return rewritten.replaceAll(CODE, () => spans.shift() ?? CODE);
}

export const codeIn = ({ text, prose }: Masked): string[] =>
  Array.from(prose.matchAll(CODE_RUN), ({ index, 0: run }) =>
    text.slice(index, index + run.length),
  );

/** A word that is part of a name, as in NEVER.md or $ALWAYS. */
const isInName = (prose: string, { start, end }: Span): boolean =>
  /[./$=]/.test(prose.charAt(start - 1)) || /^[./=]\w/.test(prose.slice(end, end + 2));

/** With guard words in lower case and spelled out: "DON'T" is "do not". */
function withPlainGuards(prose: string): string {
  let plain = prose;
  for (const word of guardWords(prose)) {
    const lower = prose.slice(word.start, word.end).toLowerCase();
    if (!isInName(prose, word) && lower.length === word.end - word.start)
      plain = plain.slice(0, word.start) + lower + plain.slice(word.end);
  }
  return plain.replace(/\b(do|must)(?:n't| NOT| Not)\b/g, "$1 not");
}

/**
 * Equal for texts that differ only in layout: white space, typography, how a guard word is
 * written, and the number of a step or a row. Code stays as it is.
 */
export function keyOf(masked: Masked & Cell): string {
  if (isRowNumber(masked)) return "#";
  const code = codeIn(masked);
  const folded = oneLine(foldTypography(oneLine(masked.prose))).replaceAll("…", "...");
  return withPlainGuards(withoutStepNumber(folded)).replace(CODE_RUN, () => code.shift() ?? "");
}
