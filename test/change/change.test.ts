import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const BODY = "# Top\n\n## Input\n\nTag the release now.";
const need = (...entries) => ({ required_phrases: entries });

test("the base is where the branch started", async () => {
  const repository = project({ "a/SKILL.md": skill(BODY) }).commit();
  repository.git("branch", "work");
  repository
    .write({ "a/invariants.yaml": need("Tag") })
    .commit()
    .git("checkout", "-q", "work");
  expect(await repository.found("--base", "main")).toEqual([]);
});

test("a shallow clone is told how to fetch the base", async () => {
  const origin = project({ "a/SKILL.md": skill(BODY) })
    .commit()
    .commit();
  const clone = project();
  clone.git("clone", "-q", "--depth=1", `file://${origin.root}`, ".");
  expect(await clone.run(["--base", "HEAD~1"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("git fetch --unshallow"),
  });
  expect(await project({ "a/SKILL.md": skill(BODY) }).run(["--base", "main"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("git repository"),
  });
});
