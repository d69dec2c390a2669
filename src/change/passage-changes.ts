/** All that is more than layout in a change to a subject: words, markup, places, and the text between passages. */
import type { Document } from "../document/document.js";
import { allOf, type SubjectComparison } from "../follow/comparison.js";
import { guardsOf, isGuard } from "../passages/guard.js";
import type { Passage } from "../passages/passages.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { hasGuardWord } from "../prose/guards.js";
import type { Signal } from "../prose/signals.js";
import { without } from "../prose/words.js";
import { groupBy } from "../text/groups.js";
import type { Location } from "../text/source.js";
import { contains, merge, spansIn, type Span } from "../text/span.js";
import { asideChanges } from "./aside-changes.js";
import { markupOf } from "./markup.js";
import { contextChange, displaced, swappedSteps, type Pair } from "./placement.js";
import { kindOf, type SentenceChange } from "./sentence-change.js";
import { heirsOf, placed, wordingChanges } from "./wording-changes.js";

interface Sides {
  readonly before: string;
  readonly after: string;
}

interface Found extends SentenceChange {
  /** Set when its links or other markup changed. */
  readonly markup?: Sides;
  /** Set with the signal `context`. */
  readonly context?: Sides;
  /** Whether it is about text that is in no passage, such as a comment. */
  readonly isAside?: boolean;
}

export interface PassageChange extends Found {
  /** Whether a pin of the base held the passage. */
  readonly pinned: boolean;
  /** Whether a reviewer should see it even if it is no rule. */
  readonly isNotable: boolean;
}

function markupChange(old: Passage, heirs: readonly Passage[]): Sides | undefined {
  const [before, marks] = [markupOf(old), new Set(heirs.map(markupOf))];
  const after = [...marks].filter(Boolean).join(" ");
  return before === after ? undefined : { before, after };
}

function pairsByFile(comparison: SubjectComparison): Pair[][] {
  return [...comparison.changed.before].map(([file, passages]) =>
    passages.flatMap((old) => {
      const [now] = heirsOf(comparison, old);
      // The order of YAML keys means nothing.
      return now && old.form !== "frontmatter" && comparison.fileOf(now) === file
        ? { old, now }
        : [];
    }),
  );
}

function cutTest(subject: Subject | undefined): (passage: Passage) => boolean {
  const main = subject?.main;
  const cut = main && subject instanceof Skill ? subject.layoutCutOf(main) : undefined;
  return ({ document, end }) => cut !== undefined && document === main && end > cut.offset;
}

/** The changes of wording, with what else happened to each passage of the base. */
function withPlaces(comparison: SubjectComparison, asides: readonly Found[]): Found[] {
  const worded = comparison.once(wordingChanges);
  const byPassage = new Map(worded.map((change) => [change.before?.passage, change]));
  const files = pairsByFile(comparison);
  const [moved, swapped] = [
    new Set(files.flatMap(displaced)),
    new Set(files.flatMap(swappedSteps)),
  ];

  function changeTo(old: Passage, isCut: (pair: Pair) => boolean): Found | undefined {
    const [known, heirs] = [byPassage.get(old), heirsOf(comparison, old)];
    const [now] = heirs;
    if (!now) return known;
    const [markup, context] = [markupChange(old, heirs), contextChange(comparison, { old, now })];
    const signals: Signal[] = [...(known?.signals ?? [])];
    if (context) signals.push("context");
    if (swapped.has(old)) signals.push("order");
    if (isCut({ old, now })) signals.push("cut");
    if (!known && !markup && signals.length === 0 && !moved.has(old)) return undefined;
    const isReworded = known?.fate === "reworded" && !(context && old.row && old.key === now.key);
    return {
      form: old.form,
      kind: kindOf(old),
      fate: markup || isReworded ? "reworded" : "moved",
      signals,
      before: placed(comparison, old),
      after: heirs.map((each) => placed(comparison, each)),
      rename: markup ? undefined : known?.rename,
      isLostGuard: known?.isLostGuard ?? false,
      markup,
      context,
    };
  }

  const passages = allOf(comparison.changed.before);
  // A rewrap moves the cut too, and is still no change.
  if (worded.length + asides.length === 0 && !passages.some((old) => changeTo(old, () => false)))
    return [];
  const [wasCut, isCut] = [cutTest(comparison.was), cutTest(comparison.is)];
  const isNewlyCut = ({ old, now }: Pair): boolean => isCut(now) && !wasCut(old);
  return [
    ...passages.flatMap((old) => changeTo(old, isNewlyCut) ?? []),
    ...worded.filter(({ before }) => !before),
  ];
}

/** Whether one of these places overlaps a span of its file. */
function overlapTest(places: readonly Location[]): (at: Location) => boolean {
  const files = groupBy(places, ({ source }) => source.path);
  const spans = new Map(files.map((each) => [each[0].source.path, merge(each)]));
  return (at) => spansIn(spans.get(at.source.path) ?? [], at).length > 0;
}

/** The paragraphs, cells and list items that have a guard. */
const guardedBlocks = (document: Document): Span[] =>
  merge(
    document
      .once(guardsOf)
      .map(({ block }) => (block.kind === "cell" ? block : (block.container ?? block))),
  );

const hasOnlyGrown = (old: Passage, now: Passage): boolean =>
  now.words.size > old.words.size && without(old.words, now.words).size === 0;

function isNotable(
  { form, fate, signals, before, after, isAside }: Found,
  { is }: SubjectComparison,
  hasPin: (at: Location) => boolean,
): boolean {
  if (signals.includes("order")) return true;
  const old = before?.passage;
  if (form === "heading" && old?.section && contains(old.section.heading, old)) {
    const { document, section } = old;
    const isRenamed = after.some(({ passage }) => passage?.key !== old.key);
    const hasGuard = spansIn(document.once(guardsOf), section).length > 0;
    return (isRenamed || signals.includes("context")) && (hasGuard || hasPin(document.at(section)));
  }
  if (fate === "moved") return false;
  if (!isAside && (form === "code" || form === "frontmatter")) return true;
  return after.some(({ file, at, text, passage }) => {
    // A model reads a comment too, and a tag's name can turn an example round.
    if (passage ? isGuard(passage) : hasGuardWord(text) || /^<[\w-]*example/i.test(text))
      return true;
    const guarded = is?.document(file)?.once(guardedBlocks) ?? [];
    return (!old || hasOnlyGrown(old, passage ?? old)) && spansIn(guarded, at).length > 0;
  });
}

export function passageChanges(comparison: SubjectComparison): PassageChange[] {
  const asides = asideChanges(comparison).map((change) => ({ ...change, isAside: true }));
  const changes = withPlaces(comparison, asides);
  if (changes.length + asides.length === 0) return [];
  const results = comparison.was?.results ?? [];
  const hasPin = overlapTest(results.flatMap(({ matches }) => matches));
  // A required section matches all its text, and holds none of it.
  const isPinned = overlapTest(
    results.flatMap(({ pin, matches }) => (pin.kind === "section" ? [] : matches)),
  );
  return [...changes, ...asides].map((change: Found) => ({
    ...change,
    pinned: change.before !== undefined && isPinned(change.before.at),
    isNotable: isNotable(change, comparison, hasPin),
  }));
}
