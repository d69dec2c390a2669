/** Changes too small to need a reader. */
import { lazy } from "../text/lazy.js";
import { anyOf, sequence } from "../text/regex.js";
import { differsInCode } from "./code.js";
import { withCodeMasked } from "./masked.js";
import { wordsIn } from "./tokens.js";
import { TRIVIAL_WORDS } from "./vocabulary.js";

/** `<`, `!=`, `->`, `&&`, or a sign such as `*` that stands alone. */
const OPERATOR = /[-!~]?[<>=≤≥≠]+|&&|\|\||(?<=\s)[*/|^+](?=\s)/g;
/** The signs that carry meaning: "< 3" is not "> 3". */
const signPattern = lazy(() => sequence([anyOf(OPERATOR, /[%+$\p{So}]/u)], "gu"));
const FLAG_START = /(?<!\S)--?$/;

export const operatorsIn = (text: string): string[] => text.match(OPERATOR) ?? [];

/** A text with no word is all substance: a ban on "—" is no ban on "…". A flag keeps its case. */
function substanceOf(written: string): string {
  const text = written
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[’ʼ]/g, "'");
  const signs = Array.from(text.matchAll(signPattern()), ({ index, 0: sign }) => ({
    at: index,
    sign,
  }));
  const words = wordsIn(text).map(({ start, end }) => {
    const word = text.slice(start, end);
    const dashes = FLAG_START.exec(text.slice(Math.max(0, start - 3), start))?.[0];
    return { at: start, sign: dashes ? dashes + word : word.toLowerCase() };
  });
  const all = [...signs, ...words].sort((a, b) => a.at - b.at).map(({ sign }) => sign);
  const substance = all.filter(
    (one) => !TRIVIAL_WORDS.includes(one) && /^(?![\u3001-\u303f]$)/.test(one),
  );
  return substance.join(" ") || written;
}

/** Whether two texts differ in nothing but articles, "that", case, punctuation and typography, and not in their code. */
export function differsOnlyInTrivia(a: string, b: string): boolean {
  if (a === b) return true;
  const [was, now] = [withCodeMasked(a), withCodeMasked(b)];
  return substanceOf(was.text) === substanceOf(now.text) && !differsInCode(was, now);
}
