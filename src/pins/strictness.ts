/** What the kinds share to tell whether one entry asks for less than another. */
import { withoutMarkup } from "../document/inline-markup.js";
import { foldTypography } from "../document/typography.js";
import { outsideCode } from "../prose/masked.js";
import { oneLine } from "../text/messages.js";
import { isFolded } from "./folding.js";
import { phrasesOf, type Needle } from "./needle.js";

/** Each way in which a pin is looser, as words that follow "it". Nothing when it is as strict. */
export type Reasons = (string | false | undefined)[];

const asWritten = (phrase: string): string => oneLine(phrase.normalize());

/** A form in which phrases that differ only in layout and typography are the same. Code stays as it is. */
export function plain(phrase: string): string {
  const written = asWritten(phrase);
  return isFolded(written, {})
    ? oneLine(outsideCode(withoutMarkup(written), foldTypography))
    : written;
}

export const isSubset = <T>(some: readonly T[] = [], all: readonly T[] = []): boolean =>
  some.every((each) => all.includes(each));

export function coversSection(wide: string | undefined, narrow: string | undefined): boolean {
  if (wide === undefined || narrow === undefined) return wide === undefined;
  const steps = (name: string): string[] =>
    outsideCode(plain(name), (prose) => prose.toLowerCase()).split(" > ");
  const bare = (step: string): string => step.replace(/^#+ /, "");
  return steps(wide).every((step) =>
    steps(narrow).some(
      (each) =>
        each === step ||
        bare(each) === step ||
        (step.endsWith("*") && bare(each).startsWith(step.slice(0, -1))),
    ),
  );
}

/** Whether all that `narrow` matches, `wide` matches too. */
export function isImplied(wide: Needle, narrow: Needle, mustEqual = false): boolean {
  if (wide.pattern !== undefined || narrow.pattern !== undefined)
    return wide.pattern === narrow.pattern;
  const folds = wide.raw || narrow.raw ? [asWritten] : [asWritten, plain];
  const form = (phrase: string): string => {
    const text = wide.ignore_case ? phrase.toLowerCase() : phrase;
    return mustEqual ? text.replace(/[.!?:;]+$/, "") : text;
  };
  const holds = (long: string, short: string): boolean =>
    mustEqual ? form(long) === form(short) : form(long).includes(form(short));
  return phrasesOf(narrow).every((long) =>
    phrasesOf(wide).some((short) => folds.some((fold) => holds(fold(long), fold(short)))),
  );
}

export const matchReasons = (was: Needle, now: Needle, gained = true): Reasons => [
  ...(["ignore_case", "dot_all"] as const).map(
    (key) =>
      Boolean(now[key]) === gained &&
      Boolean(was[key]) !== gained &&
      `has ${gained ? "gained" : "lost"} \`${key}\``,
  ),
  Boolean(was.raw) !== Boolean(now.raw) && "has changed `raw`",
];
