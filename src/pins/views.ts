/** Which views of a document a phrase or pattern is looked for in. Each is built only when the ones before it are used up. */
import type { Document, ViewOptions } from "../document/document.js";
import { descriptionOf } from "../document/prose-values.js";
import { spansIn, type Span } from "../text/span.js";
import { View } from "../text/view.js";
import type { Haystack } from "./match.js";
import type { Needle } from "./needle.js";
import { quotedMarks, type QuotedMarks } from "./quoted-marks.js";

/** A wrapped line, a mark or an escape, which make a YAML value read otherwise than it is written. */
const READS_DIFFERENTLY = /\n[ \t]|[*`\\]|''/;

/**
 * @param written The needle's pattern, or one of its phrases.
 * @param hidden Whether comments and struck text are searched too.
 */
export function* viewsFor(
  written: string,
  needle: Needle,
  { document, spans, description }: Haystack,
  hidden: boolean,
): Generator<View> {
  if (description) return yield* descriptionViews(needle, document);
  if (needle.raw) return yield new View(document.text, []);
  yield* fileViews(written, needle, document, hidden);
  const yaml = document.frontmatter?.yaml;
  if (yaml && spansIn(spans, yaml).length > 0 && READS_DIFFERENTLY.test(document.slice(yaml)))
    yield* descriptionViews(needle, document);
}

function* descriptionViews(needle: Needle, document: Document): Generator<View> {
  const description = descriptionOf(document);
  if (!description) return;
  const quoted = quotedMarks(needle);
  if (!quoted?.exclusive) yield* description.views;
  if (quoted) yield* quoted.viewsOf({ ...description, text: document.text });
}

/** `[//]: #` or `[comment]: <>` */
const LINK_COMMENT = /\]: *(?:#(?!\w)|<>)/;
/** `](a.md "Title` or `]: a.md "Title` */
const LINK_TITLE = /\](?:\(|: *)\S+\s+["'(]/;

/** Words that spell out a kind of hidden text are looking for it, so it stays in their view. */
export function visibleTo(written: string): ViewOptions {
  const unescaped = written.replace(/\\s[*+]?/g, " ").replaceAll("\\", "");
  const title = LINK_TITLE.test(unescaped) ? "link-title" : undefined;
  return {
    // `(?<!--` is a lookbehind.
    comments: !/(?<!\(\?)<!--/.test(written),
    struck: !written.includes("~~"),
    keeps: LINK_COMMENT.test(unescaped) ? "link-comment" : title,
  };
}

function* fileViews(
  written: string,
  needle: Needle,
  document: Document,
  hidden: boolean,
): Generator<View> {
  const visible = visibleTo(written);
  const readings = hidden && document.hidden.length > 0 ? [{}, visible] : [visible];
  const seesStruck = hidden && document.struck.length > 0;
  const quoted = quotedMarks(needle);
  if (quoted?.exclusive) {
    const tildes = seesStruck && !written.includes("~");
    for (const options of tildes ? [{ tildes }, visible] : readings)
      yield* quotedViews(quoted, needle, document, options);
    return;
  }
  for (const options of readings) {
    yield document.view(options);
    if (document.marks.length === 0) continue;
    yield document.view({ ...options, marks: "all" });
    // Only words that quote code or an escape can need those kept while emphasis goes.
    if (/[`\\]/.test(written)) yield document.view({ ...options, marks: "emphasis" });
    if (quoted) yield* quotedViews(quoted, needle, document, options);
  }
  if (seesStruck) yield document.view({ marks: "all", tildes: true });
}

/** A pin's scopes are searched one after another, so the views made for the last pattern are the ones worth keeping. */
const lastMade = (): { needle?: Needle; byOptions: Map<string, View[]> } => ({
  byOptions: new Map(),
});

function quotedViews(
  quoted: QuotedMarks,
  needle: Needle,
  document: Document,
  options: ViewOptions,
): View[] {
  const made = document.once(lastMade);
  if (made.needle !== needle) made.byOptions.clear();
  made.needle = needle;
  const { text, marks } = document;
  const without = (some: readonly Span[]): View =>
    some.length === marks.length
      ? document.view({ ...options, marks: "all" })
      : document.viewWithout(some, options);
  const key = JSON.stringify(options);
  const views = made.byOptions.get(key) ?? quoted.viewsOf({ text, marks, without });
  made.byOptions.set(key, views);
  return views;
}
