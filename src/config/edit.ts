/** Edits to a YAML file's text. Everything that an edit does not name stays byte for byte, which a reprint cannot promise. */
import {
  isMap,
  isScalar,
  isSeq,
  stringify,
  type Node,
  type Pair,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Source } from "../text/source.js";
import type { Span } from "../text/span.js";
import { View, type Edit } from "../text/view.js";
import { spanOfNode } from "../text/yaml.js";
import { singleQuoted } from "./scalars.js";

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** The saved text with the edits made, in the file's own line endings. Edits at one place keep their order. */
export function applyEdits(source: Source, edits: readonly Edit[]): string {
  const ending = /\r\n?|\n/.exec(source.saved)?.[0] ?? "\n";
  const saved = edits.map(({ start, end, text = "" }) => ({
    start: source.savedOffset(start),
    end: source.savedOffset(end),
    text: text.replaceAll("\n", ending),
  }));
  return new View(source.saved, saved).text;
}

/** One line, in the style of `like` where that can hold the text. */
export function scalar(text: string, inFlow = false, like?: Scalar["type"]): string {
  if (like === "QUOTE_DOUBLE" || /[\0-\x1f\x7f-\x9f\ufeff]/.test(text))
    return JSON.stringify(text).replaceAll("\ufeff", "\\ufeff");
  const isPlain =
    // Left bare, curly quotes look like a slip.
    !/^[“”‘]/.test(text) &&
    stringify(text, { lineWidth: 0 }) === `${text}\n` &&
    !(inFlow && /[,[\]{}]/.test(text));
  return isPlain && like !== "QUOTE_SINGLE" ? text : singleQuoted(text);
}

/** A key of a parsed map, and its value. */
export type Field = Pair<Scalar, Node | null>;

/** The parser puts only nodes in a collection, which its types do not say. */
export const nodesOf = (list: YAMLSeq): Node[] => list.items as Node[];
export const pairsOf = (map: YAMLMap): Field[] => map.items as Field[];

/** The nodes with which a collection's last item starts and ends. */
function lastItemOf(collection: YAMLMap | YAMLSeq): { first: Node; last: Node } | undefined {
  if (isSeq(collection)) {
    const node = nodesOf(collection).at(-1);
    return node && { first: node, last: node };
  }
  const pair = pairsOf(collection).at(-1);
  return pair && { first: pair.key, last: pair.value ?? pair.key };
}

export const pairOf = (map: YAMLMap, key: string): Field | undefined =>
  pairsOf(map).find((pair) => isScalar(pair.key) && pair.key.value === key);

export const columnOf = (source: Source, offset: number): number =>
  source.position(offset).column - 1;

/** A node's text, without the comments and blank lines that its range may take in. */
export function tightSpan(source: Source, node: Node): Span {
  const { start } = spanOfNode(node);
  let last = node;
  while ((isMap(last) || isSeq(last)) && !last.flow) {
    const item = lastItemOf(last);
    if (!item) break;
    last = item.last;
  }
  return {
    start,
    end: start + source.slice({ start, end: spanOfNode(last).end }).trimEnd().length,
  };
}

const endOfLine = (source: Source, node: Node): number =>
  source.lineAt(tightSpan(source, node).end).end;

/** Adds items to a `[ ]` or `{ }` collection, on lines of their own if its items are. */
export function addToFlow(
  source: Source,
  collection: YAMLMap | YAMLSeq,
  items: readonly string[],
): Edit {
  const item = lastItemOf(collection);
  if (!item) return insertion(spanOfNode(collection).start + 1, items.join(", "));
  const { start } = spanOfNode(item.first);
  const lead = source.text.slice(source.lineAt(start).start, start);
  const isAlone = lead.trim() === "";
  const separator = isAlone ? `,\n${lead}` : ", ";
  const { end } = tightSpan(source, item.last);
  // The comments between the last item and the bracket are about that item, so the new ones go under them.
  const [rest, comma, comments] = /^([ \t]*,)?((?:\s*#.*)+)/.exec(source.text.slice(end)) ?? [];
  if (rest === undefined) return insertion(end, items.map((each) => separator + each).join(""));
  const indent = isAlone ? lead : " ".repeat(lead.length);
  const gap = comments?.includes("\n") ? "\n" : "";
  const added = `${gap}\n${indent}${items.join(separator)}${comma ? "," : ""}`;
  return { start: end, end: end + rest.length, text: `${comma ?? ","}${comments}${added}` };
}

/** Those between a list's items. A `#` inside an item is text. */
function commentsIn(source: Source, list: YAMLSeq): string[] {
  const items = nodesOf(list).map((item) => ({ ...tightSpan(source, item), text: "-" }));
  return new View(source.text, items, tightSpan(source, list)).text.match(/#.*/g) ?? [];
}

export function replaceScalar(source: Source, node: Node, text: string, inFlow: boolean): Edit {
  const span = tightSpan(source, node);
  if (isSeq(node) && node.flow) {
    const comments = commentsIn(source, node);
    const indent = `\n${" ".repeat(columnOf(source, span.start) + 1)}`;
    if (comments.length > 0)
      return { ...span, text: `[ ${[...comments, scalar(text, true)].join(indent)} ]` };
  }
  if (!isScalar(node) || !node.type?.startsWith("BLOCK"))
    return { ...span, text: scalar(text, inFlow, isScalar(node) ? node.type : undefined) };
  const header = source.lineAt(span.start).end;
  const start = header + source.text.slice(header, span.end).search(/\S/);
  // A folded block would join the lines, and no block keeps a first line's indentation.
  if (/^\s/.test(text) || (node.type === "BLOCK_FOLDED" && text.includes("\n")))
    return { ...span, text: scalar(text) };
  const indent = " ".repeat(columnOf(source, start));
  return { start, end: span.end, text: text.replace(/\n(?=.)/g, `\n${indent}`) };
}

/** Leaves one item in a block list, and all its comments. */
function replaceItems(source: Source, list: YAMLSeq, text: string): Edit {
  const span = tightSpan(source, list);
  const indent = `\n${" ".repeat(columnOf(source, span.start))}`;
  return { ...span, text: [...commentsIn(source, list), `- ${scalar(text)}`].join(indent) };
}

function removePair(source: Source, map: YAMLMap, pair: Field): Edit {
  const index = map.items.indexOf(pair);
  const start = spanOfNode(pair.key).start;
  const { end } = tightSpan(source, pair.value ?? pair.key);
  const line = source.lineAt(start);
  const previous = pairsOf(map)[index - 1];
  if (map.flow && previous && index === map.items.length - 1) {
    const afterPrevious = tightSpan(source, previous.value ?? previous.key).end;
    const hasComment = source.text.slice(afterPrevious, start).includes("#");
    return { start: hasComment ? start : afterPrevious, end, text: "" };
  }
  if (map.flow)
    return {
      start,
      end: end + (/^\s*,[ \t]*/.exec(source.text.slice(end, end + 200))?.[0].length ?? 0),
      text: "",
    };
  const isAlone = index > 0 && source.text.slice(end, source.lineAt(end).end).trim() === "";
  return isAlone
    ? { start: line.start - 1, end: source.lineAt(end).end, text: "" }
    : { start, end, text: "" };
}

/** Sets or, for undefined, removes keys of a list's entry. A bare value becomes a map with the key `main`. */
export function setKeys(
  source: Source,
  entry: Node,
  main: string,
  values: Readonly<Record<string, string | undefined>>,
  inFlow: boolean,
): Edit[] {
  const indent = " ".repeat(columnOf(source, spanOfNode(entry).start));
  const isFlow = isMap(entry) ? entry.flow === true : inFlow;
  const isJson = isMap(entry) && pairsOf(entry)[0]?.key.type === "QUOTE_DOUBLE";
  const edits: Edit[] = [];
  const added: string[] = [];
  for (const [key, value] of Object.entries(values)) {
    const pair = isMap(entry) ? pairOf(entry, key) : undefined;
    const node = pair ? pair.value : key === main && !isMap(entry) ? entry : undefined;
    if (value === undefined) {
      if (pair && isMap(entry)) edits.push(removePair(source, entry, pair));
    } else if (node && isSeq(node) && !node.flow) edits.push(replaceItems(source, node, value));
    else if (node) edits.push(replaceScalar(source, node, value, isFlow));
    else
      added.push(
        isJson ? `"${key}": ${JSON.stringify(value)}` : `${key}: ${scalar(value, isFlow)}`,
      );
  }
  if (added.length === 0) return edits;
  const below = insertion(
    endOfLine(source, entry),
    added.map((line) => `\n${indent}${line}`).join(""),
  );
  if (isMap(entry)) return [...edits, entry.flow ? addToFlow(source, entry, added) : below];

  const span = tightSpan(source, entry);
  const written = new View(source.text, edits, span).text;
  if (isSeq(entry) && !entry.flow)
    return [
      { ...span, text: `${main}:${`\n${indent}${written}`.replace(/\n(?=.)/g, "\n  ")}` },
      below,
    ];
  if (inFlow) return [{ ...span, text: `{ ${[`${main}: ${written}`, ...added].join(", ")} }` }];
  // The later lines of a value must now be indented past its key.
  return [{ ...span, text: `${main}: ${written.replace(/\n(?=.)/g, `\n${indent}  `)}` }, below];
}
