import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { lintPaths } from "../src/index.js";
import { project } from "./command.js";

const read = (path) => readFileSync(`claude-plugin/${path}`, "utf8");
const SKILL = "skills/edit-pinned-skill/SKILL.md";
const PINS = "skills/edit-pinned-skill/invariants.yaml";

test("the plugin has no findings", async () => {
  expect((await lintPaths(["claude-plugin"])).findings).toEqual([]);
});

test("its pins hold its limits", async () => {
  const dir = project({ [SKILL]: read(SKILL).replace(/^- .*\n/gm, ""), [PINS]: read(PINS) });
  const { findings } = await dir.json([]);
  expect(findings.filter(({ rule }) => rule === "required-phrase")).toHaveLength(3);
});

test("it has the package's version, by which Claude Code finds an update", () => {
  expect(JSON.parse(read(".claude-plugin/plugin.json")).version).toBe(manifest.version);
});
