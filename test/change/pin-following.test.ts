import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const STEPS = "Back up the database, then check the restore on a spare machine.";
const reading = (name, text) => ({
  "a/SKILL.md": skill(`Read \`references/${name}.md\`.`),
  "a/invariants.yaml": `required_reads: [references/${name}.md]\n`,
  [`a/references/${name}.md`]: text,
});

test.each([
  [STEPS, false],
  ["Headings use sentence case.", true],
])("a read repointed to a new file that says %j: weakened is %s", async (text, isWeakened) => {
  const files = project(reading("old", STEPS)).commit();
  files.write({ "a/references/old.md": null });
  const { stdout } = await files.write(reading("new", text)).run(["--base", "HEAD"]);
  expect(stdout.includes("weakened-invariant")).toBe(isWeakened);
});

test.each([
  [STEPS, false],
  ["Headings use sentence case.", true],
])("a ban repointed to a new file that says %j: weakened is %s", async (text, isWeakened) => {
  const banning = (name, body) => ({
    ...reading(name, body),
    "a/invariants.yaml": { forbidden_phrases: [{ phrase: "jq", file: `references/${name}.md` }] },
  });
  const files = project(banning("old", STEPS)).commit();
  files.write({ "a/references/old.md": null });
  const { stdout } = await files.write(banning("new", text)).run(["--base", "HEAD"]);
  expect(stdout.includes("weakened-invariant")).toBe(isWeakened);
});
