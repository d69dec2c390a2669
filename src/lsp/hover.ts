/** Which text is pinned, and why. */
import type { Hover, InlayHint, MarkupKind, Position, Range } from "vscode-languageserver";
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
import { groupBy } from "../text/groups.js";
import { overlaps, spanAt, type Span } from "../text/span.js";
import { toOffset, toPosition, toRange, uriOf } from "./places.js";
import type { Owner } from "./session.js";

/** The sentence, heading or line at a position. */
function passageAt(document: Document, offset: number): Span {
  const block = spanAt(document.outline.blocks, offset);
  const [sentence] = sentencesIn(document, { start: offset, end: offset + 1 });
  return sentence ?? (block?.kind === "heading" ? block : document.lineAt(offset));
}

/** Each match of a requirement in the file. */
function matchesIn(subject: Subject, document: Document): { pin: Pin; match: Span }[] {
  return subject.pins
    .filter((pin) => !kindOf(pin).isBan)
    .flatMap((pin) =>
      (survey(pin, subject) ?? [])
        .filter(({ scope }) => scope.document === document)
        .flatMap(({ matches }) => matches)
        // A required section holds its heading, and none of its text.
        .map((match) => ({
          pin,
          match: pin.kind === "section" ? passageAt(document, match.start) : match,
        })),
    );
}

const joined = (notes: readonly string[]): string => [...new Set(notes)].join("\n\n---\n\n");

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

export function hover(
  owners: readonly Owner[],
  position: Position,
  kind: MarkupKind,
): Hover | undefined {
  const notes = owners.flatMap(({ subject, path }) => {
    const document = subject.document(relativePath(subject.folder, path));
    if (!document) return [];
    const passage = passageAt(document, toOffset(document, position));
    const range = toRange(document.at(passage));
    return matchesIn(subject, document)
      .filter(({ match }) => overlaps(match, passage))
      .map(({ pin }) => ({ range, text: noteOn(pin, subject, kind) }));
  });
  const value = joined(notes.map(({ text }) => text));
  return notes[0] && { range: notes[0].range, contents: { kind, value } };
}

/** One mark after each pinned passage, however many pins hold it. */
export function pinHints(owners: readonly Owner[], range: Range, kind: MarkupKind): InlayHint[] {
  const marks = owners.flatMap(({ subject, path }) => {
    const document = subject.document(relativePath(subject.folder, path));
    if (!document) return [];
    return matchesIn(subject, document).flatMap(({ pin, match }) => {
      const { end } = passageAt(document, Math.max(match.start, match.end - 1));
      const position = toPosition(document.position(end));
      const isShown = range.start.line <= position.line && position.line <= range.end.line;
      return isShown ? { end, position, note: noteOn(pin, subject, kind) } : [];
    });
  });
  return Array.from(
    groupBy(marks, ({ end }) => String(end)),
    (group) => ({
      position: group[0].position,
      label: "pinned",
      tooltip: { kind, value: joined(group.map(({ note }) => note)) },
      paddingLeft: true,
    }),
  );
}
