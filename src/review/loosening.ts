/** Whether a pin still demands all that an earlier one did. */
import picomatch from "picomatch";
import { oneLine } from "../document/words.js";
import { MAIN_FILE } from "../invariants/load.js";
import { phrasesOf, type Needle } from "../invariants/match.js";
import type { SkillFiles } from "../invariants/result.js";
import type { BanPin, ConditionPin, OrderPin, PhrasePin, Pin, Terms } from "../invariants/schema.js";
import { filesOf, isBan, isGlob } from "../invariants/scope.js";
import { findSections } from "../invariants/section-name.js";

/** Each way in which a pin is looser, as words that follow "it". Nothing when it is as strict. */
type Reasons = (string | false | undefined)[];

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const plain = (phrase: string): string => oneLine(phrase.normalize());
const isSubset = <T>(some: readonly T[] = [], all: readonly T[] = []): boolean => some.every((each) => all.includes(each));

const PARTS: Record<NonNullable<Pin["in"]>, readonly string[]> = {
  file: ["file", "body", "prose", "code", "frontmatter", "description"],
  body: ["body", "prose", "code"],
  prose: ["prose"],
  code: ["code"],
  frontmatter: ["frontmatter", "description"],
  description: ["description"],
};

const coversFiles = (wide: readonly string[], narrow: readonly string[]): boolean =>
  isSubset(
    wide.filter((path) => path.startsWith("!")),
    narrow,
  ) &&
  narrow.every(
    (path) =>
      path.startsWith("!") ||
      wide.some(
        (glob) =>
          glob === path ||
          (!glob.startsWith("!") && (!isGlob(path) || glob.includes("**")) && picomatch.isMatch(path, glob, { dot: true })),
      ),
  );

function coversSection(wide: string | undefined, narrow: string | undefined): boolean {
  if (wide === undefined || narrow === undefined) return wide === undefined;
  const steps = (name: string): string[] => plain(name).toLowerCase().split(" > ");
  const bare = (step: string): string => step.replace(/^#+ /, "");
  return steps(wide).every((step) =>
    steps(narrow).some((each) => each === step || bare(each) === step || (step.endsWith("*") && bare(each).startsWith(step.slice(0, -1)))),
  );
}

/**
 * A requirement is loosened by a wider scope, and a ban by a narrower one. Following text to one other file or
 * section is a move, and so is following a file or heading that was renamed.
 */
function scopeReasons(was: Pin, now: Pin, skill: SkillFiles | undefined): Reasons {
  const [oldFiles, newFiles] = [was.file ?? [MAIN_FILE], now.file ?? [MAIN_FILE]];
  const [oldSection, newSection] = [was, now].map((pin) => (pin.kind === "section" ? undefined : pin.section));
  const [oldPart, newPart] = [was, now].map((pin) => pin.in ?? (pin.kind === "ban" ? "file" : "body")) as [
    keyof typeof PARTS,
    keyof typeof PARTS,
  ];
  const isSectionMove = newSection !== undefined && !newSection.includes("*") && !coversSection(newSection, oldSection);
  if (isBan(was) || ("each" in was && was.each)) {
    const remaining = oldFiles.filter((path) => isGlob(path) || (skill?.has(path) ?? true));
    const documents = skill ? filesOf(now, skill).files.flatMap((file) => skill.document(file) ?? []) : [];
    const wasRenamed =
      oldSection !== undefined && documents.length > 0 && documents.every((document) => findSections(document, oldSection).length === 0);
    const kept = coversSection(newSection, oldSection) && (isBan(was) || (newSection === undefined) === (oldSection === undefined));
    return [
      !coversFiles(newFiles, remaining) && "covers fewer files",
      !kept && !(wasRenamed && newSection !== undefined) && "covers other sections",
      !(isBan(was) ? PARTS[newPart].includes(oldPart) : PARTS[oldPart].includes(newPart)) &&
        `now applies to the ${newPart}, not the ${oldPart}`,
      (isBan(was) ? now.between : was.between) && !same(was.between, now.between) && "has other `between` markers",
    ];
  }
  const isFileMove = newFiles.length <= oldFiles.length && !newFiles.some(isGlob);
  return [
    !coversFiles(oldFiles, newFiles) && !isFileMove && "may now hold in more files",
    !coversSection(oldSection, newSection) && !isSectionMove && "may now hold outside its section",
    !PARTS[oldPart].includes(newPart) && `may now hold in the ${newPart}, not only the ${oldPart}`,
    was.between && !same(was.between, now.between) && "is no longer held between its markers",
  ];
}

/** Whether all that `narrow` matches, `wide` matches too. */
function isImplied(wide: Needle, narrow: Needle, mustEqual = false): boolean {
  if (wide.pattern !== undefined || narrow.pattern !== undefined) return wide.pattern === narrow.pattern;
  const form = (phrase: string): string => {
    const text = wide.ignore_case ? plain(phrase).toLowerCase() : plain(phrase);
    return mustEqual ? text.replace(/[.!?:;]+$/, "") : text;
  };
  return phrasesOf(narrow).every((long) =>
    phrasesOf(wide).some((short) => (mustEqual ? form(long) === form(short) : form(long).includes(form(short)))),
  );
}

const matchReasons = (was: Needle, now: Needle, gained = true): Reasons => [
  ...(["ignore_case", "dot_all"] as const).map(
    (key) => Boolean(now[key]) === gained && Boolean(was[key]) !== gained && `has ${gained ? "gained" : "lost"} \`${key}\``,
  ),
  Boolean(was.raw) !== Boolean(now.raw) && "has changed `raw`",
];

function phraseReasons(was: PhrasePin, now: PhrasePin): Reasons {
  const [oldCount, newCount] = [was, now].map((pin) => pin.count ?? { min: 1, max: Infinity });
  return [
    !isImplied(was, now, was.whole_sentence || oldCount!.max < Infinity) && "no longer asks for the same words",
    ...matchReasons(was, now),
    was.whole_sentence && !now.whole_sentence && "has lost `whole_sentence`",
    (newCount!.min < oldCount!.min || newCount!.max > oldCount!.max) && "allows a wider `count`",
  ];
}

const banReasons = (was: BanPin, now: BanPin): Reasons => [
  !isImplied(now, was) && "no longer bans the same words",
  ...matchReasons(was, now, false),
];

function keepsTerms(was: Terms = [], now: Terms = []): boolean {
  const words = (term: string): string => ` ${plain(term).toLowerCase()} `;
  return was.every((group) => now.some((other) => other.every((term) => group.some((each) => words(term).includes(words(each))))));
}

const conditionReasons = (was: ConditionPin, now: ConditionPin): Reasons => [
  ...(["when", "then", "never", "qualifier"] as const).map((key) => !keepsTerms(was[key], now[key]) && `asks for less in \`${key}\``),
  was.qualifier && was.unit !== "paragraph" && now.unit === "paragraph" && "looks for its qualifier in the whole paragraph",
];

function orderReasons(was: OrderPin, now: OrderPin): Reasons {
  const key = ({ phrase, pattern, section, ignore_case }: NonNullable<OrderPin["items"]>[number]): string =>
    JSON.stringify([phrase && plain(phrase), pattern, section?.toLowerCase(), Boolean(ignore_case)]);
  const places = was.items!.map((item) => now.items!.map(key).indexOf(key(item)));
  return [places.some((place, i) => place <= (places[i - 1] ?? -1)) && "no longer orders the same items"];
}

function ownReasons(was: Pin, now: Pin, skill: SkillFiles | undefined): Reasons {
  if (was.kind === "phrase" && now.kind === "phrase") return phraseReasons(was, now);
  if (was.kind === "ban" && now.kind === "ban") return banReasons(was, now);
  if (was.kind === "condition" && now.kind === "condition") return conditionReasons(was, now);
  if (was.kind === "order" && now.kind === "order") return orderReasons(was, now);
  if (was.kind === "notation" && now.kind === "notation") return [!isSubset(was.forbid, now.forbid) && "forbids fewer forms"];
  if (was.kind === "block" && now.kind === "block") return [was.name !== now.name && "names another block"];
  if (was.kind === "prose" && now.kind === "prose")
    return [!(isSubset(was.tools, now.tools) && isSubset(now.allow, was.allow)) && "allows more tools"];
  if (was.kind === "section" && now.kind === "section") {
    const name = (pin: typeof was): string => (pin.depth && !pin.section!.startsWith("#") ? `## ${pin.section}` : pin.section!);
    return [!coversSection(name(was), name(now)) && "no longer asks for the same section"];
  }
  if (was.kind === "read" && now.kind === "read") {
    return [
      was.reference !== now.reference && (skill?.has(was.reference!) ?? true) && "names another reference",
      !keepsTerms(was.qualifier, now.qualifier) && "asks for less in `qualifier`",
    ];
  }
  return ["is another kind of pin"];
}

/** @param skill The files as they are now, where the pin belongs to one skill. */
export function loosenings(was: Pin, now: Pin, skill?: SkillFiles): { own: string[]; all: string[] } {
  const [old, current] = [was, now] as { each?: boolean; within_bytes?: number; before_cut?: boolean }[];
  const real = (reasons: Reasons): string[] => reasons.filter((reason) => typeof reason === "string");
  const own = real(ownReasons(was, now, skill));
  const common = (): Reasons => [
    ...scopeReasons(was, now, skill),
    was.severity !== "warning" && now.severity === "warning" && "is now only a warning",
    was.enforced_by !== undefined && now.enforced_by === undefined && "has lost `enforced_by`",
    old!.each && !current!.each && "has lost `each`",
    old!.before_cut && !current!.before_cut && "has lost `before_cut`",
    (current!.within_bytes ?? Infinity) > (old!.within_bytes ?? Infinity) && "may now come later in its file",
  ];
  return {
    own,
    get all() {
      return [...own, ...real(common())];
    },
  };
}
