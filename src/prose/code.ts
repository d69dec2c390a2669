/** Code is compared character for character. The backticks around it are layout, and so is white space at a line break. */
import { diffArrays } from "diff";
import type { Document } from "../document/document.js";
import { spanAt, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { CODE, codeIn, type Masked } from "./masked.js";
import { piecesOf } from "./tokens.js";

/** What a view has for a span of the source, with its line breaks put back. */
export function excerptOf(document: Document, span: Span, view: View = document.reading): Masked {
  const { start, end } = view.fromSource(span);
  let [text, prose] = ["", ""];
  for (let at = start; at < end; at++) {
    const source = view.toSource({ start: at, end: at + 1 });
    const isBreak = view.text[at] === " " && document.slice(source).includes("\n");
    const character = isBreak ? "\n" : view.text.charAt(at);
    const isCode = spanAt(document.code, source.start) && !spanAt(document.marks, source.start);
    text += character;
    prose += isCode ? CODE : character;
  }
  return { text, prose };
}

interface Piece {
  readonly text: string;
  readonly isCode: boolean;
}

const GAP = /^[ \t\n]/;
/** Bounds the cost of comparing two long texts. */
const MAX_EDITS = 1000;

/** A pin's backticks may be marks or a code block's own text, so they are left out on both sides. */
function markedPieces({ text, prose }: Masked, { isPin }: Leeway): Piece[] {
  let at = 0;
  return piecesOf(text)
    .map((piece) => ({ text: piece, isCode: prose.slice(at, (at += piece.length)).includes(CODE) }))
    .filter((piece) => piece.text !== "`" || (piece.isCode && !isPin));
}

export interface Leeway {
  readonly ignoreCase?: boolean;
  /** Whether the first text is a pin's. YAML makes a space of a line break, so one space stands for any gap. */
  readonly isPin?: boolean;
}

function isSamePiece(was: string, now: string, { ignoreCase, isPin }: Leeway): boolean {
  if (GAP.test(was) && GAP.test(now))
    return was === now || (was + now).includes("\n") || (isPin === true && was === " ");
  return ignoreCase ? was.toLowerCase() === now.toLowerCase() : was === now;
}

/** When "`a.`." becomes "`a`.", the characters alone do not say which full stop went. */
function hasOtherEnd(was: readonly string[], now: readonly string[]): boolean {
  if (was.length !== now.length) return false;
  return was.some((old, index) => {
    const code = now[index] ?? "";
    return old !== code && (old.startsWith(code) || code.startsWith(old));
  });
}

/** Whether the texts differ at a place that is code in either of them. */
export function differsInCode(was: Masked, now: Masked, leeway: Leeway = {}): boolean {
  const [oldCode, newCode] = [codeIn(was), codeIn(now)];
  if (was.text === now.text || oldCode.join(CODE) === newCode.join(CODE)) return false;
  if (hasOtherEnd(oldCode, newCode)) return true;
  const [before, after] = [markedPieces(was, leeway), markedPieces(now, leeway)];
  const parts = diffArrays(before, after, {
    comparator: (old, piece) => isSamePiece(old.text, piece.text, leeway),
    maxEditLength: MAX_EDITS,
  });
  if (!parts) return true;
  const isInsideCode = (pieces: readonly Piece[], at: number): boolean =>
    Boolean(pieces[at - 1]?.isCode && pieces[at]?.isCode);
  let [oldAt, newAt] = [0, 0];
  for (const { value, added, removed } of parts) {
    if ((added || removed) && value.some(({ isCode }) => isCode)) return true;
    if (added && isInsideCode(before, oldAt)) return true;
    if (removed && isInsideCode(after, newAt)) return true;
    if (!added) oldAt += value.length;
    if (!removed) newAt += value.length;
  }
  return false;
}
