/** A half-open range of UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export const contains = (outer: Span, inner: Span): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

export const byStart = (a: Span, b: Span): number => a.start - b.start || b.end - a.end;

/** The list itself when it is in order already, which is much quicker to check than to sort. */
export function inOrder<T extends Span>(spans: readonly T[]): readonly T[] {
  let previous: Span | undefined;
  for (const span of spans) {
    if (previous && byStart(previous, span) > 0) return spans.toSorted(byStart);
    previous = span;
  }
  return spans;
}

export const spanOfMatch = (match: RegExpExecArray, base = 0): Span => ({
  start: base + match.index,
  end: base + match.index + match[0].length,
});

/** The index of the last of the ascending `values` that is at most `value`, or -1. */
export function floorIndex(values: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >> 1;
    if (values[middle]! <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** How many of the sorted `spans` have their start, or their end, at or before `offset`. */
function countUpTo(spans: readonly Span[], edge: keyof Span, offset: number): number {
  let low = 0;
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((edge === "start" ? spans[middle]!.start : spans[middle]!.end) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last of the sorted `spans` that starts at or before `offset`. */
export function lastStarting<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const count = countUpTo(spans, "start", offset);
  return count === 0 ? undefined : spans[count - 1];
}

/** The first of the sorted, disjoint `spans` that ends after `offset`. */
export function firstEnding<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  return spans[countUpTo(spans, "end", offset)];
}

/** The one of the sorted, disjoint `spans` that holds `offset`. */
export function spanAt<T extends Span>(spans: readonly T[], offset: number): T | undefined {
  const span = lastStarting(spans, offset);
  return span && offset < span.end ? span : undefined;
}

/** Those of the sorted, disjoint `spans` that overlap `range`. */
export function spansIn<T extends Span>(spans: readonly T[], range: Span): T[] {
  return spans.slice(
    countUpTo(spans, "end", range.start),
    countUpTo(spans, "start", range.end - 1),
  );
}

/** Sorts, and joins spans that overlap. Spans that only touch stay apart. */
export function merge(spans: readonly Span[]): Span[] {
  if (spans.length === 0) return [];
  const merged: { start: number; end: number }[] = [];
  let last: (typeof merged)[number] | undefined;
  for (const { start, end } of inOrder(spans)) {
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else merged.push((last = { start, end }));
  }
  return merged;
}

/** Both lists are sorted and disjoint. */
export function intersect(a: readonly Span[], b: readonly Span[]): Span[] {
  return a.flatMap((one) =>
    spansIn(b, one).map((other) => ({
      start: Math.max(one.start, other.start),
      end: Math.min(one.end, other.end),
    })),
  );
}

/** What is left of `range` without the sorted, disjoint `holes`. */
export function subtract(range: Span, holes: readonly Span[]): Span[] {
  const left: Span[] = [];
  let start = range.start;
  for (const hole of spansIn(holes, range)) {
    if (hole.start > start) left.push({ start, end: hole.start });
    start = hole.end;
  }
  if (start < range.end) left.push({ start, end: range.end });
  return left;
}
