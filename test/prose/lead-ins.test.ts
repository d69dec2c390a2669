import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { nearestLeadIn } from "../../src/passages/lead-ins.js";
import { guardsOf } from "../../src/passages/guard.js";
import { sentencesIn } from "../../src/passages/sentences.js";

test.each([
  ["If so:\n\n- Push", "If so:"],
  ["If so:\n\n> Push", "If so:"],
  ["If so:\n\n> [!WARNING]\n> Push", "If so:"],
  ["If so:\n\n> [!WARNING]\n> - Push", "If so:"],
  ["If so:\n\n- One\n\n  > Push", "If so:"],
  ["If so:\n\n- One\n\n> Push", undefined],
  ["If so:\n\nPush", undefined],
  ["## If so:\n\n- Push", "If so:"],
  ["## Never\n\n- Push", "Never"],
  ["Never\n---\n\n- Push", "Never"],
  ["## Never\n\nThese lose work.\n\n- Push", "Never"],
  ["## Never\n\n- One\n\nThese are fine.\n\n- Push", undefined],
  ["## Never\n\nPush", undefined],
  ["## Never mind\n\n- Push", undefined],
  ["**Don't**\n\n- Push", "Don't"],
  ["| a | b |\n|-|-|\n| Dirty. Old. | Push |", "Dirty. Old."],
  ["| a | b | c |\n|-|-|-|\n| | One | Push |", undefined],
])("the lead-in in %j is %j", (text, leadIn) => {
  const sentences = sentencesIn(new Document("a.md", text)).filter((each) => each.text === "Push");
  expect(sentences.map(nearestLeadIn)).toEqual([leadIn]);
});

test("an item under a Never heading is a guard", () => {
  const guards = guardsOf(new Document("a.md", "## Never\n\n- Push\n\n## Steps\n\n- Pull"));
  expect(guards.map(({ text }) => text)).toEqual(["Never", "Push"]);
});
