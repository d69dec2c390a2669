import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GUARDED = skill("Never retag a release.\n\nTag the commit.\n\nDo not push to main.\n");

test("the text lists each guard that no pin holds", async () => {
  const { status, stdout } = await project({
    "a/SKILL.md": GUARDED,
    "a/invariants.yaml": { required_phrases: ["Never retag a release."] },
    "b/SKILL.md": skill("Go.", "b"),
  }).run(["coverage"]);
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "a/SKILL.md: 1 of 2 guard sentences pinned (50%)",
    "    9  Do not push to main.",
    "",
    "b/SKILL.md: no guard sentences",
    "",
    "In all: 1 of 2 guard sentences pinned (50%).",
    "Each sentence listed could be deleted with no pin failing. `skillpin init` pins them.",
    "",
  ]);
});

test("there is no advice when every guard is pinned", async () => {
  const { stdout } = await project({
    "a/SKILL.md": GUARDED,
    "a/invariants.yaml": { required_phrases: ["Never retag a release.", "Do not push to main."] },
  }).run(["coverage"]);
  expect(stdout).toBe(
    "a/SKILL.md: 2 of 2 guard sentences pinned (100%)\n\nIn all: 2 of 2 guard sentences pinned (100%).\n",
  );
});
