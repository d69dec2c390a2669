import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const ban = (phrase) => ({ defaults: { forbidden_phrases: [phrase] } });
const SKILL = { "skills/a/SKILL.md": skill("Use oldctl.", "a") };
const CLEAN = { "skills/a/SKILL.md": skill("Go.", "a") };
const extending = (...entries) => ({ "skillpin.yaml": { extends: entries } });
const rulesOf = async (dir, ...args) => (await dir.json(args)).findings.map(({ rule }) => rule);
const installed = (files, manifest = {}) => ({
  ".gitignore": "node_modules\n",
  "node_modules/@acme/policy/package.json": { name: "@acme/policy", ...manifest },
  ...Object.fromEntries(
    Object.entries(files).map(([name, text]) => [`node_modules/@acme/policy/${name}`, text]),
  ),
});

test("a file that is reached twice counts once, and is named as the pin's", async () => {
  const dir = project({
    ...SKILL,
    ...extending("./p/a.yaml", "./p/b.yaml"),
    "p/a.yaml": { extends: "./base.yaml" },
    "p/b.yaml": { extends: "./base.yaml" },
    "p/base.yaml": ban("oldctl"),
  });
  const { findings } = await dir.json();
  expect(findings.map(({ related }) => related[0].path)).toEqual(["p/base.yaml"]);
});

test("maps merge key by key, and a later `rules` beats an earlier `defaults.rules`", async () => {
  const dir = project({
    "skills/a/SKILL.md": skill("TODO: write the steps.", "a"),
    "base.yaml": {
      policy: { require_invariants: true },
      defaults: { rules: { placeholder: "off" } },
    },
    "skillpin.yaml": {
      extends: "./base.yaml",
      policy: { max_bytes: 9000 },
      rules: { placeholder: "error" },
    },
  });
  expect((await rulesOf(dir)).sort()).toEqual(["placeholder", "policy"]);
});

test.each([
  [{}, "skillpin.yaml"],
  [{ exports: { ".": "./index.js" } }, "skillpin.yaml"],
  [{ exports: { "./skillpin.yaml": "./dist/policy.yaml" } }, "dist/policy.yaml"],
])("a package with %j is read from the disk, also for git's files", async (manifest, name) => {
  const files = installed({ [name]: ban("oldctl"), "index.js": "throw 1" }, manifest);
  const dir = project({ ...CLEAN, ...files, ...extending("@acme/policy") }).commit();
  dir.write(SKILL).git("add", "-A");
  for (const args of [[], ["--staged"], ["--tracked"], ["--base", "main"]])
    expect(await rulesOf(dir, ...args)).toEqual(["forbidden-phrase"]);
});

test("paths are from the extended file, in a package too", async () => {
  const block = (text) => `<!-- sign:start -->\n${text}\n<!-- sign:end -->\n`;
  const dir = project({
    "skills/a/SKILL.md": skill(`Go.\n\n${block("Sign no tag.")}`, "a"),
    ...extending("@acme/policy"),
    ...installed({
      "skillpin.yaml": { extends: "./more/blocks.yaml", overrides: [{ skills: "elsewhere" }] },
      "more/blocks.yaml": {
        shared_blocks: { sign: "sign.md" },
        defaults: { required_phrases: [{ phrase: "Go", enforced_by: "check.sh" }] },
      },
      "more/sign.md": block("Sign every tag."),
      "more/check.sh": "true\n",
    }),
  }).commit();
  for (const args of [[], ["--tracked"]])
    expect(await dir.found(...args)).toEqual([expect.stringMatching(/^shared-block skills/)]);
});

test.each([
  ["./gone.yaml", /^skillpin.yaml:2:5: .*names no file/],
  ["@acme/gone", /^skillpin.yaml:2:5: .*no installed package/],
  ["./b.yaml", /^b.yaml:1:10: .*skillpin.yaml → b.yaml → skillpin.yaml/],
])("%s stops the run", async (entry, cause) => {
  const { status, stderr } = await project({
    ...CLEAN,
    "skillpin.yaml": `extends:\n  - "${entry}"\n`,
    "b.yaml": "extends: ./skillpin.yaml\n",
  }).run();
  expect([status, stderr.replace(/^error: /, "")]).toEqual([2, expect.stringMatching(cause)]);
});

test.each([
  "marigold: tulip\n",
  "`marigold\n",
  "extends: ./marigold.yaml\n",
  "defaults: { shared_blocks: [marigold] }\n",
  "defaults:\n  required_phrases: [Stop here] # marigold\n",
])("an outside file is not quoted, even through a link: %j", async (text) => {
  const link = project({ "private.yaml": text }).path("private.yaml");
  const dir = project({ ...CLEAN, "base.yaml": { link }, ...extending("./base.yaml") }).commit();
  const { status, stdout, stderr } = await dir.run();
  expect(status).toBeGreaterThan(0);
  expect(stdout + stderr).not.toContain("marigold");
});

test.each([
  ["a dropped entry", { "skillpin.yaml": {} }],
  ["a dropped pin", { "p/base.yaml": { policy: { max_bytes: 9000 } } }],
  ["a raised limit", { "p/base.yaml": { ...ban("oldctl"), policy: { max_bytes: 9001 } } }],
])("%s is a weakening that can be approved", async (_, edit) => {
  const base = { ...ban("oldctl"), policy: { max_bytes: 9000 } };
  const dir = project({ ...CLEAN, "p/base.yaml": base, ...extending("./p/base.yaml") }).commit();
  dir.write(edit).git("add", "-A");
  for (const args of [["--staged"], ["--base", "main"]])
    expect((await dir.found(...args))[0]).toMatch(/^weakened-invariant skillpin.yaml/);
  await dir.run(["accept", "--base", "main", "--reason", "Agreed."]);
  expect(await dir.found("--base", "main")).toEqual([]);
});

test("pins may move into an extended file", async () => {
  const dir = project({ ...CLEAN, "skillpin.yaml": ban("oldctl") }).commit();
  dir.write({ "base.yaml": ban("oldctl"), ...extending("./base.yaml") });
  expect(await dir.found("--base", "main")).toEqual([]);
});

test("a base's entry that cannot be read is reported, and hides no other loss", async () => {
  const config = { extends: "@acme/gone", ...ban("oldctl") };
  const dir = project({ ...CLEAN, "skillpin.yaml": config }).commit();
  const { findings } = await dir.write({ "skillpin.yaml": {} }).json(["--base", "main"]);
  expect(findings.map(({ message }) => message).sort()).toEqual([
    expect.stringContaining("@acme/gone"),
    expect.stringContaining("oldctl"),
  ]);
});

test("a dropped plugin is a weakening", async () => {
  const dir = project({ ...CLEAN, "skillpin.yaml": { plugins: ["./house.mjs"] } }).commit();
  dir.write({ "skillpin.yaml": {} });
  expect(await rulesOf(dir, "--base", "main")).toEqual(["weakened-invariant"]);
});

test("a staged edit of an extended file selects the skills of a project elsewhere", async () => {
  const dir = project({
    "app/skills/a/SKILL.md": SKILL["skills/a/SKILL.md"],
    "app/skillpin.yaml": { extends: "../policy/skillpin.yaml" },
    "policy/skillpin.yaml": {},
  }).commit();
  dir.write({ "policy/skillpin.yaml": ban("oldctl") }).git("add", "-A");
  expect(await rulesOf(dir, "--staged")).toEqual(["forbidden-phrase"]);
});

test("the hook answers an edit of an extended file, and lists what it lost", async () => {
  const base = { plugins: "./house.mjs", rules: { "house/owner": "error" } };
  const dir = project({ ...SKILL, "base.yaml": base, ...extending("./base.yaml") }).commit();
  const send = async (event) => {
    const input = JSON.stringify({ session_id: dir.root, cwd: dir.root, ...event });
    const { stdout, stderr } = await dir.run(["hook"], { input });
    return stdout + stderr;
  };
  const edit = (content) => {
    dir.write({ "base.yaml": content });
    const tool_input = { file_path: dir.path("base.yaml") };
    return send({ hook_event_name: "PostToolUse", tool_name: "Edit", tool_input });
  };
  expect(await edit({ rulse: {} })).toContain("cannot use base.yaml after this edit");
  expect(await edit(ban("oldctl"))).toContain("forbidden-phrase");
  await edit({ ...base, rules: { "house/owner": "off" } });
  expect(await send({ hook_event_name: "Stop" })).toContain("`house/owner` was lowered");
});
