/** Whether a passage stands where it stood: under the same heading, row and column, and in the same order. */
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import type { SubjectComparison } from "../follow/comparison.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import { labelNumberOf } from "../prose/numbering.js";
import { groupBy } from "../text/groups.js";
import { floorIndex } from "../text/span.js";

/** A passage of the base, and the first of those that it became. */
export interface Pair {
  readonly old: Passage;
  readonly now: Passage;
}

function titleOf({ sections }: Document): Section | undefined {
  const [first, ...rest] = sections;
  return first?.depth === 1 && rest.every(({ depth }) => depth > 1) ? first : undefined;
}

function headingAbove({ document, section, start }: Passage): Passage | undefined {
  const above = section && start < section.heading.end ? section.parent : section;
  return above && passagesIn(document, above.heading)[0];
}

/** The file's title is no section. */
const isSection = (heading: Passage | undefined): heading is Passage =>
  heading !== undefined && heading.section !== heading.document.once(titleOf);

function keepsHeading(comparison: SubjectComparison, { old, now }: Pair): boolean {
  const [was, is] = [headingAbove(old), headingAbove(now)];
  if (was && is && comparison.successorsOf(was).includes(is)) return true;
  if (was && is && was.key === is.key) return keepsHeading(comparison, { old: was, now: is });
  // A section that went whole to the top of another file is still what it was.
  const isHoisted = now.form === "heading" && comparison.fileOf(old) !== comparison.fileOf(now);
  return !isSection(is) && (isHoisted || !isSection(was));
}

const textOf = (cell: readonly Passage[] = []): string => cell.map(({ text }) => text).join(" ");

/** The heading, row and column that it left and those that it came to, if any differs. */
export function contextChange(
  comparison: SubjectComparison,
  { old, now }: Pair,
): { before: string; after: string } | undefined {
  const keeps = (part: "row" | "column" | "leadIn"): boolean => {
    const [was, is] = [[old[part] ?? []].flat(), [now[part] ?? []].flat()];
    const heirs = was.flatMap((each) => comparison.successorsOf(each));
    return was[0]?.key === is[0]?.key || is.some((each) => heirs.includes(each));
  };
  // A sentence's lead-in is part of its wording.
  const keepsAll = keeps("row") && keeps("column") && (old.form !== "code" || keeps("leadIn"));
  if (keepsAll && keepsHeading(comparison, { old, now })) return undefined;
  const describe = (passage: Passage): string => {
    const parts = [textOf(passage.row), textOf(passage.column)];
    for (let above = headingAbove(passage); isSection(above); above = headingAbove(above))
      parts.unshift(above.text);
    return parts.filter(Boolean).join(" > ");
  };
  return { before: describe(old), after: describe(now) };
}

/** The fewest passages of one file that must have moved: all but the longest run that kept its order. */
export function displaced(pairs: readonly Pair[]): Passage[] {
  const ends: number[] = [];
  const runLengths = pairs.map(({ now }) => {
    const length = floorIndex(ends, now.start) + 1;
    ends[length] = now.start;
    return length + 1;
  });
  let wanted = ends.length;
  const moved: Passage[] = [];
  for (const [index, { old }] of [...pairs.entries()].reverse()) {
    if (runLengths[index] === wanted) wanted--;
    else moved.push(old);
  }
  return moved;
}

const STEP_LABEL = /^\W*(?:(?:step|phase|stage) \d|\d+[.):] )/i;

/** Equal for the steps of one sequence. Undefined for a passage that opens no numbered step. */
function sequenceOf(passage: Passage): string | undefined {
  const { document, block, first, form, text } = passage;
  const { container, listIntro } = block;
  const opening = container && document.slice({ start: container.start, end: block.start });
  const isItem = /^\d+[.)]\s+(?:\[.\]\s+)?$/.test(opening ?? "");
  const isLabelled = form !== "code" && (STEP_LABEL.test(text) || labelNumberOf(text));
  if (!first || !(isItem || isLabelled)) return undefined;
  return [form, headingAbove(passage)?.start, listIntro?.start].join();
}

/** Negative if the first has the lower number in its label, and 0 unless both have one. */
function byLabel(first: Passage, second: Passage): number {
  const [a, b] = [labelNumberOf(first.prose), labelNumberOf(second.prose)];
  return a && b ? a.localeCompare(b, "en", { numeric: true }) : 0;
}

/** Each two neighbouring steps of one file that now come the other way round, by place or by number. */
export function swappedSteps(pairs: readonly Pair[]): Passage[] {
  const steps = pairs.filter(({ old, now }) => sequenceOf(old) && sequenceOf(now));
  return groupBy(steps, ({ old, now }) => `${sequenceOf(old)} ${sequenceOf(now)}`).flatMap((all) =>
    all.flatMap(({ old, now }, index) => {
      const next = all[index + 1];
      if (!next) return [];
      const isRenumbered = byLabel(old, next.old) * byLabel(now, next.now) < 0;
      return isRenumbered || next.now.start < now.start ? [old, next.old] : [];
    }),
  );
}
