/** A file's new text, as an edit for the editor to make. */
import type { TextEdit, WorkspaceEdit } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Abilities } from "./abilities.js";

/** A file as the editor has it, or would have it once it was opened. */
export interface Target {
  readonly uri: string;
  /** Null unless it is open. */
  readonly version: number | null;
  /** Undefined when there is no such file yet. */
  readonly saved: string | undefined;
  /** Whether the editor's text lacks a BOM that `saved` starts with. */
  readonly hidesBom: boolean;
}

const LAST_ENDING = /\r?\n$/;

const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/);

/** Replaces only the lines that differ, so the cursor and marks elsewhere stay where they are. */
export function lineEdit(before: string, after: string): TextEdit {
  // Neovim adds a blank line for an edit that reaches past the last line ending.
  const [oldEnding, newEnding] = [before, after].map((text) => LAST_ENDING.exec(text)?.[0]);
  const body = (text: string): string =>
    oldEnding === newEnding ? text.replace(LAST_ENDING, "") : text;
  const [was, now] = [linesOf(body(before)), linesOf(body(after))];
  const most = Math.min(was.length, now.length);
  let [head, tail] = [0, 0];
  while (head < most && was[head] === now[head]) head++;
  while (head + tail < most && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const document = TextDocument.create("", "", 0, before);
  const [start, end] = [head, was.length - tail].map((line) => was.slice(0, line).join("").length);
  return {
    range: { start: document.positionAt(start ?? 0), end: document.positionAt(end ?? 0) },
    newText: now.slice(head, now.length - tail).join(""),
  };
}

/** Undefined when the file is new, and the editor cannot create one. */
export function workspaceEdit(
  { uri, version, saved, hidesBom }: Target,
  after: string,
  abilities: Abilities,
): WorkspaceEdit | undefined {
  const shown = (text: string): string => (hidesBom ? text.replace(/^\uFEFF/, "") : text);
  const edits = [lineEdit(shown(saved ?? ""), shown(after))];
  const change = { textDocument: { uri, version }, edits };
  if (saved === undefined)
    return abilities.createsFiles
      ? { documentChanges: [{ kind: "create", uri }, change] }
      : undefined;
  return abilities.documentChanges ? { documentChanges: [change] } : { changes: { [uri]: edits } };
}
