/** What the editor asks about one file: fixes, why a sentence is pinned, and where the cut falls. */
import type {
  CodeAction,
  CodeActionParams,
  Hover,
  InlayHint,
  Position,
  Range,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { rules } from "../../rules/index.js";
import type { Document } from "../document/document.js";
import { fixedText } from "../engine/fixing.js";
import { lintSubject } from "../engine/lint.js";
import { relativePath } from "../files/files.js";
import { describePin } from "../pins/describe.js";
import { kindOf } from "../pins/kinds/index.js";
import type { Pin } from "../pins/schema.js";
import { survey } from "../pins/survey.js";
import { isSkippedSkill } from "../project/fixtures.js";
import type { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { sentencesIn } from "../prose/sentences.js";
import { plainMarkdown } from "../report/explain.js";
import { figure } from "../text/messages.js";
import { overlaps, spanAt, type Span } from "../text/span.js";
import { toDiagnostic } from "./diagnose.js";
import { toOffset, toPosition, toRange, uriOf } from "./places.js";

export const FIX_ALL = "source.fixAll.skillpin";

/** @param hidden How many characters the editor hides at the file's start. No edit can reach a BOM that it hides. */
export function codeActions(
  skill: Skill,
  buffer: TextDocument,
  hidden: number,
  { range, context }: CodeActionParams,
): CodeAction[] {
  if (isSkippedSkill(skill.workspace, skill.ref)) return [];
  const edit = (start: number, end: number, newText: string): CodeAction["edit"] => ({
    changes: {
      [buffer.uri]: [
        { range: { start: buffer.positionAt(start), end: buffer.positionAt(end) }, newText },
      ],
    },
  });
  const fixable = lintSubject(
    skill,
    rules.filter((rule) => rule.fixes),
  ).flatMap((finding) => {
    const { fix } = finding.details;
    return fix && fix.start >= hidden ? [{ finding, fix }] : [];
  });
  if (fixable.length === 0) return [];
  const quick = fixable
    .filter(
      ({ finding: { line, endLine } }) =>
        line - 1 <= range.end.line && range.start.line <= endLine - 1,
    )
    .map(({ finding, fix: { title, start, end, text } }): CodeAction => {
      return {
        title,
        kind: "quickfix",
        isPreferred: true,
        diagnostics: [toDiagnostic(finding, skill.workspace.cwd)],
        edit: edit(start - hidden, end - hidden, text),
      };
    });
  // Every fix is in the frontmatter, so the edit leaves the body, and the cursor in it, alone.
  const [before, after] = [buffer.getText(), fixedText(skill, rules).text];
  let shared = 0;
  while (
    shared < Math.min(before.length, after.length) &&
    before.at(-1 - shared) === after.at(-1 - shared)
  )
    shared++;
  shared = Math.max(
    0,
    before.length -
      buffer.offsetAt({ line: buffer.positionAt(before.length - shared).line + 1, character: 0 }),
  );
  const all: CodeAction = {
    title: "Fix all that skillpin can",
    kind: FIX_ALL,
    edit: edit(0, before.length - shared, after.slice(0, after.length - shared)),
  };
  return [...quick, all].filter(
    ({ kind }) => context.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true,
  );
}

/** The sentence, heading or line at a position. */
function passageAt(document: Document, position: Position): Span {
  const offset = toOffset(document, position);
  const block = spanAt(document.outline.blocks, offset);
  const [sentence] = sentencesIn(document, { start: offset, end: offset + 1 });
  return sentence ?? (block?.kind === "heading" ? block : document.lineAt(offset));
}

function pinsOn(subject: Subject, document: Document, passage: Span): Pin[] {
  // A required section holds its heading, and none of its text.
  const holds = (pin: Pin, match: Span): boolean =>
    pin.kind === "section" ? match.start === passage.start : overlaps(match, passage);
  return subject.pins
    .filter((pin) => !kindOf(pin).isBan)
    .filter((pin) =>
      survey(pin, subject)?.some(
        ({ scope, matches }) =>
          scope.document === document && matches.some((match) => holds(pin, match)),
      ),
    );
}

function noteOn(pin: Pin, { folder }: Subject): string {
  const { source, start } = pin.origin.at;
  const { line } = source.position(start);
  const link = `[${plainMarkdown(relativePath(folder, source.path))}:${line}](<${uriOf(source.path)}#L${line}>)`;
  return `**Pinned**${pin.id ? ` as ${plainMarkdown(pin.id)}` : ""} in ${link}: ${plainMarkdown(describePin(pin))}${pin.why ? `\n\nWhy: ${plainMarkdown(pin.why)}` : ""}`;
}

/** @param owners A file may be a skill's and a document too. Each comes with the path that it has for the file. */
export function hover(
  owners: readonly { subject: Subject; path: string }[],
  position: Position,
): Hover | undefined {
  const notes = owners.flatMap(({ subject, path }) => {
    const document = subject.document(relativePath(subject.folder, path));
    if (!document) return [];
    const passage = passageAt(document, position);
    const range = toRange(document.at(passage));
    return pinsOn(subject, document, passage).map((pin) => ({ range, text: noteOn(pin, subject) }));
  });
  const value = [...new Set(notes.map(({ text }) => text))].join("\n\n---\n\n");
  return notes[0] && { range: notes[0].range, contents: { kind: "markdown", value } };
}

export function cutHints(skill: Skill, range: Range): InlayHint[] {
  const document = skill.main;
  const cut = document && skill.layoutCutOf(document);
  if (!document || !cut || isSkippedSkill(skill.workspace, skill.ref)) return [];
  const position = toPosition(document.position(cut.offset));
  const lost = document.size(skill.lineEndings) - document.bytesTo(cut.offset, skill.lineEndings);
  const hint = {
    position,
    label: `✂ ${cut.label}`,
    tooltip: `The ${figure(lost)} bytes from here on may never reach the model.`,
    paddingLeft: true,
    paddingRight: true,
  };
  return range.start.line <= position.line && position.line <= range.end.line ? [hint] : [];
}
