import { expect, test } from "vitest";
import { progressOf } from "../../src/report/progress.js";

test("progress shows after a second, and clears itself", () => {
  const drawn = [];
  let now = 0;
  const progress = progressOf(
    3,
    (text) => drawn.push(text),
    () => now,
  );
  for (now of [900, 1100, 1150]) progress.advance();
  progress.clear();
  expect(drawn).toEqual(["\r\u001b[KChecked 2 of 3 skills…", "\r\u001b[K"]);
});
