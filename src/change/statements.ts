/** The sentences of the files that a change touched, ready to be compared. */
import type { Document } from "../document/document.js";
import { foldTypography } from "../document/typography.js";
import { relativePath } from "../files/files.js";
import { isReachable } from "../project/reachable.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { differsInCode, excerptOf, type Masked } from "../prose/code.js";
import type { Wording } from "../prose/compare.js";
import { leadInSpan, markedLeadIn, nearestLeadIn } from "../prose/lead-ins.js";
import { whyInactive } from "../prose/live.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { oneLine } from "../text/messages.js";

export interface Statement {
  readonly file: string;
  readonly document: Document;
  readonly sentence: Passage;
  /** Its place among the statements of its side of the change. */
  readonly index: number;
  /** Equal for sentences that differ only in layout or typography. It folds code too: see `isSameText`. */
  readonly key: string;
  /** The same for its lead-in, and empty when it has none. */
  readonly leadInKey: string;
  readonly section: string;
  /** Its words as they read, with nothing folded. */
  readonly text: string;
  /** False in an example or a deprecated section. */
  readonly isLive: boolean;
}

/** Parsed markdown, by its path from the subject's folder. */
export type Documents = ReadonlyMap<string, Document>;

export interface ChangedFiles {
  readonly before: Documents;
  readonly after: Documents;
  /** Whether the change left a file that cannot be read, and that may hold anything. */
  readonly hasUnreadable: boolean;
}

interface MarkdownFile {
  readonly text: string | undefined;
  parse(): Document | undefined;
}

function markdownOf(subject: Subject | undefined): Map<string, MarkdownFile> {
  if (!subject) return new Map();
  if (subject instanceof Skill)
    return new Map(
      subject.markdownPaths.map((file) => [
        file,
        { text: subject.text(file), parse: () => subject.document(file) },
      ]),
    );
  const files = new Map<string, MarkdownFile>();
  if (!subject.main) files.set(subject.mainName, { text: undefined, parse: () => undefined });
  for (const document of subject.documents) {
    const isMain = document === subject.main;
    const file = isMain ? subject.mainName : relativePath(subject.folder, document.path);
    files.set(file, { text: document.saved, parse: () => document });
  }
  return files;
}

/** Parses only the files that differ. One that either side cannot read is left out of both. */
export function changedFiles(was: Subject | undefined, is: Subject | undefined): ChangedFiles {
  const [oldFiles, newFiles] = [markdownOf(was), markdownOf(is)];
  const [before, after] = [new Map<string, Document>(), new Map<string, Document>()];
  let hasUnreadable = false;
  for (const file of new Set([...oldFiles.keys(), ...newFiles.keys()])) {
    const [old, now] = [oldFiles.get(file), newFiles.get(file)];
    if (old && now && old.text === now.text) continue;
    const [oldDocument, newDocument] = [old?.parse(), now?.parse()];
    if (now && !newDocument) hasUnreadable = true;
    if ((old && !oldDocument) || (now && !newDocument)) continue;
    if (oldDocument) before.set(file, oldDocument);
    if (newDocument) after.set(file, newDocument);
  }
  return { before, after, hasUnreadable };
}

export function allDocuments(subject: Subject): Documents {
  const documents = new Map<string, Document>();
  for (const [file, markdown] of markdownOf(subject)) {
    const document = markdown.parse();
    if (document) documents.set(file, document);
  }
  return documents;
}

const keyOf = (text: string): string => oneLine(foldTypography(oneLine(text)));

export function statementsOf(documents: Documents): Statement[] {
  const statements: Statement[] = [];
  for (const [file, document] of documents) {
    for (const sentence of sentencesIn(document)) {
      statements.push({
        file,
        document,
        sentence,
        index: statements.length,
        text: sentence.text,
        key: keyOf(sentence.text),
        leadInKey: keyOf(nearestLeadIn(sentence) ?? ""),
        section: document.sectionAt(sentence.start)?.title ?? "",
        isLive: whyInactive(document, sentence.start) === undefined,
      });
    }
  }
  return statements;
}

/** Whether two sentences differ only in layout, or in typography outside code. */
export function isSameText(old: Statement, now: Statement): boolean {
  if (old.text === now.text) return true;
  const excerpt = ({ document, sentence }: Statement): Masked => excerptOf(document, sentence);
  return old.key === now.key && !differsInCode(excerpt(old), excerpt(now));
}

/** The same for their lead-ins. */
export function isSameLeadIn(old: Statement, now: Statement): boolean {
  if (nearestLeadIn(old.sentence) === nearestLeadIn(now.sentence)) return true;
  const [was, is] = [leadInSpan(old.sentence), leadInSpan(now.sentence)];
  if (old.leadInKey !== now.leadInKey) return false;
  return !was || !is || !differsInCode(excerptOf(old.document, was), excerptOf(now.document, is));
}

export const wordingOf = ({ sentence, section }: Statement): Wording => ({
  text: sentence.text,
  prose: sentence.prose,
  leadIn: markedLeadIn(sentence),
  heading: section,
});

export const isCutOff = (subject: Subject | undefined, file: string): boolean =>
  subject instanceof Skill && !isReachable(subject, file);
