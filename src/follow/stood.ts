/** Where a passage of the base would stand in its file now, going by the neighbours that are left. */
import { renamedFile } from "../compare/renamed.js";
import type { Document } from "../document/document.js";
import { passagesIn, passagesOf, type Passage } from "../passages/passages.js";
import { withLeadIns } from "../prose/sentence.js";
import { contains } from "../text/span.js";
import { passagesAt, type Place } from "./places.js";
import type { Trail } from "./trail.js";

export interface Gap extends Place {
  /** What to write over `span` to bring the passage back. Undefined in a table row that has lost a cell. */
  readonly text?: string;
}

const lineOf = (document: Document, offset: number): number => document.position(offset).line;
const textOn = (document: Document, line: number): string => document.slice(document.line(line));
const isBlank = (document: Document, line: number): boolean => !textOn(document, line).trim();

const SPACE = /^\s[\s>]*$/;

/** What parted two sentences of a block, which may be a line break. */
function spaceBetween({ document, end }: Passage, { start }: Passage): string {
  const text = document.slice({ start: end, end: start });
  return SPACE.test(text) ? text : " ";
}

/** The lines of some passages, with a list's or a quote's marker and none of the block's other sentences. */
function linesOf(first: Passage, last: Passage): string {
  const { document, block } = first;
  const [start, end] = [document.lineAt(block.start).start, document.lineAt(last.block.end).end];
  if (block.kind === "cell" || block.kind === "heading") return document.slice({ start, end });
  return (
    document.slice({ start, end: Math.min(block.start, first.start) }) +
    document.slice({ start: first.start, end: last.end }) +
    document.slice({ start: Math.max(last.block.end, last.end), end })
  );
}

/** @param above The last line of the nearest block above that is left, in the base and now. */
function gapOfBlock(
  [first, last]: readonly [Passage, Passage],
  document: Document,
  above: readonly [was: number, now: number],
): Pick<Gap, "span" | "text"> {
  const old = first.document;
  const [top, bottom] = [lineOf(old, first.block.start), lineOf(old, last.block.end)];
  let line = above[1] + 1;
  // Blank lines, comments and the rule under a table's head are no passages, and may still be there.
  for (let between = above[0] + 1; between < top; between++)
    if (textOn(old, between) === textOn(document, line)) line++;
  const { start } = document.line(line);
  const before = document.text.slice(Math.max(0, start - 2), start);
  const wanted = isBlank(old, top - 1) ? 2 : 1;
  const present = before.length - before.replace(/\n+$/, "").length;
  const opening = start === 0 ? "" : "\n".repeat(Math.max(0, wanted - present));
  const closing = isBlank(old, bottom + 1) && !isBlank(document, line) ? "\n\n" : "\n";
  return { span: { start, end: start }, text: opening + linesOf(first, last) + closing };
}

/** Whether a passage is nested under another, or introduced by it. */
const isUnder = (passage: Passage, above: Passage): boolean =>
  contains(above.block.container ?? above.block, passage) || withLeadIns(passage).includes(above);

/** The last passage before `next` that is under this one, or else itself. */
function lastUnder(passage: Passage, next: Passage | undefined): Passage {
  const { document, start } = passage;
  const following = passagesIn(document, { start, end: next?.start ?? document.text.length });
  return following.findLast((each) => isUnder(each, passage)) ?? passage;
}

/** Undefined when its file is gone, or it went to another. */
export function gapOf(trail: Trail, origin: Place): Gap | undefined {
  const { comparison, subject } = trail;
  const whole = passagesAt(origin);
  // Where part of a section is left, to write all of it back would double that part.
  const isPartlyLeft = trail.successorsOf(origin).length > 0;
  const own = isPartlyLeft ? whole.filter(({ block }) => block === whole[0]?.block) : whole;
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return undefined;
  const file = renamedFile(comparison, comparison.fileOf(first));
  const document = file === undefined ? undefined : subject.document(file);
  if (file === undefined || !document) return undefined;
  const span = { start: first.start, end: last.end };
  const words = origin.document.slice(span);
  const [successor] = trail.successorsOf({ ...origin, span });
  if (successor) return successor.file === file ? { ...successor, text: words } : undefined;

  const nowOf = (old: Passage): Passage[] =>
    comparison.successorsOf(old).filter((now) => now.document === document);
  const all = passagesOf(origin.document);
  const previous = all.findLast((old) => old.end <= first.start && nowOf(old).length > 0);
  const next = all.find((old) => old.start >= last.end && nowOf(old).length > 0);
  const [before, after] = [previous && nowOf(previous).at(-1), next && nowOf(next)[0]];
  const at = (start: number, text?: string): Gap => ({
    file,
    document,
    span: { start, end: start },
    text,
  });
  const opening = previous?.block === first.block && spaceBetween(previous, first);
  const closing = next?.block === last.block && spaceBetween(last, next);
  if (before && after && opening && closing && before.end <= after.start) {
    const between = { start: before.end, end: after.start };
    if (SPACE.test(document.slice(between)))
      return { file, document, span: between, text: opening + words + closing };
  }
  if (before && opening) return at(before.end, opening + words);
  if (after && closing) return at(after.start, words + closing);
  const line = origin.document.lineAt(first.start);
  if (before && previous && previous.end > line.start) return at(before.end);
  if (after && next && next.start < line.end) return at(after.start);
  if (!previous || !before)
    return { file, document, ...gapOfBlock([first, last], document, [0, 0]) };
  const neighbour = isUnder(first, previous) ? before : lastUnder(before, after);
  const above = [
    lineOf(origin.document, previous.block.end),
    lineOf(document, neighbour.block.end),
  ] as const;
  return { file, document, ...gapOfBlock([first, last], document, above) };
}
