import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";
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

test("the job summary opens with what is approved, old beside new, and a user's text stays text", async () => {
  const both = (text) => ({ "a/SKILL.md": skill(text), "b/SKILL.md": skill(text, "b") });
  const files = project(both("Never retag a release."))
    .commit()
    .write(both("Always retag a release."));
  await files.run(["accept", "--base", "main", "--reason", "Ask @ops | <img src=x>"]);
  const env = { GITHUB_STEP_SUMMARY: files.path("summary.txt") };
  await files.run(["--format", "github", "--base", "main"], { env });
  const [, first] = files.read("summary.txt").split(/^### /m);
  expect(first).toMatch(/^What this change approves/);
  expect(first).toContain(
    "| Ask `@ops` \\| \\<img src=x\\> | Never retag a release. | Always retag a release. | a/SKILL.md<br>b/SKILL.md |",
  );
});
