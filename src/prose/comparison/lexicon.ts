/** What single words mean to a comparison: which are opposites, numbers and units. */
import { lazy } from "../../text/lazy.js";
import { stem } from "../endings.js";
import * as english from "../vocabulary.js";
import { rootOf } from "../words.js";

const opposites = lazy(
  () =>
    new Set(
      english.OPPOSITES.flatMap(([left = [], right = []]) =>
        left.flatMap((one) => right.map((other) => `${rootOf(one)} ${rootOf(other)}`)),
      ),
    ),
);
const TAKES_ANY_PREFIX = new Set(english.NEGATED_BY_ANY_PREFIX.map(stem));

function negates(prefixed: string, word: string): boolean {
  const root = stem(word);
  const prefixes = TAKES_ANY_PREFIX.has(root) ? english.NEGATING_PREFIXES : ["un", "non"];
  return prefixes.some(
    (prefix) => prefixed.startsWith(prefix) && stem(prefixed.slice(prefix.length)) === root,
  );
}

export function areOpposites(a: string, b: string): boolean {
  // Code such as `strict: true` and `--enable-cache` may differ in one of its words.
  const [first, second] = [a.split(/\b/), b.split(/\b/)];
  if (first.length > 1 && first.length === second.length) {
    const [at, ...more] = [...first.keys()].filter((i) => first[i] !== second[i]);
    const isOneWord = at !== undefined && more.length === 0 && !a.includes("/");
    return isOneWord && areOpposites(first[at] ?? "", second[at] ?? "");
  }
  const [one, other] = [rootOf(a), rootOf(b)];
  const isListed = opposites().has(`${one} ${other}`) || opposites().has(`${other} ${one}`);
  return isListed || negates(a, b) || negates(b, a);
}

/** The value of "3", "1,000" or "three". */
export function valueOf(word: string): number | undefined {
  if (/^\d[\d,]*(?:\.\d+)?$/.test(word)) return Number(word.replaceAll(",", ""));
  if (Object.hasOwn(english.OTHER_NUMBERS, word)) return english.OTHER_NUMBERS[word];
  const index = english.NUMBER_WORDS.indexOf(word);
  return index < 0 ? undefined : index;
}

export const unitOf = (word: string): string | undefined =>
  english.UNITS.find((unit) => unit.includes(word) || unit.includes(word.replace(/s$/, "")))?.[0];
