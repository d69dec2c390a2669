/** Opens the selected documents for the commands other than `check`. */
import { staleException } from "../../rules/stale-exception.js";
import { unreadableFile } from "../../rules/unreadable-file.js";
import type { Document } from "../document/document.js";
import type { DetailedFinding } from "../engine/finding.js";
import { lintSubject } from "../engine/lint.js";
import { missingDocument } from "../engine/missing-documents.js";
import { toFinding } from "../engine/to-finding.js";
import { DocumentSubject } from "../project/document-subject.js";
import { formatFinding } from "../report/text.js";
import type { Io } from "./io.js";
import type { Selected } from "./skills.js";

/**
 * Calls `use` for each selected document that can be read. Each other one is explained on stderr.
 * Gives the exit status: 1 if there was such a document.
 */
export function forEachDocument(
  { workspace, documents, unmatched }: Selected,
  io: Io,
  use: (subject: DocumentSubject, main: Document) => void,
): number {
  const findings: DetailedFinding[] = unmatched.flatMap(
    (item) => toFinding(workspace, staleException, missingDocument(item), "error") ?? [],
  );
  for (const ref of documents) {
    const subject = new DocumentSubject(workspace, ref);
    if (subject.main) use(subject, subject.main);
    else findings.push(...lintSubject(subject, [unreadableFile]));
  }
  for (const finding of findings) io.err(`${formatFinding(finding, { color: false })}\n\n`);
  return findings.length > 0 ? 1 : 0;
}
