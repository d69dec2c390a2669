import { expect, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { lineEdit } from "../../src/lsp/edits.js";

const PIECES = ["a", "😀", "\n", "\r\n", "\r"];
const textsOf = (length) =>
  length === 0 ? [""] : ["", ...textsOf(length - 1).flatMap((text) => PIECES.map((p) => text + p))];

test("the edit turns each short text into each other", () => {
  const texts = textsOf(3);
  for (const before of texts) {
    const document = TextDocument.create("", "", 1, before);
    const results = texts.map((after) =>
      TextDocument.applyEdits(document, [lineEdit(before, after)]),
    );
    expect(results).toEqual(texts);
  }
});

test("it leaves the lines around it alone", () => {
  expect(lineEdit("a\nb\nc\n", "a\nx\nc\n")).toEqual({
    range: { start: { line: 1, character: 0 }, end: { line: 2, character: 0 } },
    newText: "x\n",
  });
});
