import { expect, test, vi } from "vitest";
import { Consent } from "../../editors/vscode/src/consent.js";

function editorThatAnswers(choice) {
  const kept = new Map();
  return {
    state: { get: (key) => kept.get(key), update: async (key, value) => void kept.set(key, value) },
    isTrusted: () => true,
    folders: () => ["/a"],
    ask: vi.fn(async () => choice),
    restart: vi.fn(async () => {}),
  };
}

test.each([
  ["Allow", true, 1],
  ["Refuse", false, 1],
  [undefined, false, 2],
])("after the answer %s, consent is %s, and two sessions ask %i times", async (choice, is, n) => {
  const editor = editorThatAnswers(choice);
  for (const consent of [new Consent(editor), new Consent(editor)]) {
    await Promise.all([consent.askOnce(), consent.askOnce()]);
    expect(consent.isGiven).toBe(is);
  }
  expect(editor.ask).toHaveBeenCalledTimes(n);
  expect(editor.restart).toHaveBeenCalledTimes(choice ? 1 : 0);
});

test.each([
  ["an untrusted workspace", { isTrusted: () => false }, 1],
  ["a window with no folder", { folders: () => [] }, 1],
  ["a folder that is added later", { folders: () => ["/a", "/b"] }, 2],
])("an earlier answer does not hold for %s", async (_, change, questions) => {
  const editor = editorThatAnswers("Allow");
  const consent = new Consent(editor);
  await consent.askOnce();
  Object.assign(editor, change);
  expect(consent.isGiven).toBe(false);
  await consent.askOnce();
  expect(editor.ask).toHaveBeenCalledTimes(questions);
});
