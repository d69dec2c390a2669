import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const [PUSH, SIGN] = ["Never force-push a shared branch.", "Always sign the tag."];
const pinned = (name, ...rules) => ({
  [`${name}/SKILL.md`]: skill(["Go.", ...rules].join("\n\n"), name),
  [`${name}/invariants.yaml`]: { required_phrases: ["Go", ...rules] },
});

function staged(files, change) {
  files.write(change).git("add", "-A");
  return files;
}
const dropped = (more = {}) =>
  staged(project({ ...pinned("a", PUSH), ...more }).commit(), pinned("a"));

const errorsOf = ({ findings }) => findings.filter(({ severity }) => severity === "error");

/** The arguments that a shell makes of the command in a help. */
function pasted(help) {
  const [, words] = /`skillpin (.*?)`/.exec(help.replace("…", "Meant."));
  const printed = execFileSync("sh", ["-c", `printf '%s\\n' ${words}`], { encoding: "utf8" });
  return printed.trimEnd().split("\n");
}

test.each([
  [["--staged"]],
  [["--tracked"]],
  [["--base", "main"]],
  [["--base", "main@{0}", "a"]],
  [["--staged", "--config", "our rules/skillpin.yaml"]],
])("%j fails when a rule goes with its pin, until the help is followed", async (args) => {
  const files = dropped({ "our rules/skillpin.yaml": "rules: {}" });
  const result = await files.json(args);
  expect([result.status, errorsOf(result)]).toMatchObject([1, [{ rule: "weakened-invariant" }]]);
  expect((await files.run(pasted(errorsOf(result)[0].help))).status).toBe(0);
  expect(await staged(files, {}).json(args)).toMatchObject({ status: 0, findings: [] });
});

test("a narrow terminal does not break the command", async () => {
  const { stdout } = await dropped().run(["--staged"], { terminal: { color: false, columns: 50 } });
  expect(stdout).toContain('`skillpin accept --base HEAD --reason "…"`');
});

test.each([[["--staged"]], [["--tracked"]], [[]]])(
  "%j --base none compares nothing",
  async (args) => {
    expect(await dropped().found(...args, "--base", "none")).toEqual([]);
  },
);

test.each(["--staged", "--tracked"])("%s lets the first commit through", async (flag) => {
  const files = project();
  files.git("init", "-q");
  expect((await staged(files, pinned("a", PUSH)).run([flag])).status).toBe(0);
});

test.each(["--staged", "--tracked"])(
  "%s reports the last skill's deletion once a rule",
  async (flag) => {
    const files = staged(project(pinned("a", PUSH, SIGN)).commit(), { a: null });
    const { findings } = await files.json([flag]);
    expect(findings.map(({ severity, message }) => `${severity}: ${message}`).sort()).toEqual([
      "error: The skill `a` was removed, with its 3 pins.",
      `warning: The skill \`a\` was removed, with its 2 guards, such as "${PUSH}"`,
    ]);
    await files.run(pasted(findings[0].help));
    expect(await staged(files, {}).found(flag)).toEqual([]);
  },
);

test.each([
  ["skills", 1],
  ["skills/*", 1],
  ["skills/a", 1],
  ["linked", 1],
  ["skills/b", 0],
  ["other", 0],
])("--staged %s sees a deleted skill only if it names it", async (path, status) => {
  const at = (folder) => ({ [`${folder}/SKILL.md`]: skill("Go.", folder.split("/")[1]) });
  const pins = { "skills/a/invariants.yaml": { required_phrases: ["Go"] } };
  const files = project({ ...at("skills/a"), ...at("skills/b"), ...at("other/c"), ...pins });
  staged(files.write({ linked: { link: "skills" } }).commit(), { "skills/a": null });
  expect((await files.run(["--staged", path])).status).toBe(status);
});

test("a deleted skill that had no guards or pins is no finding", async () => {
  const files = project({ ...pinned("a"), "b/SKILL.md": skill("Go.", "b") }).commit();
  expect(await staged(files, { b: null }).found("--staged")).toEqual([]);
});

describe.each(["--staged", "--tracked"])("%s in a merge", (flag) => {
  /** The other side dropped a rule of `a` and all of `c`, and this side added a rule to `b`. */
  function merging() {
    const files = project({ ...pinned("a", PUSH), ...pinned("b"), ...pinned("c", PUSH) }).commit();
    files.git("switch", "-qc", "theirs");
    files.write({ ...pinned("a"), c: null }).commit();
    files.git("switch", "-q", "main");
    files.write(pinned("b", SIGN)).commit();
    files.git("merge", "-q", "--no-commit", "theirs");
    return files;
  }

  test("leaves out what the other side lost, unless a base is given", async () => {
    const files = merging();
    expect(await files.found(flag)).toEqual([]);
    expect((await files.run([flag, "--base", "HEAD"])).status).toBe(1);
  });

  test("knows the other side before git has written MERGE_HEAD", async () => {
    const files = merging().write({ ".git/MERGE_HEAD": null });
    const env = { [`GITHEAD_${files.git("rev-parse", "theirs").trim()}`]: "theirs" };
    expect((await files.json([flag], { env })).findings).toEqual([]);
  });

  test("reports what the merge itself loses", async () => {
    const result = await staged(merging(), pinned("b")).json([flag]);
    expect(errorsOf(result)).toMatchObject([{ rule: "weakened-invariant", skill: "b" }]);
  });
});
