/** Takes items out of a YAML list. An item's comments go with it, and its anchors pass to their aliases. */
import type { Node, Scalar, YAMLSeq } from "yaml";
import type { Source } from "../text/source.js";
import type { Span } from "../text/span.js";
import type { Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import { handOnAnchors, isShared } from "./anchors.js";
import { linesOfItems, type ItemLines } from "./comments.js";
import { insertion, nodesOf, tightSpan } from "./edit.js";

const deletion = ({ start, end }: Span): Edit => ({ start, end, text: "" });

/** With the line break before them, since the last line of a file may have none after it. */
const wholeLines = (source: Source, first: number, last: number): Span => ({
  start: source.line(first).start - 1,
  end: source.line(last).end,
});

/**
 * Deletes an item that has its lines to itself. A comment above it that opens a paragraph of the
 * list may head that paragraph, as those of `init` do, so it goes only with the last of its items.
 */
function withComments(
  source: Source,
  lines: readonly ItemLines[],
  index: number,
  gone: ReadonlySet<number>,
): Edit {
  const { top, first, last } = lines[index]!;
  const followsDirectly = (each: number): boolean => {
    const [previous, item] = [lines[each - 1], lines[each]];
    return item !== undefined && previous?.last === item.first - 1;
  };
  let next = index + 1;
  while (followsDirectly(next) && gone.has(next)) next++;
  const opensParagraph = lines[index - 1]?.last !== top - 1;
  if (top === first || !opensParagraph || !followsDirectly(next))
    return deletion(wholeLines(source, top, last));
  // It may also have been about this item alone, so a blank line parts it from the next.
  return { ...wholeLines(source, first, last), text: "\n" };
}

function commaAfter(source: Source, item: Node): number | undefined {
  const comma = /(?:\s|#.*\n)*,/y;
  comma.lastIndex = tightSpan(source, item).end;
  return comma.test(source.text) ? comma.lastIndex - 1 : undefined;
}

/** Takes in the item's comma. Undefined for an item that has its lines to itself. */
function amongOthers(source: Source, item: Node): Span | undefined {
  const { start: valueStart, end: itemEnd } = tightSpan(source, item);
  const lead = source.text.slice(source.lineAt(valueStart).start, valueStart);
  const before = item.anchor ? lead.replace(/&\S+\s*$/, "") : lead;
  const start = valueStart - (lead.length - before.length);
  const end = (commaAfter(source, item) ?? itemEnd - 1) + 1;
  const after = source.text.slice(end, source.lineAt(end).end);
  const endsLine = /^\s*(?:#|$)/.test(after);
  if (before.trim() === "" && endsLine && end <= source.lineAt(itemEnd).end) return undefined;
  const gap = end > itemEnd ? (/^ +(?=[^#\s])/.exec(after)?.[0].length ?? 0) : 0;
  return { start, end: end + gap };
}

/** JSON allows no comma after the last item, so the item that becomes the last may lose its own. */
function strandedComma(source: Source, last: Node | undefined, lastKept: Node | undefined): Span[] {
  if (!last || !lastKept || commaAfter(source, last) !== undefined) return [];
  const start = commaAfter(source, lastKept);
  if (start === undefined) return [];
  const rest = source.text.slice(start + 1, source.lineAt(start).end);
  return [{ start, end: start + 1 + (/^ +(?=[^#\s])/.exec(rest)?.[0].length ?? 0) }];
}

/** A list that loses all its items becomes `[]`. `key` is the list's own. */
export function removeItems(
  source: Source,
  key: Scalar,
  list: YAMLSeq,
  indexes: ReadonlySet<number>,
): Edit[] {
  // The caller finds, on reading back, that nothing was removed.
  if (isShared(source, list)) return [];
  const items = nodesOf(list);
  const lines = linesOfItems(source, list);
  const deletions = items.flatMap((item, index) => {
    if (!indexes.has(index)) return [];
    const span = list.flow ? amongOthers(source, item) : undefined;
    return span ? deletion(span) : withComments(source, lines, index, indexes);
  });
  const edits = [...deletions, ...handOnAnchors(source, deletions)];
  const lastKept = items.findLast((_, index) => !indexes.has(index));
  if (list.flow) return [...strandedComma(source, items.at(-1), lastKept).map(deletion), ...edits];
  if (lastKept) return edits;
  const { end } = spanOfNode(key);
  const colon = /^[^:]*:(?: +&\S+)?/.exec(source.text.slice(end))?.[0] ?? "";
  return [insertion(end + colon.length, " []"), ...edits];
}
