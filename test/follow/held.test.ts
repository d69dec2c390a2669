import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const STEPS = ["Pause the queue", "Resume the queue"];
const PAUSE = "1. Pause the queue.\n2. Deploy.\n";

describe.each([
  ["an all_of", [{ all_of: STEPS }]],
  ["plain pins", STEPS],
  ["whole sentences", STEPS.map((phrase) => ({ phrase, whole_sentence: true }))],
  ["sentences", STEPS.map((step) => ({ sentence: `${step}.` }))],
])("with %s", (_name, required_phrases) => {
  test("text that another pin holds is no rewording", async () => {
    expect(await lintSkill(PAUSE, { required_phrases })).toMatchObject([{ fate: "gone" }]);
  });

  test("a rewording further on is still found", async () => {
    const findings = await lintSkill(`${PAUSE}3. Restart the queue.`, { required_phrases });
    expect(findings).toMatchObject([{ message: expect.stringContaining("{+Restart+}") }]);
  });
});

test("a pin on a part of the old words does not hide their rewording", async () => {
  const required_phrases = ["Never retag a version that is published", "Never retag a version"];
  const findings = await lintSkill("Never retag a version.", { required_phrases });
  expect(findings).toMatchObject([{ fate: "reworded" }]);
});

test("update --accept does not take another pin's text", async () => {
  const pins = "required_phrases:\n  - Pause the queue\n  - { id: go, phrase: Resume the queue }\n";
  const dir = project({ "a/SKILL.md": skill(PAUSE), "a/invariants.yaml": pins });
  expect((await dir.run(["update", "--accept", "go"])).status).not.toBe(0);
  expect(dir.read("a/invariants.yaml")).toBe(pins);
});
