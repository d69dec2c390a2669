import { expect, test } from "vitest";
import { sampleSkill } from "../sample.js";

const { GOOD, BAD, sample } = sampleSkill(" Read x.md.");

test("workflow commands are escaped, use the repository's paths, and come with a job summary", async () => {
  const repository = sample(GOOD, "x,y/a")
    .commit()
    .write({ "x,y/a/SKILL.md": BAD, "skillpin.yaml": { hosts: ["codex", "claude-code"] } });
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
