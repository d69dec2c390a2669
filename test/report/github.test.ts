import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GOOD = skill("Never retag. Read x.md.");
const BAD = skill("Tag freely. Read x.md.");
const PINS = {
  required_phrases: [
    { phrase: "Never retag", why: "100%\n::error::two" },
    { phrase: "Stop", file: "x.md" },
  ],
};
const sample = (text = GOOD, at = "a") =>
  project({ [`${at}/SKILL.md`]: text, [`${at}/x.md`]: "Stop.\n", [`${at}/invariants.yaml`]: PINS });

test("workflow commands are escaped, use the repository's paths, and come with a job summary", async () => {
  const repository = sample(GOOD, "x,y/a").commit().write({ "x,y/a/SKILL.md": BAD });
  const env = { GITHUB_STEP_SUMMARY: repository.path("summary.txt") };
  const { stdout } = await repository.run(["--format", "github", "--base", "main"], {
    cwd: "x,y",
    env,
  });
  expect(stdout.match(/^::\w+/gm)).toEqual(["::warning", "::error"]);
  expect(stdout).toMatch(/file=x%2Cy\/a\/SKILL\.md,line=5.*100%25/);
  expect(repository.read("summary.txt").match(/^### .*/gm)).toEqual([
    "### Weakened pins and removed guards",
    "### Findings",
    "### Tightest budgets",
    "### Gone (1)",
  ]);
});
