/** Text in which code is told from prose, so that code is never taken for grammar, or folded. */
import { foldTypography } from "../document/typography.js";
import { oneLine } from "../text/messages.js";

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

/** Equal for texts that differ only in white space and typography. Code stays as it is. */
export function keyOf(masked: Masked): string {
  const code = codeIn(masked);
  const folded = oneLine(foldTypography(oneLine(masked.prose))).replaceAll("…", "...");
  return folded.replace(CODE_RUN, () => code.shift() ?? "");
}
