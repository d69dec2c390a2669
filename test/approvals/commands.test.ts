import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const FOLDER = ".skillpin/approvals";
const RULE = "Never force-push a shared branch.";
const REST = "List the commits.\n\nWrite the notes.\n\nTag the release.\n\nTell the team.";
const saying = (text, name = "a") => ({ [`${name}/SKILL.md`]: skill(`${REST}\n\n${text}`, name) });
const retries = (count) => saying(`Never retry more than ${count} times.`);
const approve = (files, base = "main", ...more) =>
  files.run(["accept", "--base", base, "--reason", "It is locked.", ...more]);
const open = async (files, ...flags) =>
  (await files.json(flags.length > 0 ? flags : ["--base", "main"])).findings.map((f) => f.path);
const names = (files) => (existsSync(files.path(FOLDER)) ? readdirSync(files.path(FOLDER)) : []);

function branched(contents) {
  const files = project(contents).commit();
  files.git("checkout", "-qb", "work");
  return files;
}

function rename(files, from, to) {
  files.git("mv", from, to);
  const path = `${to}/SKILL.md`;
  return files.write({ [path]: files.read(path).replace(`name: ${from}`, `name: ${to}`) }).commit();
}

test("an approval covers no other skill, and is listed with its reason", async () => {
  const files = branched({ ...saying(RULE), ...saying(RULE, "b") }).write(saying(""));
  await approve(files);
  for (const command of ["check", "diff"])
    expect((await files.run([command, "--base", "main"])).stdout).toMatch(/It is locked\./);
  expect(await open(files.write(saying("", "b")))).toEqual(["b/SKILL.md"]);
});

test.each(["--staged", "--tracked"])("%s reads an approval once it is added", async (flag) => {
  const files = branched(saying(RULE)).write(saying(""));
  files.git("add", "-A");
  await approve(files);
  expect(await open(files, flag)).toEqual(["a/SKILL.md"]);
  files.git("add", "-A");
  expect(await open(files, flag)).toEqual([]);
});

test("a merged approval is no part of a chain", async () => {
  const files = project(retries(2)).commit();
  await approve(files.write(retries(3)));
  files.commit().write(retries(2)).commit().git("checkout", "-qb", "work");
  await approve(files.write(retries(3)).commit().write(retries(4)), "HEAD");
  expect(await open(files)).toEqual(["a/SKILL.md"]);
});

test("a merged approval is not revived by a new name, and can be given again", async () => {
  const files = project(retries(2)).commit();
  await approve(files.write(retries(3)));
  files.commit().write(retries(2)).commit().git("checkout", "-qb", "work");
  files.git("mv", `${FOLDER}/${names(files)[0]}`, `${FOLDER}/tidy.yaml`);
  expect(await open(files.write(retries(3)))).toEqual(["a/SKILL.md"]);
  await approve(files);
  expect(await open(files)).toEqual([]);
});

test("a second run approves only its own step, and a third nothing", async () => {
  const files = branched(retries(2));
  await approve(files.write(retries(3)));
  await approve(files.commit().write(retries(4)));
  await approve(files);
  const texts = names(files).map((name) => files.read(`${FOLDER}/${name}`));
  expect(texts.map((text) => text.match(/\d(?= times)/g).join()).sort()).toEqual(["2,3", "3,4"]);
  expect(await open(files)).toEqual([]);
});

test("an approval follows a skill that the branch renames, or the base", async () => {
  const files = branched(saying(RULE));
  await approve(files.write(saying("")));
  files.commit().git("checkout", "-qb", "renamed");
  expect(await open(rename(files, "a", "b"))).toEqual([]);
  files.git("checkout", "-q", "main");
  rename(files, "a", "c").git("checkout", "-q", "work");
  files.git("rebase", "main");
  expect(await open(files)).toEqual([]);
});

test("two branches that approve the same change write different files", async () => {
  const files = branched(saying(RULE));
  await approve(files.write(saying("")));
  const first = names(files);
  files.commit().git("checkout", "-qb", "other", "main");
  await approve(files.write(saying("")));
  expect(new Set([...first, ...names(files)]).size).toBe(2);
});

test("--prune waits for the remote's default branch", async () => {
  const files = project(saying(RULE)).commit();
  files.git("update-ref", "refs/remotes/origin/trunk", "HEAD");
  files.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk");
  await approve(files.write(saying("")));
  await files.commit().run(["accept", "--prune"]);
  expect(names(files)).toHaveLength(1);
  files.git("update-ref", "refs/remotes/origin/trunk", "HEAD");
  await files.run(["accept", "--prune"]);
  expect(names(files)).toEqual([]);
});

test("with --config, an approval stays in the repository that is linted", async () => {
  const config = project({ "skillpin.yaml": "" }).path("skillpin.yaml");
  const files = branched(saying(RULE)).write(saying(""));
  await approve(files, "main", "--config", config);
  expect(names(files)).toHaveLength(1);
  expect(await open(files, "--base", "main", "--config", config)).toEqual([]);
});

test("a malformed approval is named, with its line and cause", async () => {
  const bad =
    "version: 1\nreason: Meant.\nitems:\n  - { rule: removed-guard, files: [a], old: A }\n";
  const files = branched(saying(RULE)).write({ [`${FOLDER}/x.yaml`]: bad });
  expect(await files.run(["--base", "main"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/x\.yaml:4:5: .*needs `new`/),
  });
});

const RELEASED = `# Findings that skillpin leaves out. \`skillpin accept\` adds to them, and \`--prune\` drops those that are mended.

version: 1
accepted:
  - file: a/SKILL.md
    rule: removed-guard
    text: 'Never force-push a shared branch.'
    base: '0997f86fc370'
    reason: It is locked.
  - file: a/SKILL.md
    rule: removed-guard
    text: 'Never retry more than 2 times. → Never retry more than 3 times.'
    base: '0997f86fc370'
    reason: It is locked.
  - file: a/invariants.yaml
    rule: weakened-invariant
    text: 'budget.max_bytes: 500 → 600'
    base: '0997f86fc370'
    reason: It is locked.
  - file: a/invariants.yaml
    rule: weakened-invariant
    text: '{"sentence":"Never force-push a shared branch."} → {"sentence":"Never retry more than 3 times."}'
    base: '0997f86fc370'
    reason: It is locked.
  - file: a/invariants.yaml
    rule: weakened-invariant
    text: '{"sentence":"Never retry more than 2 times."}'
    base: '0997f86fc370'
    reason: It is locked.
`;

const pinned = (max_bytes, ...sentences) => ({
  ...saying(sentences.join(" ")),
  "a/invariants.yaml": {
    required_phrases: sentences.map((sentence) => ({ sentence })),
    budget: { max_bytes },
  },
});

test("an approval in skillpin-accepted.yaml counts until it is merged, and is then pruned", async () => {
  const files = branched(pinned(500, RULE, "Never retry more than 2 times."));
  files.write(pinned(600, "Never retry more than 3 times."));
  files.write({ "skillpin-accepted.yaml": RELEASED });
  await approve(files);
  await files.run(["accept", "--prune"]);
  expect(await open(files)).toEqual([]);
  expect([files.read("skillpin-accepted.yaml"), names(files)]).toEqual([RELEASED, []]);
  files.commit().git("branch", "-f", "main");
  await files.run(["accept", "--prune"]);
  expect(files.read("skillpin-accepted.yaml")).not.toContain("removed-guard");
});
