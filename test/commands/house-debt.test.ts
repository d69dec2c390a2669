import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const ACCEPTED = "skillpin-accepted.yaml";
const BAN = { "skillpin.yaml": { defaults: { forbidden_phrases: ["oldctl"] } } };
const body = (text, name = "a") => ({ [`${name}/SKILL.md`]: skill(`\n${text}\n`, name) });
const accept = (files, ...more) => files.run(["accept", "--reason", "Old.", ...more]);
const status = async (files, ...args) => (await files.run(args)).status;

async function phasedIn(text = "Use oldctl.", config = BAN) {
  const files = project(body(text)).commit().write(config);
  expect((await accept(files)).status).toBe(0);
  files.git("add", "-A");
  expect(await status(files, "--staged")).toBe(0);
  return files.commit();
}

test("a further hit is refused, and is the one that is named", async () => {
  const files = (await phasedIn()).write(body("Run oldctl.\n\nUse oldctl."));
  expect(await accept(files)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("SKILL.md:6:"),
  });
  expect(await status(files)).toBe(1);
});

test("a hand-written entry hides nothing from a comparison", async () => {
  const files = await phasedIn();
  const entry = files.read(ACCEPTED).split("accepted:\n")[1];
  files.write({
    ...body("Use oldctl.", "b"),
    [ACCEPTED]: files.read(ACCEPTED) + entry.replace("a/SKILL", "b/SKILL"),
  });
  files.git("add", "-A");
  expect(await status(files)).toBe(0);
  for (const flags of [["--staged"], ["--base", "main"]])
    expect(await files.run(flags)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/does\s+not\s+count/),
    });
  expect((await accept(files)).status).toBe(1);
  expect((await accept(files, "--base", "main")).status).toBe(1);
});

test("an entry that was left over does not cover the words' return", async () => {
  const files = (await phasedIn()).write(body("Go.")).commit().write(body("Use oldctl."));
  expect(await status(files, "--base", "main")).toBe(1);
});

test("an entry for a hit does not cover a lost scope", async () => {
  const forbidden_phrases = [{ phrase: "oldctl", section: "Steps" }];
  const config = { "skillpin.yaml": { defaults: { forbidden_phrases } } };
  const files = await phasedIn("## Steps\n\nUse oldctl.", config);
  expect(await status(files.write(body("## Other\n\nUse oldctl.")))).toBe(1);
});

test("a requirement is phased in, and its debt follows a renamed skill", async () => {
  const overrides = [{ skills: ["*"], required_phrases: ["Ask first"] }];
  const files = await phasedIn("Go on. Then stop.", { "skillpin.yaml": { overrides } });
  files.write({ a: null, ...body("Go on. Then stop.", "b") });
  expect((await accept(files, "--base", "main")).status).toBe(0);
  expect(await status(files, "--base", "main")).toBe(0);
});

test("a merge may bring in accepted debt", async () => {
  const files = project(body("Go.")).commit();
  files.git("branch", "work");
  files.write(body("Use oldctl.", "b")).commit().write(BAN);
  await accept(files);
  files.commit().git("checkout", "-q", "work");
  files.git("merge", "--no-ff", "--no-commit", "main");
  expect(await status(files, "--staged")).toBe(0);
});

test("with no commit, nothing is old", async () => {
  expect((await accept(project({ ...body("Use oldctl."), ...BAN }))).status).toBe(1);
});

test("accepted findings are in the linted repository, wherever --config is", async () => {
  const config = project(BAN).path("skillpin.yaml");
  const files = project(body("Use oldctl. See [it](gone.md).")).commit();
  expect((await accept(files, "--config", config)).status).toBe(0);
  expect(files.read(ACCEPTED)).toContain("file: a/SKILL.md");
  expect(await status(files, "--config", config, "--base", "main")).toBe(0);
});

test("a file beside a --config inside the repository still counts", async () => {
  const files = project({
    ...body("See [it](gone.md)."),
    "ci/skillpin.yaml": {},
    [`ci/${ACCEPTED}`]: { accepted: [] },
  }).commit();
  await accept(files, "--config", "ci/skillpin.yaml");
  expect(files.read(`ci/${ACCEPTED}`)).toContain("../a/SKILL.md");
  expect(existsSync(files.path(ACCEPTED))).toBe(false);
  expect((await files.json(["--config", "ci/skillpin.yaml"])).findings).toEqual([]);
});

test("--prune keeps the entries of a plugin's rule that threw", async () => {
  const rule = `{ id: "x", summary: "X.", severity: "warning", checkSkill() { throw new Error("no"); } }`;
  const files = project({
    ...body("Go."),
    "house.mjs": `export default { name: "house", rules: [${rule}] };`,
    "skillpin.yaml": { plugins: ["./house.mjs"] },
    [ACCEPTED]: { accepted: [{ file: "a/SKILL.md", rule: "house/x", reason: "Old." }] },
  });
  expect((await files.run(["accept", "--prune", "--allow-plugins"])).status).toBe(0);
  expect(files.read(ACCEPTED)).toContain("house/x");
});

test.each([
  ["Do not run oldctl.", "Always run oldctl."],
  ["Never:\n\n- run oldctl", "Always:\n\n- run oldctl"],
  ["Never:\n\n- On prod:\n  - run oldctl", "Always:\n\n- On prod:\n  - run oldctl"],
  ["## What not to do\n\n- Run oldctl.", "## Steps\n\n- Run oldctl."],
  ["## Bad example\n\n```sh\noldctl\n```", "## Steps\n\n```sh\noldctl\n```"],
  ["## Deprecated\n\nRun oldctl.", "## Steps\n\nRun oldctl."],
  ["```sh\noldctl --dry-run\n```", "```sh\noldctl --force\n```"],
  ["| Never | Use |\n|-|-|\n| oldctl | x |", "| Use | Never |\n|-|-|\n| oldctl | x |"],
  ["<!-- Do not run oldctl. -->", "<!-- Run oldctl. -->"],
  ["Go. <!-- Do not run oldctl. -->", "Go. <!-- Run oldctl. -->"],
])("an entry for %j does not cover %j, which can be accepted again", async (before, after) => {
  const files = (await phasedIn(before)).write(body(after));
  expect([await status(files), await status(files, "--base", "main")]).toEqual([1, 1]);
  expect((await accept(files, "--prune")).status).toBe(0);
  expect(await status(files, "--base", "main")).toBe(0);
});

test("an entry outlasts layout, a move and an edit nearby", async () => {
  const files = await phasedIn("Go. Do not run oldctl here.");
  files.write(body("Wait.\n\n## Tools\n\n- **Don’t** run\n  `oldctl` here. Go on."));
  expect([await status(files), await status(files, "--base", "main")]).toEqual([0, 0]);
});

test("a refusal speaks of `defaults` only when a refused pin is from them", async () => {
  const own = { "a/invariants.yaml": { required_phrases: ["Stop"] } };
  const files = (await phasedIn()).write(own);
  expect((await accept(files)).stderr).toMatch(/where it is written:\n/);
  expect((await accept(files.write(body("Run oldctl.", "b")))).stderr).toContain("`defaults`");
});

test("accept --base --prune lints once, and prunes the file that a rename rewrote", async () => {
  const count = `appendFileSync(new URL("runs", import.meta.url), "x");`;
  const rule = `{ id: "x", summary: "X.", severity: "warning", checkSkill() { ${count} } }`;
  const files = await phasedIn("Use oldctl. Go on. Then stop. See [it](gone.md).");
  files.write({
    a: null,
    ...body("Use oldctl. Go on. Then stop.", "b"),
    "house.mjs": `import { appendFileSync } from "node:fs"; export default { name: "house", rules: [${rule}] };`,
    "skillpin.yaml": { ...BAN["skillpin.yaml"], plugins: ["./house.mjs"] },
  });
  expect((await accept(files, "--base", "main", "--prune", "--allow-plugins")).status).toBe(0);
  expect(files.read("runs")).toBe("x");
  expect(files.read(ACCEPTED).match(/file: .*/g)).toEqual(["file: b/SKILL.md"]);
});

test("accept --base does not call a finding unacceptable that `accept` would record", async () => {
  const files = (await phasedIn("Do not run oldctl.")).write(body("Do not run oldctl here."));
  const { status, stdout, stderr } = await accept(files, "--base", "main");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^a\/SKILL.md.*forbidden-phrase/)]);
  expect(stdout).toContain("record it with `skillpin accept");
});

test("an entry outlasts new words for a heading that still warns", async () => {
  const files = await phasedIn("## 4. Common pitfalls\n\nRun oldctl.");
  files.write(body("## 5. What not to do\n\nRun oldctl."));
  expect([await status(files), await status(files, "--base", "main")]).toEqual([0, 0]);
});
