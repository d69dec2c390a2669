/** An old pin, brought up to date with what loses nothing: a renamed file, or a trivial rewording. */
import picomatch from "picomatch";
import { placesMeeting } from "../follow/places.js";
import { passagesOf } from "../passages/passages.js";
import type { Pin } from "../pins/kinds/index.js";
import type { SkillFiles } from "../pins/result.js";
import { isGlob } from "../pins/scope.js";
import { isSubset } from "../pins/strictness.js";
import type { Subject } from "../project/subject.js";
import { differsInCode, excerptOf } from "../prose/code.js";
import type { Masked } from "../prose/masked.js";
import { differsOnlyInTrivia } from "../prose/trivia.js";
import { comparisonOf } from "../follow/comparison.js";
import { quotedBy, type Sides } from "./pin-text.js";

type Test = (old: string, now: string) => boolean;

/** In a section's name, `*` and `#` are no mere punctuation. */
const isSameSection: Test = (old, name) =>
  differsOnlyInTrivia(old, name) && old.replace(/[^*#]/g, "") === name.replace(/[^*#]/g, "");

/** The same pattern, in a folder that has taken the old one's place. */
function isRenamedGlob(old: string, glob: string, { before, after }: Sides): boolean {
  const selects = (pattern: string, side: SkillFiles): boolean =>
    side.paths.some((path) => picomatch.isMatch(path, pattern, { dot: true }));
  if (picomatch.scan(old).glob !== picomatch.scan(glob).glob) return false;
  return (
    selects(old, before) && !selects(old, after) && !selects(glob, before) && selects(glob, after)
  );
}

/** Whether most of an old file's text is now in these files: it was renamed, merged or split. */
export function isTakenIn(
  old: string,
  files: readonly string[],
  { before, after }: Sides,
): boolean {
  const [document, comparison] = [before.document(old), comparisonOf(before, after)];
  const passages = document ? passagesOf(document) : [];
  const taken = passages.filter((passage) =>
    comparison.successorsOf(passage).some((now) => files.includes(comparison.fileOf(now))),
  );
  return 2 * taken.length >= passages.length;
}

function isRenamedFile(old: string, path: string, sides: Sides): boolean {
  const { before, after } = sides;
  if (isGlob(old) && !before.has(old)) return isRenamedGlob(old, path, sides);
  const isReplaced = before.has(old) && !after.has(old) && !before.has(path) && after.has(path);
  return isReplaced && isTakenIn(old, [path], sides);
}

/** The one of `names` that `old` has become, or else `old`. */
function follow<T extends string | undefined>(
  old: T,
  names: readonly (string | undefined)[],
  test: Test,
): T | string {
  if (old === undefined || names.includes(old)) return old;
  return names.find((name) => name !== undefined && test(old, name)) ?? old;
}

export function followed(was: Pin, now: Pin, sides: Sides | undefined): Pin {
  const isSameFile: Test = (old, path) => sides !== undefined && isRenamedFile(old, path, sides);
  const file = was.file?.map((path) => follow(path, now.file ?? [], isSameFile));
  const section = follow(was.section, [now.section], isSameSection);
  const pin = { ...was, file, section } as Pin;
  if (pin.kind === "read" && now.kind === "read")
    return { ...pin, reference: follow(pin.reference, [now.reference], isSameFile) };
  if (pin.kind === "order" && now.kind === "order") {
    const items = pin.items.map((item, i) => ({
      ...item,
      section: follow(item.section, [now.items[i]?.section], isSameSection),
      phrase: follow(item.phrase, [now.items[i]?.phrase], differsOnlyInTrivia),
    }));
    return { ...pin, items } as Pin;
  }
  // In a ban, a raw phrase or a code block, one mark may be the whole point.
  if (pin.kind !== "phrase" || now.kind !== "phrase" || pin.raw) return pin;
  const isCodeBlock = pin.in === "code";
  const wordings = [now.phrase, now.sentence, ...(now.any_of ?? [])];
  return {
    ...pin,
    phrase: follow(pin.phrase, wordings, differsOnlyInTrivia),
    sentence: isCodeBlock ? pin.sentence : follow(pin.sentence, wordings, differsOnlyInTrivia),
    any_of: pin.any_of?.map((phrase) => follow(phrase, wordings, differsOnlyInTrivia)),
    lead_in: follow(pin.lead_in, [now.lead_in], differsOnlyInTrivia),
    column: follow(pin.column, [now.column], differsOnlyInTrivia),
  } as Pin;
}

/** An entry need not mark its code, so what looks trivial in it may not be. The text that it holds tells. */
export function followsOtherCode(was: Pin, now: Pin, sides: Sides | undefined): boolean {
  if (!sides || was.kind !== "phrase" || isSubset(quotedBy(now), quotedBy(was))) return false;
  const excerpts = (pin: Pin, subject: Subject): Masked[] =>
    placesMeeting(pin, subject).map(({ document, span }) => excerptOf(document, span));
  const [olds, news] = [excerpts(was, sides.before), excerpts(now, sides.after)];
  if (olds.length === 0 || news.length === 0) return false;
  const leeway = { ignoreCase: was.ignore_case };
  return olds.every((old) => news.every((text) => differsInCode(old, text, leeway)));
}
