import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never commit to main";
const listing = (...documents) => ({ "skillpin.yaml": { documents } });
const pinning = (...files) => listing({ files, required_phrases: [RULE] });
const BROKEN = {
  ...pinning("AGENTS.md", "agents/*.md"),
  "AGENTS.md": "Go.\n",
  "agents/a.md": "Go.\n",
  "agents/b.md": `${RULE}.\n`,
  "skills/s/SKILL.md": skill("Go.", "s"),
};
const [TOP, AGENT] = ["required-phrase AGENTS.md:1", "required-phrase agents/a.md:1"];

test.each([
  [".", [TOP, AGENT]],
  ["skillpin.yaml", [TOP, AGENT]],
  ["AGENTS.md", [TOP]],
  ["agents", [AGENT]],
  ["agents/*.md", [AGENT]],
  ["agents/b.md", []],
  ["agents/deleted.md", []],
  ["skills", []],
])("%s selects its documents", async (path, expected) => {
  expect(await project(BROKEN).found(path)).toEqual(expected);
});

test("documents are counted apart, in one thread or in memory", async () => {
  const { summary, findings } = await project(BROKEN).json();
  expect(summary).toMatchObject({ skills: 1, documents: 3, files: 4, pins: 3 });
  expect(findings[0]).not.toHaveProperty("skill");
  const config = JSON.stringify(pinning("a.md")["skillpin.yaml"]);
  expect((await lintFiles({ "skillpin.yaml": config, "a.md": "" })).summary.errors).toBe(1);
});

test("messages name the document", async () => {
  const { findings } = await project({
    ...listing({
      files: "docs/a.md",
      required_phrases: [{ phrase: RULE, section: "One" }, { sentence: "Sign each tag today." }],
      required_sections: ["Three"],
      forbidden_phrases: ["tag"],
      order: [["tag", "Never"]],
      budget: { max_bytes: 5, max_tokens: 1 },
    }),
    "docs/a.md": `# One\n\n# Two\n\n${RULE}. Sign each tag tomorrow.\n`,
  }).json();
  expect(findings.length).toBeGreaterThanOrEqual(6);
  expect(JSON.stringify(findings)).not.toMatch(/SKILL\.md|reference/);
  expect(findings.find(({ fate }) => fate === "moved").message).toContain("docs/a.md:5");
});

test("every entry that names a file binds it, and no host or default does", async () => {
  const files = project({
    "skillpin.yaml": {
      defaults: { required_phrases: ["Only in skills"] },
      documents: [
        { files: "*.md", budget: { max_bytes: 30_000, measure: "body" } },
        { files: "a.md", budget: { max_bytes: 30_010 } },
      ],
    },
    "a.md": `---\nname: Not A Skill\n---\n${"x".repeat(29_995)}`,
    "b.md": `---\nname: Not A Skill\n---\n[gone](gone.md) ${"x".repeat(29_000)}`,
  });
  expect(await files.found()).toEqual(["byte-budget a.md:4"]);
});

test("any text file may be pinned, and a glob passes over what is no document", async () => {
  const files = project({
    "skillpin.yaml": {
      exclude: ["d/old"],
      documents: [{ files: ["d/**", "!d/drafts"], required_phrases: ["set -e"] }],
    },
    ".gitignore": "*.log\n",
    "d/good.sh": "\uFEFF# <!-- \r\nset -e\r\n```\r\n",
    "d/deep/bad.toml": "a = 1\n",
    "d/logo.png": Buffer.from([137, 0, 1]),
    "d/run.log": "",
    "d/old/a.md": "",
    "d/drafts/a.md": "",
  });
  expect(await files.found()).toEqual(["required-phrase d/deep/bad.toml:1"]);
});

test.each(["AGENTS.md", "agents.md", "gone/*.md", "docs"])(
  "%s fails at any level",
  async (item) => {
    const files = project({
      "skillpin.yaml": { rules: { "stale-exception": "off" }, documents: [{ files: item }] },
      "Agents.md": "",
      "docs/a.md": "",
    });
    const failure = { status: 1, findings: [{ rule: "stale-exception", severity: "error" }] };
    expect(await files.json()).toMatchObject(failure);
    expect((await files.run(["accept", "--reason", "No."])).status).toBe(1);
    expect((await files.run(["budget"])).status).toBe(1);
  },
);

test("an unreadable document fails, and so does a deleted one by its path", async () => {
  const files = project({ ...pinning("a.md", "d/b.md"), "a.md": Buffer.from([0xff, 0x41]) });
  expect(await files.found("a.md")).toEqual(["unreadable-file a.md:1"]);
  for (const path of ["d/b.md", "d"])
    expect((await files.json([path])).findings).toMatchObject([{ rule: "stale-exception" }]);
});

test("a project below the PATH is found, and a link's target selects it", async () => {
  const files = project({
    "p/skillpin.yaml": pinning("CLAUDE.md")["skillpin.yaml"],
    "p/AGENTS.md": "Go.\n",
    "p/CLAUDE.md": { link: "AGENTS.md" },
  });
  for (const path of [".", "p/AGENTS.md"])
    expect(await files.found(path)).toEqual(["required-phrase p/CLAUDE.md:1"]);
});

test("a skill's file gets its built-in findings once", async () => {
  const files = project({ ...pinning("**/*.md"), "a/SKILL.md": skill(`${RULE}. Pub\u200blish.`) });
  expect(await files.found()).toEqual(["hidden-character a/SKILL.md:5"]);
});

test("--staged and standard input select only what they touch", async () => {
  const files = project(BROKEN).commit().write({ "agents/b.md": "Go.\n" });
  files.git("add", "-A");
  expect(await files.found("--staged")).toEqual([
    "removed-guard agents/b.md:1",
    "required-phrase agents/b.md:1",
  ]);
  expect(await files.found("--staged", "AGENTS.md")).toEqual([]);
  files.git("rm", "-rqf", "agents");
  expect((await files.json(["--staged", "--base", "none"])).findings).toMatchObject([
    { rule: "stale-exception" },
  ]);
  const { findings } = await files.json(["--stdin-filename", "agents/new.md"], { input: "Go." });
  expect(findings).toMatchObject([{ path: "agents/new.md" }]);
});

test("a copy in no skill selects its own entry", async () => {
  const files = project({
    "skillpin.yaml": {
      identical: [
        ["a/x.sh", "b/x.sh"],
        ["c", "d"],
      ],
    },
    ...{ "a/x.sh": "1", "b/x.sh": "1", "c/y": "1", "d/y": "2" },
  }).commit();
  expect(await files.found("a")).toEqual([]);
  files.write({ "a/x.sh": "2" }).git("add", "-A");
  for (const argument of ["a/x.sh", "a", "--staged"])
    expect(await files.found(argument)).toEqual(["identical-files b/x.sh:1"]);
  expect(await files.found()).toHaveLength(2);
});

test("budget lists documents, and update counts their failing pins", async () => {
  const files = project(BROKEN);
  const { skills, documents } = await files.json(["budget"]);
  expect([skills.length, documents[0]]).toMatchObject([1, { path: "AGENTS.md", maxBytes: null }]);
  const { status, stdout } = await files.run(["update"]);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/2 pins still fail/)]);
});
