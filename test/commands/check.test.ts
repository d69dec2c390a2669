import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";
import { sampleSkill } from "../sample.js";

const PUSH_PIN =
  "required_phrases:\n  - phrase: Never force-push a shared branch\n    id: push\n    why: It loses commits.\n";
const FILES = {
  "a/SKILL.md": skill("Never force-push a public branch."),
  "a/invariants.yaml": PUSH_PIN,
  "b/SKILL.md": skill("Go.", "b"),
};
const WARNS = {
  "a/SKILL.md": skill("Go."),
  "a/invariants.yaml": { required_phrases: [{ phrase: "Stop", severity: "warning" }] },
};

const { BAD, sample } = sampleSkill();

test.each([
  [["b"], 0],
  [["a/invariants.yaml"], 1],
  [["*/SKILL.md"], 1],
  [["nowhere"], 2],
  [["--bogus"], 2],
  [["--format", "xml"], 2],
  [["--max-warnings", "few"], 2],
  [["rules", "order"], 0],
  [["rules", "ordre"], 2],
  [["--help"], 0],
])("%j exits %i", async (args, expected) => {
  const { status, stdout, stderr } = await project(FILES).run(args);
  expect([status, stdout === "", stderr === ""]).toEqual([
    expected,
    expected === 2,
    expected !== 2,
  ]);
});

test("warnings fail a run only past --max-warnings, and --quiet hides them", async () => {
  const warned = project(WARNS);
  expect((await warned.run(["--max-warnings", "1"])).status).toBe(0);
  expect(await warned.run(["--max-warnings", "0", "--quiet"])).toMatchObject({
    status: 1,
    stdout: "",
  });
});

test("standard input stands in for any file of a skill, which need not exist", async () => {
  const status = async (path, input) =>
    (await sample().run(["--stdin-filename", path], { input })).status;
  expect([
    await status("a/SKILL.md", BAD),
    await status("a/x.md", "Go."),
    await status("a/invariants.yaml", "]"),
  ]).toEqual([1, 1, 1]);
  expect([
    await status("new/SKILL.md", skill("Go.", "new")),
    await status("notes.md", "Go."),
  ]).toEqual([0, 0]);
});
