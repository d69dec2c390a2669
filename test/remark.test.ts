import { readFileSync } from "node:fs";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import remarkSkillpin from "../src/remark.js";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const BAN = { forbidden_phrases: ["oldctl"] };

async function messagesOf(dir, path, value = dir.read(path), options = undefined) {
  const processor = unified().use(remarkParse).use(remarkSkillpin, options);
  processor.compiler = () => "";
  return (await processor.process({ cwd: dir.root, path, value })).messages;
}

test.each([
  ["text", (text) => text],
  ["bytes with CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
])("the vfile's %s is linted, and not the disk's", async (_, saved) => {
  const dir = project({ "a/SKILL.md": skill("Go."), "a/invariants.yaml": BAN });
  const text = skill("Use oldctl.");
  const line = text.split("\n").indexOf("Use oldctl.") + 1;
  expect(await messagesOf(dir, "a/SKILL.md")).toEqual([]);
  expect(await messagesOf(dir, "a/SKILL.md", saved(text))).toMatchObject([
    {
      source: "skillpin",
      ruleId: "forbidden-phrase",
      fatal: true,
      place: { start: { line, column: 5 }, end: { line, column: 11 } },
    },
  ]);
});

test("a reference's warning is on the reference alone, and is not fatal", async () => {
  const dir = project({
    "a/SKILL.md": skill("Read `references/x.md`."),
    "a/references/x.md": "Never pub\u200blish.\n",
  });
  expect(await messagesOf(dir, "a/SKILL.md")).toEqual([]);
  expect(await messagesOf(dir, "a/references/x.md")).toMatchObject([
    { ruleId: "hidden-character", fatal: false },
  ]);
});

test("a document is linted by `config`, and any other file is left alone", async () => {
  const dir = project({
    "other.yaml": { documents: [{ files: "AGENTS.md", ...BAN }] },
    "AGENTS.md": "Go.\n",
  });
  const lint = (path) => messagesOf(dir, path, "Use oldctl.\n", { config: "other.yaml" });
  expect(await lint("AGENTS.md")).toMatchObject([{ ruleId: "forbidden-phrase" }]);
  expect(await lint("README.md")).toEqual([]);
  expect(await lint(undefined)).toEqual([]);
});

test.each([
  ["skillpin.yaml", "not-linted"],
  ["a/invariants.yaml", "invalid-invariants"],
])("a bad %s is fatal, and is named", async (path, ruleId) => {
  const dir = project({ "a/SKILL.md": skill("Go."), [path]: "nonsense: 1\n" });
  expect(await messagesOf(dir, "a/SKILL.md")).toMatchObject([
    { ruleId, fatal: true, reason: expect.stringContaining(`${path}:1:1: `) },
  ]);
});

test("a project's plugins run only under `allowPlugins`", async () => {
  const dir = project({
    "a/SKILL.md": skill("Go."),
    "skillpin.yaml": { plugins: ["./house.mjs"] },
    "house.mjs": readFileSync("examples/plugin/index.js"),
  });
  const lint = (options) => messagesOf(dir, "a/SKILL.md", undefined, options);
  expect(await lint({})).toMatchObject([{ ruleId: "not-linted", fatal: true }]);
  expect(await lint({ allowPlugins: true })).toMatchObject([{ ruleId: "house/owner" }]);
});
