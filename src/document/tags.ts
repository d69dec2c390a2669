/**
 * CommonMark makes raw HTML of everything from a line such as `<rules>` to the next blank line, but a model reads
 * that text as markdown, and so must a pin. This module rewrites such lines before the parse. Every rewrite keeps
 * the length, and only positions are taken from the tree, so it is harmless inside code.
 */

import { merge, type Span } from "../text/span.js";

const TAG = /<(\/?)([A-Za-z][\w:.-]*)(?:\s[^<>\n]*)?\/?>/g;
const TAG_LINE = /^((?: *>)*)( *)((?:<\/?[A-Za-z][\w:.-]*(?:\s[^<>\n]*)?\/?>[ \t]*)+)$/;
const LEADING_TAG = /^((?:[ \t>]|[-*+] |\d+[.)] )*<\/?)([A-Za-z][\w:.-]*)(?=[\s/>]|$)/;
const LEADING_COMMENT = /^([ \t>]*(?:[-*+] +|\d+[.)] +)?)<!--(.*?)-->(?=.*\S)/;
/** Anchored at the `<`, since a search that starts from each line's start takes several times as long. */
const MAY_OPEN_BLOCK = /<(?<=^(?:[ \t>]|[-*+] |\d+[.)] )*<)(?:\/?[A-Za-z]|!--.*?-->.*\S)/m;
const VERBATIM = /^(?:pre|script|style|textarea)$/i;
const CODE_OR_VERBATIM_TAG = /`[^`]*`|<(\/?)(pre|script|style|textarea)(?![\w:.-])/gi;
const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;

/** The names of the tags that are closed somewhere in the text. An unclosed `<path>` is a placeholder, not markup. */
export function closedTags(text: string): Set<string> {
  if (!text.includes("</")) return new Set();
  return new Set(
    Array.from(text.matchAll(/<\/([A-Za-z][\w:.-]*)\s*>/g), ([, name = ""]) => name.toLowerCase()),
  );
}

export function tagsIn(
  text: string,
): { name: string; closing: boolean; start: number; end: number }[] {
  return Array.from(text.matchAll(TAG), (tag) => ({
    name: (tag[2] ?? "").toLowerCase(),
    closing: tag[1] === "/",
    start: tag.index,
    end: tag.index + tag[0].length,
  }));
}

/**
 * Each closed tag with "example" in its name, from its opening to its closing.
 * @param isText Whether a tag at an offset is only text.
 */
export function findExamples(
  text: string,
  closed: ReadonlySet<string>,
  isText: (at: number) => boolean,
): Span[] {
  const names = [...closed].filter((name) => name.includes("example"));
  if (names.length === 0) return [];
  const open = new Map<string, number[]>(names.map((name) => [name, []]));
  const examples: Span[] = [];
  for (const { name, closing, start, end } of tagsIn(text)) {
    const starts = open.get(name);
    if (!starts || isText(start) || text[start - 1] === "\\" || text[end - 2] === "/") continue;
    if (!closing) starts.push(start);
    const opening = closing ? starts.pop() : undefined;
    if (opening !== undefined) examples.push({ start: opening, end });
  }
  return merge(examples);
}

const indentOf = (line: string): number => line.search(/[^ ]|$/);

export function openTagBlocks(text: string, closed: ReadonlySet<string>): string {
  if (!MAY_OPEN_BLOCK.test(text)) return text;
  const lines = text.split("\n");
  const verbatim = [...closed].some((name) => VERBATIM.test(name))
    ? verbatimOpeners(lines)
    : new Set<number>();
  // Text indented under a tag would be a code block. Each entry takes `shift` spaces off lines indented by `from` or more.
  const indents: { from: number; shift: number }[] = [];
  let justOpenedAt: number | undefined;

  const rewritten = lines.map((line, index) => {
    const separator = index === 0 ? "" : "\n";
    const indent = indentOf(line);
    if (indent === line.length) return separator + line;
    while (indent < (indents.at(-1)?.from ?? 0)) indents.pop();
    if (justOpenedAt !== undefined && indent > justOpenedAt) {
      indents.push({ from: indent, shift: (indents.at(-1)?.shift ?? 0) + indent - justOpenedAt });
    }
    justOpenedAt = undefined;
    const shift = indents.at(-1)?.shift ?? 0;

    const tagLine = line.includes("<") ? TAG_LINE.exec(line) : null;
    const quoteMarks = tagLine?.[1] ?? "";
    const tags = tagLine ? tagsIn(line) : [];
    const isMidSentence =
      tags.length === 1 &&
      !tags[0]?.closing &&
      /[a-z,]$/.test(lines[index - 1] ?? "") &&
      /^[\s>]*[a-z]/.test(lines[index + 1] ?? "");
    if (
      tagLine &&
      !isMidSentence &&
      tags.every(({ name }) => closed.has(name) && !VERBATIM.test(name))
    ) {
      if (!tags.at(-1)?.closing && !quoteMarks && indent - shift < 4) justOpenedAt = indent;
      return separator + quoteMarks.padEnd(line.length);
    }
    const content = line.slice(shift);
    return (
      " ".repeat(shift) +
      separator +
      (line.includes("<") ? keepInline(content, verbatim.has(index)) : content)
    );
  });
  return rewritten.join("");
}

/** The lines that start with a `<pre>` or the like that has its own closing tag, and not one that code shows or a later tag owns. */
function verbatimOpeners(lines: readonly string[]): Set<number> {
  const openers = new Set<number>();
  const waiting = new Map<string, number>();
  let fence: string | undefined;
  lines.forEach((line, index) => {
    const mark = FENCE.exec(line)?.[1];
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (fence || !line.includes("<")) return;
    const leading = (LEADING_TAG.exec(line)?.[1]?.length ?? 0) - 1;
    let inline = 0;
    for (const { 1: slash, 2: written, index: at } of line.matchAll(CODE_OR_VERBATIM_TAG)) {
      const name = written?.toLowerCase();
      if (!name) continue;
      const opener = waiting.get(name);
      if (!slash && at === leading) waiting.set(name, index);
      else if (!slash || inline > 0) inline += slash ? -1 : 1;
      else if (opener !== undefined) openers.add(opener);
    }
  });
  return openers;
}

/** Stops a tag or comment that happens to start a line from starting an HTML block. */
function keepInline(line: string, opensVerbatim: boolean): string {
  if (opensVerbatim) return line;
  return line
    .replace(
      LEADING_COMMENT,
      (_, prefix: string, inner: string) => `${prefix}<x--${"x".repeat(inner.length)}-->`,
    )
    .replace(
      LEADING_TAG,
      (_, prefix: string, name: string) => `${prefix.replace("<", "(")}${name}`,
    );
}
