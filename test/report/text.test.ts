import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS =
  "required_phrases:\n  - phrase: Never force-push a shared branch\n    id: push\n    why: It loses commits.\n";
const FILES = {
  "a/SKILL.md": skill("Never force-push a public branch."),
  "a/invariants.yaml": PINS,
  "b/SKILL.md": skill("Go.", "b"),
};

test("the text shows the line, the reason and the help", async () => {
  const { status, stdout } = await project(FILES).run();
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "error[required-phrase]: Required phrase "Never force-push a shared branch" is missing from SKILL.md. It was reworded: Never force-push a [-shared-]{+public+} branch
     --> a/SKILL.md:5:1
      |
    5 | Never force-push a public branch.
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
      |
      = why: It loses commits.
      = note: \`push\` is pinned here: a/invariants.yaml:2:5
      = help: Restore the wording "Never force-push a shared branch". If the new words mean the same, pin those instead.

    Found 1 error in 2 skills (2 files, 1 pin).
    "
  `);
});

test("a terminal gets colour and wrapped lines, and a long line is cut around its span", async () => {
  const long = project({
    "a/SKILL.md": skill(`${"種 word ".repeat(60)}wing it ${"word ".repeat(60)}`),
    "a/invariants.yaml": { forbidden_phrases: ["wing it"] },
  });
  const { stdout } = await long.run([], { terminal: { color: true, columns: 60 } });
  expect(stdout).toContain("\u001b[1;31merror[forbidden-phrase]");
  const lines = stdout
    .replace(/\u001b\[[\d;]*m/g, "")
    .replaceAll("種", "xx")
    .split("\n");
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(60);
  const at = lines.findIndex((line) => line.includes("^"));
  expect(lines[at - 1].slice(lines[at].indexOf("^"), lines[at].length)).toBe("wing it");
});

test("every error is printed, after the warnings, and only those are folded", async () => {
  const ids = Array.from({ length: 20 }, (_, i) => i);
  const files = ids.flatMap((i) => [
    [`a${i}/SKILL.md`, skill(`See [it](gone${i}.md).`, `a${i}`)],
    [`z${i}/SKILL.md`, skill("TODO: write the steps.", `z${i}`)],
  ]);
  const { stdout } = await project(Object.fromEntries(files)).run();
  expect(stdout.match(/^(?:error|warning)(?=\[)/gm)).toEqual([
    ...Array(5).fill("warning"),
    ...Array(20).fill("error"),
  ]);
});
