/** An old pin, brought up to date with what loses nothing: a rename, or a trivial rewording. */
import picomatch from "picomatch";
import type { Section } from "../document/sections.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import type { PinContext, SkillFiles } from "../pins/result.js";
import { filesOf, isGlob } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import { differsOnlyInTrivia } from "../prose/compare.js";
import { holdsMostOf } from "./likeness.js";

/** A pin's files before and after the change. */
export interface Sides {
  readonly before?: PinContext;
  readonly after?: PinContext;
}

type Test = (old: string, now: string) => boolean;

function findNamed(
  name: string | undefined,
  pin: Pin,
  skill: SkillFiles | undefined,
): { section: Section; body: () => string }[] {
  if (name === undefined || !skill) return [];
  const documents = filesOf(pin, skill).files.flatMap((file) => skill.document(file) ?? []);
  return documents.flatMap((document) =>
    findSections(document, name).map((section) => ({
      section,
      body: () => document.slice({ start: section.heading.end, end: section.end }),
    })),
  );
}

export const sectionsNamed = (...args: Parameters<typeof findNamed>): Section[] =>
  findNamed(...args).map(({ section }) => section);

/** The old heading is gone, the other is new, and most of the text is still under it. */
function sectionRenameTest(was: Pin, now: Pin, { before, after }: Sides): Test {
  return (old, name) => {
    if (name.includes("*") && !old.includes("*")) return false;
    if (findNamed(old, now, after).length + findNamed(name, was, before).length > 0) return false;
    const arrived = findNamed(name, now, after);
    return findNamed(old, was, before).some((gone) =>
      arrived.some((each) => holdsMostOf(gone.body(), each.body())),
    );
  };
}

/** The same pattern, in a folder that has taken the old one's place. */
function isRenamedGlob(old: string, glob: string, { before, after }: Sides): boolean {
  const selects = (pattern: string, side: SkillFiles | undefined): boolean =>
    side?.paths.some((path) => picomatch.isMatch(path, pattern, { dot: true })) ?? false;
  if (picomatch.scan(old).glob !== picomatch.scan(glob).glob) return false;
  return (
    selects(old, before) && !selects(old, after) && !selects(glob, before) && selects(glob, after)
  );
}

/** The old file is gone, and the other is new or has taken in its text. */
function fileRenameTest({ before, after }: Sides): Test {
  return (old, path) => {
    if (isGlob(old) && !before?.has(old)) return isRenamedGlob(old, path, { before, after });
    if (!before?.has(old) || after?.has(old) || !after?.has(path)) return false;
    if (!before.has(path)) return true;
    const holdsIt = (side: SkillFiles): boolean =>
      holdsMostOf(before.document(old)?.text ?? "", side.document(path)?.text ?? "");
    return holdsIt(after) && before.document(path)?.text !== after.document(path)?.text;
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

export function followed(was: Pin, now: Pin, sides: Sides): Pin {
  const isSameSection = sectionRenameTest(was, now, sides);
  const isSameFile = fileRenameTest(sides);
  // A read or a ban is about a file's text, so a new file with other text cannot stand in for it.
  const hasSameText: Test = (old, path) =>
    isSameFile(old, path) &&
    (isGlob(old) ||
      holdsMostOf(
        sides.before?.document(old)?.text ?? "",
        sides.after?.document(path)?.text ?? "",
      ));
  const fileTest = kindOf(was).isBan ? hasSameText : isSameFile;
  const file = was.file?.map((path) => follow(path, now.file ?? [], fileTest));
  const section = follow(was.section, [now.section], isSameSection);
  const pin = { ...was, file, section } as Pin;
  if (pin.kind === "read" && now.kind === "read") {
    return { ...pin, reference: follow(pin.reference, [now.reference], hasSameText) };
  }
  if (pin.kind === "order" && now.kind === "order") {
    const items = pin.items.map((item, i) => ({
      ...item,
      section: follow(item.section, [now.items[i]?.section], isSameSection),
      phrase: follow(item.phrase, [now.items[i]?.phrase], differsOnlyInTrivia),
    }));
    return { ...pin, items } as Pin;
  }
  // In a ban or a raw phrase, one mark may be the whole point.
  if (pin.kind !== "phrase" || now.kind !== "phrase" || pin.raw) return pin;
  const wordings = [now.phrase, now.sentence, ...(now.any_of ?? [])];
  return {
    ...pin,
    phrase: follow(pin.phrase, wordings, differsOnlyInTrivia),
    sentence: follow(pin.sentence, wordings, differsOnlyInTrivia),
    any_of: pin.any_of?.map((phrase) => follow(phrase, wordings, differsOnlyInTrivia)),
    lead_in: follow(pin.lead_in, [now.lead_in], differsOnlyInTrivia),
  } as Pin;
}
