/** The fragments that a markdown file answers to. */
import GithubSlugger, { slug } from "github-slugger";
import type { Block, Document } from "../../src/engine/rule.js";
import { anyOf, sequence } from "../../src/text/regex.js";
import { spanAt } from "../../src/text/span.js";

/** `<a id="setup">` */
const HTML_ID = /<[a-z][^<>]*?\s(?:id|name)\s*=\s*["']?([^"'\s>]+)/;
/** `{#setup}` */
const ATTRIBUTE_ID = /\{:?\s*#([^\s{}]+)[^{}\n]*\}/;
const EXPLICIT = sequence([anyOf(HTML_ID, ATTRIBUTE_ID)], "gi");
const HTML_HEADING = /<h[1-6]\b[^<>]*>(.{0,300}?)<\/h[1-6]>/gis;
const ALWAYS_THERE = /^(?:top|readme|l\d+(?:c\d+)?(?:-l?\d+(?:c\d+)?)?|:~:.*|)$/;

/** Renderers differ on what emoji, tags and runs of spaces leave behind, and no reader is misled by that. */
const loose = (anchor: string): string =>
  slug(anchor.normalize().replace(/\p{Variation_Selector}/gu, ""))
    .replace(/[-_]+/g, "-")
    .replace(/^-|-$/g, "");

const withoutMarkup = (title: string): string =>
  title.replace(/<[^<>]*>|&#?\w+;|!\[[^\]]*\]\([^)]*\)|\{#[^{}]*\}/g, "");

function anchorsOf(document: Document): ReadonlySet<string> {
  const live = (pattern: RegExp): string[] =>
    [...document.text.matchAll(pattern)]
      .filter(({ index }) => !spanAt(document.code, index))
      .map((match) => match[1] ?? match[2] ?? "");
  const titles = [...document.headingTitles, ...live(HTML_HEADING)];
  const [plain, written] = [new GithubSlugger(), new GithubSlugger()];
  return new Set([
    ...titles.flatMap((title) => [plain.slug(withoutMarkup(title)), written.slug(title)]),
    ...live(EXPLICIT),
  ]);
}

/** The code block that holds the heading, as a template does, or as happens after nested fences of one length. */
export function blockWithHeading(document: Document, fragment: string): Block | undefined {
  return [...document.text.matchAll(/^#{2,6} (.+)/gm)]
    .filter(({ 1: title = "" }) => loose(title) === loose(fragment))
    .map(({ index }) => spanAt(document.codeBlocks, index))
    .find(Boolean);
}

/** Without a leading number, hyphens or a plural ending: `6-error-codes` gives `errorcode`. */
const gist = (anchor: string): string => loose(anchor).replace(/^[\d-]+|-|s$/g, "");

/** The one heading that has the same words as the fragment, or else starts with them. */
export function likelyAnchor(document: Document, fragment: string): string | undefined {
  const anchors = [...document.once(anchorsOf)];
  const same = anchors.filter((anchor) => gist(anchor) !== "" && gist(anchor) === gist(fragment));
  const longer = anchors.filter((anchor) => loose(anchor).startsWith(`${loose(fragment)}-`));
  const fitting = same.length > 0 ? same : longer;
  return new Set(fitting.map(loose)).size === 1 ? fitting[0] : undefined;
}

export function hasAnchor(document: Document, fragment: string): boolean {
  const wanted = fragment.toLowerCase().replace(/^user-content-/, "");
  if (ALWAYS_THERE.test(wanted)) return true;
  const anchors = document.once(anchorsOf);
  if (anchors.has(wanted)) return true;
  const key = loose(wanted);
  return [...anchors].some((anchor) => loose(anchor) === key);
}
