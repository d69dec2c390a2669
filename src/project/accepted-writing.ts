/** Writes skillpin-accepted.yaml, by edits. An entry that stays keeps its place, its comments and its every byte. */
import { isMap, isSeq, type Scalar, type YAMLSeq } from "yaml";
import { addToFile, insertItems } from "../config/add.js";
import { applyEdits, columnOf, insertion, pairOf, scalar } from "../config/edit.js";
import { removeItems } from "../config/remove-items.js";
import { groupBy } from "../text/groups.js";
import { Source } from "../text/source.js";
import type { Edit } from "../text/view.js";
import { parseYaml, spanOfNode } from "../text/yaml.js";
import type { Accepted, AcceptedFile } from "./accepted.js";

const NEW_FILE = `# Findings that skillpin leaves out. \`skillpin accept\` adds to them, and \`--prune\` drops those that are mended.

version: 1
accepted:
`;

const KEYS = ["file", "rule", "text", "reason"] as const;

const sortKey = ({ file, rule, text }: Accepted): string => `${file}\0${rule}\0${text}`;

const inOrder = (a: Accepted, b: Accepted): number =>
  sortKey(a) < sortKey(b) ? -1 : Number(sortKey(a) > sortKey(b));

const pairsOf = (entry: Accepted): [string, string][] =>
  KEYS.flatMap((key) => (entry[key] ? [[key, entry[key]]] : []));

function linesOf(entry: Accepted): string[] {
  return pairsOf(entry).map(([key, value], index) => {
    // Other readers of YAML would take some of these for a number, a date or nothing.
    const style = key === "text" ? "QUOTE_SINGLE" : undefined;
    return `${index === 0 ? "-" : " "} ${key}: ${scalar(value, false, style)}`;
  });
}

function parse(source: Source): { root: unknown; key?: Scalar; list?: YAMLSeq } {
  const { root } = parseYaml(source.text, "failsafe");
  const pair = isMap(root) ? pairOf(root, "accepted") : undefined;
  return { root, key: pair?.key, list: isSeq(pair?.value) ? pair.value : undefined };
}

/** Starts a list under `key`, in place of the `[]` or the nothing that it has. */
function startList(source: Source, key: Scalar, entries: readonly Accepted[]): Edit[] {
  const { start, end } = spanOfNode(key);
  const line = source.lineAt(start);
  const rest = source.slice({ start: end, end: line.end });
  const indent = " ".repeat(columnOf(source, start) + 2);
  const lines = entries.flatMap(linesOf).map((each) => `\n${indent}${each}`);
  return [
    { start: end, end: line.end, text: rest.replace(/^(\s*:) +(?:\[ *\]|~|null)/, "$1") },
    insertion(line.end, lines.join("")),
  ];
}

/** Each goes to its sorted place, so that two branches seldom add to the same lines. */
function additions(source: Source, kept: readonly Accepted[], fresh: readonly Accepted[]): Edit[] {
  const { root, key, list } = parse(source);
  if (list && !list.flow) {
    const keys = kept.map(sortKey);
    const placeOf = (entry: Accepted): number => {
      const own = sortKey(entry);
      return keys.findLastIndex((each) => each <= own) + 1;
    };
    const groups = groupBy(fresh, placeOf);
    const places = new Map(groups.map((group) => [placeOf(group[0]), group.flatMap(linesOf)]));
    return insertItems(source, list, places);
  }
  if (key && isMap(root) && !root.flow) {
    const line = source.lineAt(spanOfNode(key).start);
    const isBlank = !list || (kept.length === 0 && spanOfNode(list).end <= line.end);
    if (isBlank) return startList(source, key, fresh);
  }
  const accepted = fresh.map((entry) => Object.fromEntries(pairsOf(entry)));
  return addToFile(source, root, { accepted });
}

function removals(source: Source, gone: ReadonlySet<number>): Edit[] {
  const { key, list } = parse(source);
  return key && list ? removeItems(source, key, list, gone) : [];
}

/** The text of `file` with just these entries. Those that it has already are known by their `index`. */
export function acceptedText(file: AcceptedFile, entries: readonly Accepted[]): string {
  const kept = entries.filter(({ index }) => index !== undefined);
  const fresh = entries.filter(({ index }) => index === undefined).sort(inOrder);
  const gone = new Set(file.entries.keys());
  for (const { index = -1 } of kept) gone.delete(index);
  let source = new Source(file.path, file.saved ?? NEW_FILE);
  if (gone.size > 0) source = new Source(file.path, applyEdits(source, removals(source, gone)));
  return fresh.length > 0 ? applyEdits(source, additions(source, kept, fresh)) : source.saved;
}
