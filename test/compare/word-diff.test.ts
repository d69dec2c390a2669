import fc from "fast-check";
import { expect, test } from "vitest";
import { markRuns, wordRuns } from "../../src/compare/word-diff.js";

const marks = (removed, added) => ({ same: (text) => text, removed, added });

test.each([
  ["Run it.", "Run it twice.", "Run it {twice}."],
  ["Always run the tests.", "Run the tests.", "[Always run] {Run} the tests."],
  ["Then run the tests.", "run the tests.", "[Then] run the tests."],
  ["run the tests.", "Then run the tests.", "{Then} run the tests."],
  ["Write to docs/a.md now.", "Write to notes/a.md now.", "Write to [docs/a.md] {notes/a.md} now."],
  ["Keep red or blue ones.", "Keep old or new ones.", "Keep [red or blue] {old or new} ones."],
])("%s → %s", (before, after, expected) => {
  const brackets = marks(
    (text) => `[${text}]`,
    (text) => `{${text}}`,
  );
  expect(markRuns(wordRuns(before, after), "both", brackets)).toBe(expected);
});

test("each side reads as it was written", () => {
  const text = fc
    .array(fc.constantFrom("a", "never", "push,", "(x)", "不要", "a.b", "🙂", "something"))
    .map((words) => words.join(" "));
  const plain = marks(String, String);
  fc.assert(
    fc.property(text, text, (before, after) => {
      const runs = wordRuns(before, after);
      expect([markRuns(runs, "before", plain), markRuns(runs, "after", plain)]).toEqual([
        before,
        after,
      ]);
    }),
    { seed: 1 },
  );
});
