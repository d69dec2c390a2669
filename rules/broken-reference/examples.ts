/** Tells a reference to a bundled file from a path that is only shown. Asked once the path is known to be missing. */
import { posix } from "#path";
import type { Block, Document, Skill } from "../../src/engine/rule.js";
import { relativePath } from "../../src/files/files.js";
import { isStandInPath, namesCaseStudies, namesTemplateFile } from "./file-names.js";
import {
  allowsAbsence,
  createsFile,
  endsWithOwner,
  introducesExample,
  introducesSample,
  isSampleHeading,
  namesAnotherPlace,
  ordersFiles,
} from "./mentions.js";
import { sentencesIn, sentencesOf } from "../../src/passages/sentences.js";
import { spanAt, type Span } from "../../src/text/span.js";

/** `{name}.md`, `notes/YYYY.md` */
const TEMPLATE_MARK = /[<>{}*…$|[\]]|\.{3}|%[sd]\b|%\w+%|YYYY|NNN|XXX/;

export const isTemplate = (path: string): boolean =>
  TEMPLATE_MARK.test(path) || isStandInPath(path);

/** A file to be copied elsewhere has links that are right where it lands. */
export const isTemplateFile = (document: Document, skill: Skill): boolean =>
  namesTemplateFile(relativePath(skill.folder, document.path));

interface Wording {
  readonly before: string;
  readonly around: string;
}

function wordingAt(document: Document, span: Span): Wording {
  const [sentence] = sentencesIn(document, span);
  if (!sentence) return { before: "", around: "" };
  const { start, end } = document.reading.fromSource(span);
  const before = sentence.prose.slice(0, Math.max(0, start - sentence.offset));
  const leadIn = sentence.leadIn?.prose ?? "";
  return {
    before: `${leadIn} ${before}`,
    around: `${leadIn} ${before} ${sentence.prose.slice(Math.max(0, end - sentence.offset))}`,
  };
}

/** A sample whose opening fence is lost reads as prose, and its closing fence opens a block that swallows the next opener. */
function endsAtStrayFence(document: Document, span: Span): boolean {
  const next = document.codeBlocks.find((block) => block.start >= span.end);
  if (next?.lang !== "" || next.start >= (document.sectionAt(span.start)?.end ?? Infinity))
    return false;
  return /^```[ \t]*\n\n[^]*\n```\w/.test(document.slice(next));
}

function isSample(document: Document, span: Span): boolean {
  for (let section = document.sectionAt(span.start); section; section = section.parent) {
    if (section.parent && isSampleHeading(section.title)) return true;
  }
  const block = spanAt(document.outline.blocks, span.start);
  if (!block?.quoted) return false;
  const intro = document.outline.blocks.findLast(
    (each) => each.start < block.start && !each.quoted,
  );
  return intro !== undefined && introducesSample(document.slice(intro));
}

/** An order to make files, followed by a list of them or by a drawing of their folder. */
function isLaidOut(document: Document, span: Span, path: string): boolean {
  if (ordersFiles(sentencesIn(document, span)[0]?.leadIn?.text ?? "")) return true;
  const folder = `${posix.dirname(path)}/`;
  return document.outline.blocks.some((block, i, blocks) => {
    const previous = blocks[i - 1];
    if (block.kind !== "code" || !previous) return false;
    const text = document.slice(block);
    if (!text.includes(folder) || !text.includes(posix.basename(path))) return false;
    return ordersFiles(sentencesOf(document, previous).at(-1)?.text ?? "");
  });
}

/** Whether any text of the skill has the file made. */
function isCreated(skill: Skill, path: string): boolean {
  const name = posix.basename(path);
  return skill.documents.some(
    (document) =>
      document.text.includes(name) &&
      [...document.outline.codeSpans, ...document.outline.links].some(
        (span) =>
          document.slice(span).includes(name) && createsFile(wordingAt(document, span).before),
      ),
  );
}

export const isMarkdownBlock = ({ lang = "" }: Block): boolean => /^(?:markdown|mdx?)$/i.test(lang);

/** A block that shows a markdown file or a skill's frontmatter. */
export function isInSampleCode(document: Document, span: Span): boolean {
  const block = spanAt(document.codeBlocks, span.start);
  return block !== undefined && (isMarkdownBlock(block) || /^ya?ml$/i.test(block.lang ?? ""));
}

/** A whole paragraph or item in quotation marks is wording to copy. */
function isQuotation(document: Document, span: Span): boolean {
  const block = spanAt(document.outline.blocks, span.start);
  return block !== undefined && /^["“][^"“”]*["”]$/.test(document.slice(block));
}

/** By its marks alone, whatever its words. */
export const isShownOnly = (document: Document, span: Span): boolean =>
  endsAtStrayFence(document, span) || isQuotation(document, span);

export const readsAsExample = (document: Document, span: Span): boolean =>
  isSample(document, span) || introducesExample(wordingAt(document, span).before);

export function mayBeAbsent(document: Document, span: Span, skill: Skill, path: string): boolean {
  return (
    isShownOnly(document, span) ||
    readsAsExample(document, span) ||
    allowsAbsence(wordingAt(document, span).around) ||
    isLaidOut(document, span, path) ||
    isCreated(skill, path)
  );
}

export function isAboutAnotherPlace(document: Document, span: Span): boolean {
  const { before, around } = wordingAt(document, span);
  return namesCaseStudies(document.path) || endsWithOwner(before) || namesAnotherPlace(around);
}
