/** Why a sentence is pinned. */
import type { Hover, MarkupKind, Position } from "vscode-languageserver";
import type { Document } from "../document/document.js";
import { relativePath } from "../files/files.js";
import { describePin } from "../pins/describe.js";
import { kindOf } from "../pins/kinds/index.js";
import type { Pin } from "../pins/schema.js";
import { survey } from "../pins/survey.js";
import type { Subject } from "../project/subject.js";
import { sentencesIn } from "../passages/sentences.js";
import { plainMarkdown } from "../report/explain.js";
import { inert } from "../report/terminal.js";
import { overlaps, spanAt, type Span } from "../text/span.js";
import { toOffset, toRange, uriOf } from "./places.js";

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

function noteOn(pin: Pin, { folder }: Subject, kind: MarkupKind): string {
  const isMarkdown = kind === "markdown";
  const escape = isMarkdown ? plainMarkdown : inert;
  const { source, start } = pin.origin.at;
  const { line } = source.position(start);
  const place = `${escape(relativePath(folder, source.path))}:${line}`;
  const link = isMarkdown ? `[${place}](<${uriOf(source.path)}#L${line}>)` : place;
  const name = pin.id ? ` as ${escape(pin.id)}` : "";
  const why = pin.why ? `\n\nWhy: ${escape(pin.why)}` : "";
  return `${isMarkdown ? "**Pinned**" : "Pinned"}${name} in ${link}: ${escape(describePin(pin))}${why}`;
}

/** @param owners A file may be a skill's and a document too. Each comes with the path that it has for the file. */
export function hover(
  owners: readonly { subject: Subject; path: string }[],
  position: Position,
  kind: MarkupKind,
): Hover | undefined {
  const notes = owners.flatMap(({ subject, path }) => {
    const document = subject.document(relativePath(subject.folder, path));
    if (!document) return [];
    const passage = passageAt(document, position);
    const range = toRange(document.at(passage));
    return pinsOn(subject, document, passage).map((pin) => ({
      range,
      text: noteOn(pin, subject, kind),
    }));
  });
  const value = [...new Set(notes.map(({ text }) => text))].join("\n\n---\n\n");
  return notes[0] && { range: notes[0].range, contents: { kind, value } };
}
