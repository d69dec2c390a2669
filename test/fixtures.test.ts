import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { lintPaths } from "../src/index.js";

const cwd = fileURLToPath(new URL("../skills-fixtures", import.meta.url));

const FAILING = {
  "accept-order-recipe": [
    { rule: "required-condition", severity: "error", id: "malformed-order", line: 8 },
    { rule: "tool-recipe", severity: "error", id: "no-parser", line: 12 },
  ],
  "late-stop-rule": [{ rule: "front-of-file", severity: "error", id: "stop-on-lag", line: 125 }],
  "orchestrate-reworded": [
    { rule: "required-phrase", severity: "error", id: "one-line", line: 13, fate: "reworded" },
  ],
  oversized: [{ rule: "byte-budget", severity: "error", line: 22 }],
  "roll-back-trimmed": [
    { rule: "required-phrase", message: expect.stringContaining("Never restore the snapshot.") },
    { rule: "required-phrase", message: expect.stringContaining("Tell the support team") },
  ],
};

test.each(readdirSync(join(cwd, "passing")))(
  "passing/%s has pins and no findings",
  async (name) => {
    const { findings, summary } = await lintPaths([`passing/${name}`], { cwd });
    expect(findings).toEqual([]);
    expect(summary.pins).toBeGreaterThan(0);
  },
);

test.each(Object.entries(FAILING))("failing/%s", async (name, expected) => {
  const { findings } = await lintPaths([`failing/${name}`], { cwd });
  expect(findings).toMatchObject(
    expected.map((finding) => ({ ...finding, skill: name, path: `failing/${name}/SKILL.md` })),
  );
});

test("failing/team-drifted breaks each kind of pin in its skillpin.yaml", async () => {
  const { findings } = await lintPaths(["."], { cwd: join(cwd, "failing/team-drifted") });
  expect(findings.map(({ rule, path }) => `${rule} ${path}`).sort()).toEqual([
    "identical-files deploy-shop/regions.txt",
    "required-phrase TEAM.md",
    "required-section deploy-shop/SKILL.md",
  ]);
});

test("every failing fixture has its findings listed", () => {
  expect(readdirSync(join(cwd, "failing")).sort()).toEqual([
    ...Object.keys(FAILING),
    "team-drifted",
  ]);
});
