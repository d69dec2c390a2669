import { expect, test } from "vitest";
import { JOBS } from "../playground/jobs.js";
import { PORTABLE } from "../src/text/runtime.js";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const files = {
  "a/SKILL.md": skill(
    "Never push. See [it](gone.md).\n\n## Input\n\nValidate the arguments with `jq`, and reject malformed JSON from the caller.",
  ),
  "b/SKILL.md": `\uFEFF${skill("Never pull 😀.", "b").replaceAll("\n", "\r\n")}`,
};

test("the page finds what `check` does", async () => {
  const { findings } = await JOBS.check({ files }, PORTABLE);
  expect(findings.length).toBeGreaterThan(0);
  expect(findings).toEqual((await project(files).json([])).findings);
});

test("it writes what `init` does, and names the scope that it leaves out", async () => {
  const written = await JOBS.init({ files }, PORTABLE);
  const disk = project(files);
  await disk.run(["init"]);
  const paths = ["a/invariants.yaml", "b/invariants.yaml"];
  expect(written.files).toEqual(Object.fromEntries(paths.map((path) => [path, disk.read(path)])));
  expect(written.notes[1]).toMatch(/^a\/SKILL.md:\d+: section "Input" gets no `validation_prose`/);
});
