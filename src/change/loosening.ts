/** Whether a pin still demands all that an earlier one did. Each kind compares its own keys; the shared keys are here. */
import picomatch from "picomatch";
import { isLower, type Level, type RuleId } from "../config/rule-ids.js";
import { MAIN_FILE, type Part } from "../pins/keys.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { enclosingSection, filesOf, isEach, isGlob } from "../pins/scope.js";
import { coversSection, isSubset, type Reasons } from "../pins/strictness.js";
import { followed, followsOtherCode, isTakenIn } from "./pin-following.js";
import type { Sides } from "./pin-text.js";

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** The parts that each part takes in. */
const PARTS: Record<Part, readonly Part[]> = {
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
          (!glob.startsWith("!") &&
            (!isGlob(path) ||
              (!glob.includes("?") && (glob.includes("**") || !path.includes("**")))) &&
            picomatch.isMatch(path, glob, { dot: true })),
      ),
  );

/** What is known of the pin's surroundings. */
export interface Setting {
  /** Undefined for a default in skillpin.yaml, which has no one skill. */
  readonly sides?: Sides;
  /** The level that the rule has now. */
  level(rule: RuleId): Level | undefined;
}

/** Whether a deleted file gave its place in the entry to files that hold other text. */
function leftTextBehind(was: Pin, now: Pin, sides: Sides | undefined): boolean {
  if (!sides || isSubset(now.file ?? [MAIN_FILE], was.file ?? [MAIN_FILE])) return false;
  const gone = filesOf(was, sides.before).files.filter((file) => !sides.after.has(file));
  return gone.some((file) => !isTakenIn(file, filesOf(now, sides.after).files, sides));
}

/** For a ban, and for `each`, more text in scope is stricter.  */
function coverageReasons(was: Pin, now: Pin, { sides }: Setting): Reasons {
  const after = sides?.after;
  const [oldFiles, newFiles] = [was.file ?? [MAIN_FILE], now.file ?? [MAIN_FILE]];
  const keepsFiles = after
    ? isSubset(filesOf(was, after).files, filesOf(now, after).files) &&
      (newFiles.some(isGlob) || !oldFiles.some(isGlob))
    : coversFiles(newFiles, oldFiles);
  const keepsSections =
    coversSection(now.section, was.section) &&
    (kindOf(was).isBan || (now.section === undefined) === (was.section === undefined));
  return [
    !keepsFiles && "covers fewer files",
    keepsFiles && leftTextBehind(was, now, sides) && "covers other files",
    !keepsSections && "covers other sections",
  ];
}

/** Any other requirement must stay where it was, since moving a rule can end it. */
function moveReasons(was: Pin, now: Pin): Reasons {
  const filesNamed = (pin: Pin): string[] => (pin.file ?? [MAIN_FILE]).toSorted();
  const [old, section] = [enclosingSection(was), enclosingSection(now)];
  return [
    !same(filesNamed(was), filesNamed(now)) && "names another file",
    !(coversSection(old, section) && coversSection(section, old)) &&
      (section === undefined ? "may now hold outside its section" : "names another section"),
  ];
}

const partOf = (pin: Pin): Part => pin.in ?? kindOf(pin).defaultPart;

function scopeReasons(was: Pin, now: Pin, setting: Setting): Reasons {
  const { isBan } = kindOf(was);
  const placeReasons = isBan || isEach(was) ? coverageReasons : moveReasons;
  // A ban must not narrow, and a requirement must not widen.
  const [wide, narrow] = isBan ? [now, was] : [was, now];
  return [
    ...placeReasons(was, now, setting),
    // A sentence is prose unless its `in` says code.
    !PARTS[partOf(wide)].includes(
      "sentence" in narrow && narrow.in !== "code" ? "prose" : partOf(narrow),
    ) && `now applies to the ${partOf(now)}, not the ${partOf(was)}`,
    !isBan &&
      partOf(now) === "code" &&
      partOf(was) !== "code" &&
      PARTS[partOf(was)].includes("code") &&
      "now asks only for code, which may be a sample",
    wide.between && !same(was.between, now.between) && "has lost its `between` markers",
  ];
}

const isBeforeCut = (pin: Pin): boolean => "before_cut" in pin && pin.before_cut === true;
const lastByte = (pin: Pin): number =>
  ("within_bytes" in pin ? pin.within_bytes : undefined) ?? Infinity;

function optionReasons(was: Pin, now: Pin, setting: Setting): Reasons {
  const levelOf = (pin: Pin): Level => pin.severity ?? setting.level(kindOf(pin).rule) ?? "error";
  return [
    isLower(levelOf(now), levelOf(was)) &&
      (levelOf(now) === "off" ? "is no longer reported" : "is now only a warning"),
    was.enforced_by !== undefined && now.enforced_by === undefined && "has lost `enforced_by`",
    isEach(was) && !isEach(now) && "has lost `each`",
    isBeforeCut(was) && !isBeforeCut(now) && "has lost `before_cut`",
    lastByte(now) > lastByte(was) && "may now come later in its file",
  ];
}

const given = (reasons: Reasons): string[] =>
  reasons.filter((reason) => typeof reason === "string");

/** How what the pin says has changed, wherever it applies. */
export function ownLoosenings(old: Pin, now: Pin, setting: Setting): string[] {
  if (old.kind !== now.kind) return ["is another kind of pin"];
  return given(kindOf(old).loosenings(followed(old, now, setting.sides), now));
}

function* groupsOfReasons(old: Pin, now: Pin, setting: Setting): Generator<Reasons> {
  const own = ownLoosenings(old, now, setting);
  yield own;
  const was = followed(old, now, setting.sides);
  yield scopeReasons(was, now, setting);
  yield optionReasons(was, now, setting);
  if (own.length === 0) yield [followsOtherCode(old, now, setting.sides) && "asks for other code"];
}

/** Each way in which `now` asks for less or for something else, as words that follow "it". */
export const loosenings = (was: Pin, now: Pin, setting: Setting): string[] =>
  [...groupsOfReasons(was, now, setting)].flatMap(given);

/** Whether there is no such way. It stops at the first, since the later ones cost more. */
export function keeps(was: Pin, now: Pin, setting: Setting): boolean {
  for (const reasons of groupsOfReasons(was, now, setting)) if (reasons.some(Boolean)) return false;
  return true;
}
