/** Which views of a document a phrase or pattern is looked for in. Each is built only when the ones before it are used up. */
import type { Document, ViewOptions } from "../document/document.js";
import { descriptionOf } from "../document/prose-values.js";
import type { Span } from "../text/span.js";
import type { View } from "../text/view.js";
import type { Needle } from "./needle.js";
import { quotedKinds, quotingViews, rulesOut } from "./quoted-marks.js";

/** A pin's scopes are searched one after another, so the views made for the last pattern are the ones worth keeping. */
const made = new WeakMap<
  Document,
  { readonly needle: Needle; readonly views: Map<string, View[]> }
>();

function viewsOfPattern(
  pattern: string,
  needle: Needle,
  document: Document,
  options: ViewOptions,
): View[] {
  if (made.get(document)?.needle !== needle) made.set(document, { needle, views: new Map() });
  const { views } = made.get(document)!;
  const key = JSON.stringify(options);
  const { text, marks } = document;
  const without = (some: readonly Span[]): View =>
    some.length === marks.length
      ? document.view({ ...options, marks: "all" })
      : document.viewWithout(some, options);
  if (!views.has(key)) views.set(key, quotingViews(pattern, needle, { text, marks, without }));
  return views.get(key)!;
}

/** @param hidden Whether comments and struck text are searched too. */
export function* fileViews(
  written: string,
  needle: Needle,
  document: Document,
  hidden = false,
): Generator<View> {
  const isPattern = needle.pattern !== undefined;
  const visible: ViewOptions = {
    comments: !/(?<!\(\?)<!--/.test(written),
    struck: !written.includes("~~"),
  };
  const sights = hidden && document.hidden.length > 0 ? [{}, visible] : [visible];
  if (isPattern && rulesOut(written)) {
    const tildes = hidden && document.struck.length > 0 && !written.includes("~");
    for (const options of tildes ? [{ tildes }, visible] : sights)
      yield* viewsOfPattern(written, needle, document, options);
    return;
  }
  for (const options of sights) {
    yield document.view(options);
    if (document.marks.length === 0) continue;
    yield document.view({ ...options, marks: "all" });
    // Only words that quote code or an escape can need those kept while emphasis goes.
    if (/[`\\]/.test(written)) yield document.view({ ...options, marks: "emphasis" });
    if (isPattern && quotedKinds(written).length > 0)
      yield* viewsOfPattern(written, needle, document, options);
  }
  if (hidden && document.struck.length > 0) yield document.view({ marks: "all", tildes: true });
}

export function* descriptionViews(
  written: string,
  needle: Needle,
  document: Document,
): Generator<View> {
  const description = descriptionOf(document);
  if (!description) return;
  const isPattern = needle.pattern !== undefined;
  if (!isPattern || !rulesOut(written)) yield* description.views;
  if (isPattern && (rulesOut(written) || quotedKinds(written).length > 0))
    yield* quotingViews(written, needle, { ...description, text: document.text });
}
