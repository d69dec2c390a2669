/** An old pin, brought up to date with what loses nothing: a rename, or a trivial rewording. */
import picomatch from "picomatch";
import { renamedSection } from "../compare/renamed.js";
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { isGuard } from "../passages/guard.js";
import { rowNumberOf } from "../passages/lead-ins.js";
import { passagesIn, passagesOf } from "../passages/passages.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import type { SkillFiles } from "../pins/result.js";
import { filesOf, isGlob } from "../pins/scope.js";
import { findSections, lastStep } from "../pins/section-name.js";
import { hasLeadIn, isSentence, sentencesLike } from "../pins/sentence.js";
import { isOnlyNumber } from "../prose/numbering.js";
import { differsOnlyInTrivia } from "../prose/trivia.js";
import { comparisonOf } from "../follow/comparison.js";
import type { Sides } from "./pin-text.js";

type Test = (old: string, now: string) => boolean;

const documentsOf = (pin: Pin, skill: SkillFiles): Document[] =>
  filesOf(pin, skill).files.flatMap((file) => skill.document(file) ?? []);

export function sectionsNamed(
  name: string | undefined,
  pin: Pin,
  skill: SkillFiles | undefined,
): Section[] {
  if (name === undefined || !skill) return [];
  return documentsOf(pin, skill).flatMap((document) => findSections(document, name));
}

/** The old heading is gone, and the section goes on under the other, which is new. */
function sectionRenameTest(was: Pin, now: Pin, sides: Sides | undefined): Test {
  return (old, name) => {
    if (!sides || (name.includes("*") && !old.includes("*"))) return false;
    const { before, after } = sides;
    if (sectionsNamed(old, now, after).length + sectionsNamed(name, was, before).length > 0)
      return false;
    const arrived = sectionsNamed(name, now, after);
    return documentsOf(was, before).some((document) =>
      findSections(document, old).some((section) => {
        // Such a heading is itself the rule that a required section holds.
        const isRule =
          was.kind === "section" && passagesIn(document, section.heading).some(isGuard);
        if (isRule && !differsOnlyInTrivia(lastStep(old), lastStep(name))) return false;
        const renamed = renamedSection(comparisonOf(before, after), document, section);
        return renamed !== undefined && arrived.includes(renamed.section);
      }),
    );
  };
}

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

/** @param needsText For a read or a ban, which is about a file's text, so that a new file with other text cannot stand in. */
function fileRenameTest(sides: Sides | undefined, needsText: boolean): Test {
  return (old, path) => {
    if (!sides) return false;
    const { before, after } = sides;
    if (isGlob(old) && !before.has(old)) return isRenamedGlob(old, path, sides);
    if (!before.has(old) || after.has(old) || !after.has(path)) return false;
    if (!before.has(path) && !needsText) return true;
    const isUntouched =
      before.has(path) && before.document(path)?.text === after.document(path)?.text;
    return !isUntouched && isTakenIn(old, [path], sides);
  };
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
  const isSameSection = sectionRenameTest(was, now, sides);
  const isSameFile = fileRenameTest(sides, kindOf(was).isBan);
  const file = was.file?.map((path) => follow(path, now.file ?? [], isSameFile));
  const section = follow(was.section, [now.section], isSameSection);
  const pin = { ...was, file, section } as Pin;
  if (pin.kind === "read" && now.kind === "read") {
    return {
      ...pin,
      reference: follow(pin.reference, [now.reference], fileRenameTest(sides, true)),
    };
  }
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
  const namesSameRow: Test = (number, lead_in) =>
    sides !== undefined &&
    isSentence(pin) &&
    documentsOf(was, sides.before)
      .flatMap((document) => sentencesLike(pin, { document, spans: [document.body] }))
      .some(
        (cell) =>
          rowNumberOf(cell) === number && hasLeadIn({ ...pin, lead_in }, cell.document, cell),
      );
  const isSameLeadIn: Test = (old, text) =>
    differsOnlyInTrivia(old, text) || (isOnlyNumber(old) && namesSameRow(old, text));
  const isCodeBlock = pin.in === "code";
  const wordings = [now.phrase, now.sentence, ...(now.any_of ?? [])];
  return {
    ...pin,
    phrase: follow(pin.phrase, wordings, differsOnlyInTrivia),
    sentence: isCodeBlock ? pin.sentence : follow(pin.sentence, wordings, differsOnlyInTrivia),
    any_of: pin.any_of?.map((phrase) => follow(phrase, wordings, differsOnlyInTrivia)),
    lead_in: follow(pin.lead_in, [now.lead_in], isSameLeadIn),
    column: follow(pin.column, [now.column], differsOnlyInTrivia),
  } as Pin;
}
