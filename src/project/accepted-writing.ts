/** Writes skillpin-accepted.yaml. An entry that stays keeps its node, and so its comments and quoting. */
import { isMap, isSeq, parseDocument, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { Source } from "../text/source.js";
import type { Accepted, AcceptedFile } from "./accepted.js";

const NEW_FILE = `# Findings that skillpin leaves out. \`skillpin accept\` adds to them, and \`--prune\` drops those that are mended.

version: 1
`;

const KEYS = ["file", "rule", "text", "base", "reason"] as const;

const sortKey = ({ file, rule, text }: Accepted): string => `${file}\0${rule}\0${text}`;

const inOrder = (a: Accepted, b: Accepted): number =>
  sortKey(a) < sortKey(b) ? -1 : Number(sortKey(a) > sortKey(b));

function scalarOf(key: string, value: string): Scalar {
  const node = new Scalar(value);
  // Other readers of YAML would take some of these for a number, a date or nothing.
  if (key === "text" || key === "base") node.type = "QUOTE_SINGLE";
  return node;
}

/** The text of `file` with just these entries, sorted, in its own line endings. */
export function acceptedText(file: AcceptedFile, entries: readonly Accepted[]): string {
  const source = new Source(file.path, file.saved ?? NEW_FILE);
  const document = parseDocument<YAMLMap, false>(source.text, { schema: "failsafe" });
  if (!isMap(document.contents)) document.contents = new YAMLMap();
  const written = document.get("accepted", true);
  const list = isSeq(written) ? written : new YAMLSeq();
  const nodes = list.items;
  list.items = entries.toSorted(inOrder).map((entry) => {
    const { index = -1 } = entry;
    const node = nodes[index] ?? new YAMLMap();
    for (const key of KEYS) {
      const value = entry[key];
      if (isMap(node) && value && value !== file.entries[index]?.[key])
        node.set(key, scalarOf(key, value));
    }
    return node;
  });
  list.flow = false;
  document.set("accepted", list);
  const ending = /\r\n?|\n/.exec(source.saved)?.[0] ?? "\n";
  const text = document.toString({ lineWidth: 0 }).replaceAll("\n", ending);
  return source.hasBom ? `\uFEFF${text}` : text;
}
