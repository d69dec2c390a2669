import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import plugin from "../examples/plugin/index.js";
import { testRule } from "../src/index.js";
import { project } from "./command.js";
import { skill } from "./helpers.js";

test.each(plugin.rules)("the examples of house/$id hold", (rule) => testRule(rule));

test("the example project passes", async () => {
  const dir = project();
  cpSync("examples", dir.root, { recursive: true });
  expect(await dir.json(["--allow-plugins"], { cwd: "project" })).toMatchObject({
    findings: [],
    summary: { skills: 1 },
  });
});

test("the policy and the plugin work as installed packages", async () => {
  const dir = project({
    "skillpin.yaml": { extends: ["@example/skill-policy"], plugins: ["@example/skill-rules"] },
    "a/SKILL.md": skill(
      `Commit with --no-verify.\n\n- ${"Go on ".repeat(21)}\n\n  ~~~\n  ls\n  ~~~`,
    ),
  });
  cpSync("examples/policy", dir.path("node_modules/@example/skill-policy"), { recursive: true });
  cpSync("examples/plugin", dir.path("node_modules/@example/skill-rules"), { recursive: true });
  const { findings } = await dir.json(["--allow-plugins"]);
  expect(findings.map(({ rule }) => rule).sort()).toEqual([
    "forbidden-phrase",
    "house/fence-language",
    "house/long-sentence",
    "house/owner",
  ]);
});
