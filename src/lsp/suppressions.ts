/** The quick fix that writes a comment to silence a finding. */
import type { Diagnostic } from "vscode-languageserver";
import { applyEdits } from "../config/edit.js";
import { lintSubject } from "../engine/lint.js";
import type { Rule } from "../engine/rule.js";
import type { Subject } from "../project/subject.js";
import { spanAt } from "../text/span.js";
import { breaksPins, reopened, type Pinned } from "../upkeep/pinned.js";
import type { Offer } from "./offer.js";
import { toOffset } from "./places.js";

const REASON = "REASON";

/** Offered only where the comment does silence the finding, and breaks no pin. */
export function suppressionOffers(
  subject: Pinned,
  path: string,
  { code, range }: Diagnostic,
  rules: readonly Rule[],
): Offer[] {
  const rule = rules.find(({ id }) => id === code);
  const document = subject.documents.find((each) => each.path === path);
  const block = document && spanAt(document.outline.topLevel, toOffset(document, range.start));
  if (!rule || !block) return [];
  const isOn = (version: Subject, line: number): boolean =>
    lintSubject(version, [rule]).some(
      (finding) =>
        finding.details.canSuppress &&
        finding.line === line &&
        finding.path === subject.workspace.show(path),
    );
  const line = range.start.line + 1;
  if (!isOn(subject, line)) return [];

  const { start } = document.lineAt(block.start);
  const opening = `<!-- skillpin-disable-next ${rule.id} -- `;
  const text = applyEdits(document, [{ start, end: start, text: `${opening}${REASON} -->\n` }]);
  const after = reopened(subject, subject.workspace.edited([[path, text]]));
  if (isOn(after, line + 1) || breaksPins(subject, after)) return [];
  const at = { line: document.position(start).line - 1, character: opening.length };
  const selects = { start: at, end: { ...at, character: at.character + REASON.length } };
  const title = `Suppress ${rule.id} here, with a reason`;
  return [{ title, kind: "quickfix", mends: [{ rule: rule.id, line }], path, text, selects }];
}
