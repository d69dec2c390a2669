import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GITLAB = ["--format", "gitlab"];
const reportOf = async (dir, ...paths) => JSON.parse((await dir.run([...paths, ...GITLAB])).stdout);

test("an entry has the fields that GitLab requires, and the status is still the gate", async () => {
  const dir = project({
    "skills/a/SKILL.md": skill("Use sudo."),
    "skills/a/invariants.yaml": { forbidden_phrases: [{ phrase: "sudo", why: "No root." }] },
    ".claude/skills": { link: "../skills" },
  }).commit();
  const [{ line }] = (await dir.json([])).findings;
  expect(await reportOf(dir, "./.claude/skills")).toEqual([
    {
      description: expect.stringMatching(/sudo.*\nWhy: No root\./),
      check_name: "forbidden-phrase",
      fingerprint: expect.any(String),
      severity: "major",
      location: { path: "skills/a/SKILL.md", lines: { begin: line } },
    },
  ]);
  expect((await dir.run(GITLAB)).status).toBe(1);
});

test("a clean run is an empty list", async () => {
  const dir = project({ "a/SKILL.md": skill("Go.") });
  expect(await dir.run(GITLAB)).toMatchObject({ status: 0, stdout: "[]\n" });
});

test("repeated warnings are minor, and have fingerprints that differ and stay", async () => {
  const body = "Use sudo.\n\nUse sudo.";
  const dir = project({
    "skillpin.yaml": { rules: { "forbidden-phrase": "warning" } },
    "a/SKILL.md": skill(body),
    "a/invariants.yaml": { forbidden_phrases: ["sudo"] },
  });
  const prints = (report) => report.map((each) => each.fingerprint);
  const before = await reportOf(dir);
  expect(before.map((each) => each.severity)).toEqual(["minor", "minor"]);
  expect(new Set(prints(before)).size).toBe(2);
  dir.write({ "a/SKILL.md": skill(`Start.\n\n${body}`) });
  expect(prints(await reportOf(dir))).toEqual(prints(before));
});
