/** Text in which code is told from prose, so that code is never taken for grammar, or folded. */
import { foldTypography } from "../document/typography.js";
import { oneLine } from "../text/messages.js";
import { allMatches } from "../text/regex.js";
import type { Span } from "../text/span.js";
import { MAX_REACH } from "./clauses.js";
import { guardWords } from "./guards.js";
import { hasForeignGuardWord } from "./languages/patterns.js";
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
  allMatches(prose, CODE_RUN).map(({ index, 0: run }) => text.slice(index, index + run.length));

/** A word that is part of a name, as in NEVER.md or $ALWAYS. */
const isInName = (prose: string, { start, end }: Span): boolean =>
  /[./$=]/.test(prose.charAt(start - 1)) || /^[./=]\w/.test(prose.slice(end, end + 2));

const CAPITALS = /(?<![\w./$=-])[A-ZÀ-ÞЁА-Я]{2,}(?: [A-ZÀ-ÞЁА-Я]{2,})*(?![\wß-ÿа-я-]|[./=]\w)/g;

/** "NIEMALS" as it would stand in its place: "Niemals" at the start, and else "niemals". */
const withoutForeignCapitals = (prose: string): string =>
  prose.replace(CAPITALS, (words, at: number) => {
    const without = `${prose.slice(0, at)}x${prose.slice(at + words.length)}`;
    const isGuard =
      hasForeignGuardWord(prose) && (hasForeignGuardWord(words) || !hasForeignGuardWord(without));
    if (!isGuard) return words;
    const kept = /[a-zß-ÿа-я\uE000]/i.test(prose.slice(0, at)) ? 0 : 1;
    return words.slice(0, kept) + words.slice(kept).toLowerCase();
  });

/** Matches where a sentence opens, or what follows a label such as "Note:". */
const OPENING = /(?<=(?:^|[.!?;:：(—–-])[^\p{L}\uE000]*)/uy;

/** In "set the policy to Never", the capital makes the word a value. */
function isValue(prose: string, { start, end }: Span): boolean {
  OPENING.lastIndex = start;
  return !/[A-Z]{2}/.test(prose.slice(start, end)) && !OPENING.test(prose);
}

/** With guard words in lower case and spelled out: "DON'T" is "do not". */
function withPlainGuards(prose: string): string {
  let plain = prose;
  for (const word of guardWords(prose)) {
    const lower = prose.slice(word.start, word.end).toLowerCase();
    if (!isInName(prose, word) && !isValue(prose, word) && lower.length === word.end - word.start)
      plain = plain.slice(0, word.start) + lower + plain.slice(word.end);
  }
  const spelled = plain.replace(/\b([Dd]o|[Mm]ust)(?:n't| NOT| Not)\b/g, "$1 not");
  return spelled.length > MAX_REACH ? spelled : withoutForeignCapitals(spelled);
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
