/** Tells a reference to a bundled file from a path that is only shown. Asked once the path is known to be missing. */
import { posix } from "node:path";
import type { Document } from "../../src/document/document.js";
import { relativePath } from "../../src/files/files.js";
import type { Skill } from "../../src/project/skill.js";
import { sentencesIn, sentencesOf, CODE } from "../../src/prose/sentences.js";
import { spanAt, type Span } from "../../src/text/span.js";

const TEMPLATE_MARK = /[<>{}*…$|[\]]|\.{3}|%[sd]\b|%\w+%|YYYY|NNN|XXX/;
const STAND_IN =
  /(?:^|\/)(?:path\/to\/|(?:your|my|some)[-_]|(?:foo|bar|baz|xyz|xxx|[xyz]|file(?:name)?\d?|name|topic|example|something)(?:\.\w+)?(?:\/|$))/i;
const STAND_IN_TARGET =
  /^(?:[A-Z_]+|(?:\w+[-_])*(?:url|uri|link|path|href|permalink)(?:[-_]\w+)*)$/;
const TEMPLATE_FILE =
  /(?:^|[/._-])(?:templates?|tmpl|skeleton|boilerplate|scaffold)(?:[/._-]|$)|(?:^|\/)(?:assets|fixtures?|samples?|examples?)\/|(?:^|[/._-])(?:sample|example)[._-]/i;
const SAMPLE_HEADING =
  /^\W*(?:example|sample)\b|\b(?:example|template|(?:output|report|response) (?:format|structure))\W*$/i;
const FOR_EXAMPLE =
  /\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|(?<!would )\blike\b|\bexamples?\**:|\b(?:format|syntax|pattern|good|bad|wrong|correct):|[❌✅]/i;
const OPTIONAL =
  /\b(?:if|when|whether|unless)\b[^.;]*\b(?:exists?|present|available|missing|absent)\b|\boptional|\bno longer\b|\b(?:was|were|been) (?:removed|deleted|moved|renamed)\b|\b(?:planned|future|coming soon|to be (?:created|added|written))\b|\bnot (?:\w+ )?(?:yet|exist)\b/i;
const CREATES =
  /\b(?:(?:creat|generat|sav|stor|produc|scaffold)(?:e|es|ed|ing)?|writ(?:e|es|ten|ing)|add|append|emits?|outputs?|mov(?:e|ed)|extract|put)\b(?:[^.;:,]{0,70}\b(?:to|into|as|at|in|under|called|named)|(?: (?:a|an|the|new|file|script))*):?\s*$/i;
const ORDERS_FILES =
  /(?:^|: |\band )(?:create|generate|write|save|store|move|split|extract|put)\b[^.]*:\s*$/i;
const OWNED = new RegExp(`(?:${CODE}|\\w-\\w+|\\bskill)['’]s?\\s*$`);
const CASE_STUDIES = /examples?\.\w+$/i;
const ELSEWHERE =
  /\b(?:your|user's|target|host|their|its|consuming|current|this|the) (?:own )?(?:\w+ )?(?:repo|repository|project|codebase|app|workspace)\b|\b(?:repo|repository|project)(?:'s| root)|\b(?:each|every|another|other|new|target) skill\b/i;

export const isTemplate = (path: string): boolean =>
  TEMPLATE_MARK.test(path) || STAND_IN.test(path) || STAND_IN_TARGET.test(path);

/** A file to be copied elsewhere has links that are right where it lands. */
export const isTemplateFile = (document: Document, skill: Skill): boolean =>
  TEMPLATE_FILE.test(relativePath(skill.folder, document.path));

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
  if (endsAtStrayFence(document, span)) return true;
  for (let section = document.sectionAt(span.start); section; section = section.parent) {
    if (section.parent && SAMPLE_HEADING.test(section.title)) return true;
  }
  const block = spanAt(document.outline.blocks, span.start);
  if (!block?.quoted) return false;
  const intro = document.outline.blocks.findLast(
    (each) => each.start < block.start && !each.quoted,
  );
  return (
    intro !== undefined &&
    /\b(?:example|sample|like|output|template)\b[^.]*:\W*$/i.test(document.slice(intro))
  );
}

/** An order to make files, followed by a list of them or by a drawing of their folder. */
function isLaidOut(document: Document, span: Span, path: string): boolean {
  if (ORDERS_FILES.test(sentencesIn(document, span)[0]?.leadIn?.text ?? "")) return true;
  const folder = `${posix.dirname(path)}/`;
  return document.outline.blocks.some((block, i, blocks) => {
    if (block.kind !== "code" || i === 0) return false;
    const text = document.slice(block);
    if (!text.includes(folder) || !text.includes(posix.basename(path))) return false;
    return ORDERS_FILES.test(sentencesOf(document, blocks[i - 1]!).at(-1)?.text ?? "");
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
          document.slice(span).includes(name) && CREATES.test(wordingAt(document, span).before),
      ),
  );
}

export function isShownOnly(document: Document, span: Span): boolean {
  return isSample(document, span) || FOR_EXAMPLE.test(wordingAt(document, span).before);
}

export function mayBeAbsent(document: Document, span: Span, skill: Skill, path: string): boolean {
  return (
    isShownOnly(document, span) ||
    OPTIONAL.test(wordingAt(document, span).around) ||
    isLaidOut(document, span, path) ||
    isCreated(skill, path)
  );
}

export function isAboutAnotherPlace(document: Document, span: Span): boolean {
  const { before, around } = wordingAt(document, span);
  return CASE_STUDIES.test(document.path) || OWNED.test(before) || ELSEWHERE.test(around);
}
