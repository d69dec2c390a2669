/** Whether a pin still demands all that an earlier one did. */
import picomatch from "picomatch";
import { isLower, type Level, type RuleId } from "../config/rule-ids.js";
import type { Section } from "../document/sections.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import { MAIN_FILE } from "../pins/load.js";
import { phrasesOf, type Needle } from "../pins/needle.js";
import type { SkillFiles } from "../pins/result.js";
import type { BanPin, ConditionPin, OrderPin, PhrasePin, Pin, Terms } from "../pins/schema.js";
import { filesOf, isBan, isGlob } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import { oneLine } from "../text/messages.js";
import { contains } from "../text/span.js";

/** Each way in which a pin is looser, as words that follow "it". Nothing when it is as strict. */
type Reasons = (string | false | undefined)[];

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const plain = (phrase: string): string => oneLine(phrase.normalize());
const isSubset = <T>(some: readonly T[] = [], all: readonly T[] = []): boolean =>
  some.every((each) => all.includes(each));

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
          (!glob.startsWith("!") &&
            (!isGlob(path) ||
              (!glob.includes("?") && (glob.includes("**") || !path.includes("**")))) &&
            picomatch.isMatch(path, glob, { dot: true })),
      ),
  );

function coversSection(wide: string | undefined, narrow: string | undefined): boolean {
  if (wide === undefined || narrow === undefined) return wide === undefined;
  const steps = (name: string): string[] => plain(name).toLowerCase().split(" > ");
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

/** What a comparison knows of the pin's surroundings. A default in skillpin.yaml has no one skill. */
export interface Setting {
  readonly before?: SkillFiles;
  readonly after?: SkillFiles;
  /** The level that the rule has now. */
  level(rule: RuleId): Level | undefined;
  /** Whether a pin may follow its text to one other file or section. */
  readonly allowsMoves?: boolean;
}

function sectionsNamed(
  name: string | undefined,
  pin: Pin,
  skill: SkillFiles | undefined,
): Section[] {
  return name === undefined || !skill
    ? []
    : filesOf(pin, skill)
        .files.flatMap((file) => skill.document(file) ?? [])
        .flatMap((document) => findSections(document, name));
}

/** For a ban, and for `each`, more text in scope is stricter. Following a file or heading that was renamed loses none. */
function coverageReasons(was: Pin, now: Pin, { before, after }: Setting): Reasons {
  const [oldFiles, newFiles] = [was.file ?? [MAIN_FILE], now.file ?? [MAIN_FILE]];
  const keepsFiles = after
    ? isSubset(filesOf(was, after).files, filesOf(now, after).files) &&
      (newFiles.some(isGlob) || !oldFiles.some(isGlob))
    : coversFiles(newFiles, oldFiles);
  const wasRenamed =
    after &&
    now.section !== undefined &&
    was.section !== undefined &&
    sectionsNamed(was.section, now, after).length +
      sectionsNamed(now.section, was, before).length ===
      0;
  const keepsSections =
    coversSection(now.section, was.section) &&
    (isBan(was) || (now.section === undefined) === (was.section === undefined));
  return [
    !keepsFiles && "covers fewer files",
    !keepsSections && !wasRenamed && "covers other sections",
  ];
}

/** For any other requirement, more text in scope is looser. */
function wideningReasons(was: Pin, now: Pin, { after, allowsMoves }: Setting): Reasons {
  const [oldFiles, newFiles] = [was.file ?? [MAIN_FILE], now.file ?? [MAIN_FILE]];
  const isFileMove = allowsMoves && newFiles.length <= oldFiles.length && !newFiles.some(isGlob);
  const isAbove = (section: Section): boolean =>
    sectionsNamed(was.section, now, after).some((old) => old !== section && contains(section, old));
  const isSectionMove = (): boolean =>
    allowsMoves === true &&
    now.section !== undefined &&
    !now.section.includes("*") &&
    !coversSection(now.section, was.section) &&
    !sectionsNamed(now.section, now, after).some(isAbove);
  return [
    !coversFiles(oldFiles, newFiles) && !isFileMove && "may now hold in more files",
    was.kind !== "section" &&
      !coversSection(was.section, now.section) &&
      !isSectionMove() &&
      "may now hold outside its section",
  ];
}

function scopeReasons(was: Pin, now: Pin, setting: Setting): Reasons {
  const [oldPart, newPart] = [was, now].map(
    (pin) => pin.in ?? (pin.kind === "ban" ? "file" : "body"),
  ) as [keyof typeof PARTS, keyof typeof PARTS];
  return [
    ...(isBan(was) || ("each" in was && was.each) ? coverageReasons : wideningReasons)(
      was,
      now,
      setting,
    ),
    !(isBan(was) ? PARTS[newPart].includes(oldPart) : PARTS[oldPart].includes(newPart)) &&
      `now applies to the ${newPart}, not the ${oldPart}`,
    (isBan(was) ? now.between : was.between) &&
      !same(was.between, now.between) &&
      "has lost its `between` markers",
  ];
}

/** Whether all that `narrow` matches, `wide` matches too. */
function isImplied(wide: Needle, narrow: Needle, mustEqual = false): boolean {
  if (wide.pattern !== undefined || narrow.pattern !== undefined)
    return wide.pattern === narrow.pattern;
  const form = (phrase: string): string => {
    const text = wide.ignore_case ? plain(phrase).toLowerCase() : plain(phrase);
    return mustEqual ? text.replace(/[.!?:;]+$/, "") : text;
  };
  return phrasesOf(narrow).every((long) =>
    phrasesOf(wide).some((short) =>
      mustEqual ? form(long) === form(short) : form(long).includes(form(short)),
    ),
  );
}

const matchReasons = (was: Needle, now: Needle, gained = true): Reasons => [
  ...(["ignore_case", "dot_all"] as const).map(
    (key) =>
      Boolean(now[key]) === gained &&
      Boolean(was[key]) !== gained &&
      `has ${gained ? "gained" : "lost"} \`${key}\``,
  ),
  Boolean(was.raw) !== Boolean(now.raw) && "has changed `raw`",
];

function phraseReasons(was: PhrasePin, now: PhrasePin): Reasons {
  const [oldCount, newCount] = [was, now].map((pin) => pin.count ?? { min: 1, max: Infinity });
  return [
    !isImplied(was, now, was.whole_sentence || oldCount!.max < Infinity) &&
      "no longer asks for the same words",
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
  return was.every((group) =>
    now.some((other) =>
      other.every((term) => group.some((each) => words(term).includes(words(each)))),
    ),
  );
}

const conditionReasons = (was: ConditionPin, now: ConditionPin): Reasons => [
  ...(["when", "then", "never", "qualifier"] as const).map(
    (key) => !keepsTerms(was[key], now[key]) && `asks for less in \`${key}\``,
  ),
  was.qualifier &&
    was.unit !== "paragraph" &&
    now.unit === "paragraph" &&
    "looks for its qualifier in the whole paragraph",
];

function orderReasons(was: OrderPin, now: OrderPin): Reasons {
  const key = ({
    phrase,
    pattern,
    section,
    ignore_case,
  }: NonNullable<OrderPin["items"]>[number]): string =>
    JSON.stringify([
      phrase && plain(phrase),
      pattern,
      section?.toLowerCase(),
      Boolean(ignore_case),
    ]);
  const places = was.items!.map((item) => now.items!.map(key).indexOf(key(item)));
  return [
    places.some((place, i) => place <= (places[i - 1] ?? -1)) && "no longer orders the same items",
  ];
}

function ownReasons(was: Pin, now: Pin, skill: SkillFiles | undefined): Reasons {
  if (was.kind === "phrase" && now.kind === "phrase") return phraseReasons(was, now);
  if (was.kind === "ban" && now.kind === "ban") return banReasons(was, now);
  if (was.kind === "condition" && now.kind === "condition") return conditionReasons(was, now);
  if (was.kind === "order" && now.kind === "order") return orderReasons(was, now);
  if (was.kind === "notation" && now.kind === "notation")
    return [!isSubset(was.forbid, now.forbid) && "forbids fewer forms"];
  if (was.kind === "block" && now.kind === "block")
    return [was.name !== now.name && "names another block"];
  if (was.kind === "prose" && now.kind === "prose")
    return [
      !(isSubset(was.tools, now.tools) && isSubset(now.allow, was.allow)) && "allows more tools",
    ];
  if (was.kind === "section" && now.kind === "section") {
    const name = (pin: typeof was): string =>
      pin.depth && !pin.section!.startsWith("#") ? `## ${pin.section}` : pin.section!;
    return [!coversSection(name(was), name(now)) && "no longer asks for the same section"];
  }
  if (was.kind === "read" && now.kind === "read") {
    return [
      was.reference !== now.reference &&
        (skill?.has(was.reference!) ?? true) &&
        "names another reference",
      !keepsTerms(was.qualifier, now.qualifier) && "asks for less in `qualifier`",
    ];
  }
  return ["is another kind of pin"];
}

/** `own` is about what the pin says. `all` adds its scope and options, and costs more to work out. */
export function loosenings(was: Pin, now: Pin, setting: Setting): { own: string[]; all: string[] } {
  const [old, current] = [was, now] as {
    each?: boolean;
    within_bytes?: number;
    before_cut?: boolean;
  }[];
  const real = (reasons: Reasons): string[] =>
    reasons.filter((reason) => typeof reason === "string");
  const own = real(ownReasons(was, now, setting.after));
  const levelOf = (pin: Pin): Level =>
    pin.severity ?? setting.level(RULE_OF_PIN[pin.kind]) ?? "error";
  const common = (): Reasons => [
    ...scopeReasons(was, now, setting),
    isLower(levelOf(now), levelOf(was)) &&
      (levelOf(now) === "off" ? "is no longer reported" : "is now only a warning"),
    was.enforced_by !== undefined && now.enforced_by === undefined && "has lost `enforced_by`",
    old!.each && !current!.each && "has lost `each`",
    old!.before_cut && !current!.before_cut && "has lost `before_cut`",
    (current!.within_bytes ?? Infinity) > (old!.within_bytes ?? Infinity) &&
      "may now come later in its file",
  ];
  return {
    own,
    get all() {
      return [...own, ...real(common())];
    },
  };
}
