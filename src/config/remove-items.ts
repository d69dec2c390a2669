/** Takes items out of a YAML list. A comment goes only if it is on one of the item's own lines. */
import type { Node, Scalar, YAMLSeq } from "yaml";
import type { Source } from "../text/source.js";
import type { Span } from "../text/span.js";
import type { Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import { columnOf, insertion, nodesOf, tightSpan } from "./edit.js";

const deletion = ({ start, end }: Span): Edit => ({ start, end, text: "" });

/** With the line break before them, since the last line of a file may have none after it. */
const wholeLines = (source: Source, { start, end }: Span): Span => ({
  start: source.lineAt(start).start - 1,
  end: source.lineAt(end).end,
});

function blockItem(source: Source, list: YAMLSeq, item: Node): Span {
  const column = columnOf(source, spanOfNode(list).start);
  const { start, end } = tightSpan(source, item);
  // The dash may be on a line of its own.
  let line = source.lineAt(start);
  while (line.start > 0 && !/^ *-$/.test(source.slice(line).slice(0, column + 1)))
    line = source.lineAt(line.start - 1);
  return wholeLines(source, { start: line.start, end });
}

function commaAfter(source: Source, item: Node): number | undefined {
  const comma = /(?:\s|#.*\n)*,/y;
  comma.lastIndex = tightSpan(source, item).end;
  return comma.test(source.text) ? comma.lastIndex - 1 : undefined;
}

/** Takes in the item's comma. */
function flowItem(source: Source, item: Node): Span {
  const { start, end: itemEnd } = tightSpan(source, item);
  const end = (commaAfter(source, item) ?? itemEnd - 1) + 1;
  const before = source.text.slice(source.lineAt(start).start, start);
  const after = source.text.slice(end, source.lineAt(end).end);
  if (before.trim() === "" && /^\s*(?:#|$)/.test(after)) return wholeLines(source, { start, end });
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
  const items = nodesOf(list);
  const gone = items.filter((_, index) => indexes.has(index));
  const lastKept = items.findLast((_, index) => !indexes.has(index));
  if (list.flow) {
    const spans = gone.map((item) => flowItem(source, item));
    return [...strandedComma(source, items.at(-1), lastKept), ...spans].map(deletion);
  }
  const colon = source.text.indexOf(":", spanOfNode(key).end);
  return [
    ...(lastKept ? [] : [insertion(colon + 1, " []")]),
    ...gone.map((item) => deletion(blockItem(source, list, item))),
  ];
}
