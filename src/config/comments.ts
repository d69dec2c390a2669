/** Which comment lines belong to an item of a list. */
import type { Node, YAMLSeq } from "yaml";
import type { Source } from "../text/source.js";
import { spanOfNode } from "../text/yaml.js";
import { columnOf, nodesOf, tightSpan } from "./edit.js";

/** Line numbers. */
export interface ItemLines {
  /** The first of the comments directly above the item, or else `first`. */
  readonly top: number;
  readonly first: number;
  /** The item's last line, or that of the comments which are indented under it. */
  readonly last: number;
}

export const textOfLine = (source: Source, line: number): string => source.slice(source.line(line));

const isComment = (source: Source, line: number): boolean => /^\s*#/.test(textOfLine(source, line));

/** The last of the comments under `line` that are indented past `column`, or else `line`. */
export function lastIndentedComment(source: Source, line: number, column: number): number {
  let last = line;
  for (let next = line + 1; next <= source.lineStarts.length; next++) {
    const indent = textOfLine(source, next).search(/\S/);
    if (indent < 0) continue;
    if (indent <= column || !isComment(source, next)) break;
    last = next;
  }
  return last;
}

function firstLineOf(source: Source, list: YAMLSeq, item: Node): number {
  let { line } = source.position(spanOfNode(item).start);
  if (list.flow) return line;
  const dash = `${" ".repeat(columnOf(source, spanOfNode(list).start))}-`;
  // The dash may be on a line of its own.
  while (line > 1 && !textOfLine(source, line).startsWith(dash)) line--;
  return line;
}

/** For each item. It means something only for an item that has its lines to itself. */
export function linesOfItems(source: Source, list: YAMLSeq): ItemLines[] {
  let above = 0;
  return nodesOf(list).map((item) => {
    const first = firstLineOf(source, list, item);
    let top = first;
    while (top - 1 > above && isComment(source, top - 1)) top--;
    const { line } = source.position(tightSpan(source, item).end);
    above = lastIndentedComment(source, line, textOfLine(source, first).search(/\S/));
    return { top, first, last: above };
  });
}
