import { expect, test, vi } from "vitest";
import { Document } from "../../src/document/document.js";
import { findSentences } from "../../src/pins/sentence.js";
import { survey } from "../../src/pins/survey.js";
import { sentencesIn } from "../../src/passages/sentences.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

vi.mock("../../src/passages/sentences.js", { spy: true });
vi.mock("../../src/pins/survey.js", { spy: true });

test("a search for a sentence that was cut short does not spoil the next", () => {
  const document = new Document("a.md", "Never retag.\n");
  const scope = { document, spans: [document.whole], description: "a.md" };
  const find = (): unknown[] => findSentences({ sentence: "Never retag." }, scope);
  vi.mocked(sentencesIn).mockImplementationOnce(() => {
    throw new Error("out of time");
  });
  expect(find).toThrow("out of time");
  expect(find()).toHaveLength(1);
});

test("coverage does not run a pattern again that has run out of time", async () => {
  const { stderr } = await project({
    "a/SKILL.md": skill(`Never retag. ${"a".repeat(60)}`),
    "a/invariants.yaml": { required_phrases: [{ pattern: "(a+)+b" }] },
  }).run(["coverage"]);
  expect(stderr).toContain("counts as pinning nothing");
  expect(survey).not.toHaveBeenCalled();
});
