import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { project } from "../command.js";

const read = (path: string): string =>
  readFileSync(fileURLToPath(new URL(`../../${path}`, import.meta.url)), "utf8");

const ZEROS = "0".repeat(40);

/** A remote where `topic` left `main` at `fork`, both moved on, and `merge` is what a pull request checks out. */
function history() {
  const origin = project();
  const head = (): string => origin.git("rev-parse", "HEAD").trim();
  const commit = (name: string): string => (origin.write({ [name]: name }).commit(), head());
  const [first, fork] = ["first", "fork"].map(commit);
  origin.git("switch", "-qc", "topic");
  const [, before, , topic] = ["t1", "t2", "t3", "t4"].map(commit);
  origin.git("switch", "-q", "main");
  const [, , main] = ["m1", "m2", "m3"].map(commit);
  origin.git("switch", "-qc", "pull");
  origin.git("merge", "-q", "--no-ff", "topic");
  return { origin, first, fork, before, topic, main, merge: head() };
}

/**
 * Runs the action's last step in a shallow clone. In place of skillpin is a script that prints its arguments.
 * @param failing The bases that it fails with.
 */
function runAction(
  { origin }: ReturnType<typeof history>,
  branch: string,
  fields: object,
  failing: string[] = [],
) {
  const clone = project();
  clone.git("clone", "-q", "--depth=1", "-b", branch, pathToFileURL(origin.root).href, ".");
  const action = project({
    "scripts/action.sh": read("scripts/action.sh"),
    "dist/cli.js": `const args = process.argv.slice(2).join("|");
      console.log(args);
      console.error(process.env.SKILLPIN_ACCEPT_BASE + "|" + process.env.SKILLPIN_ACCEPT_WHERE);
      process.exitCode = Number(${JSON.stringify(failing)}.some((base) => args.includes(base)));`,
  });
  const context = {
    "github.action_path": action.root,
    "github.ref": `refs/heads/${branch}`,
    "github.sha": clone.git("rev-parse", "HEAD").trim(),
    "github.event.repository.default_branch": "main",
    ...fields,
  };
  const step = parse(read("action.yml")).runs.steps.at(-1);
  const env = { ...process.env };
  for (const [name, value] of Object.entries<string>(step.env))
    env[name] = context[value.slice("${{ ".length, -" }}".length)] ?? "";
  const { status, stdout, stderr } = spawnSync("bash", ["-c", step.run], {
    cwd: clone.root,
    env,
    encoding: "utf8",
  });
  const base = /--base=(\w+)/.exec(stdout)?.[1];
  return {
    status,
    stdout,
    advice: stderr.trimEnd().split("\n").at(-1),
    from: base && clone.git("merge-base", base, "HEAD").trim(),
    isShallow: clone.git("rev-parse", "--is-shallow-repository").trim() === "true",
  };
}

const pullRequest = (head: string, event = "pull_request") => ({
  "github.event_name": event,
  "github.event.pull_request.head.sha": head,
  "github.event.pull_request.base.ref": "main",
});

const push = (before: string, forced = false) => ({
  "github.event_name": "push",
  "github.event.before": before,
  "github.event.forced": String(forced),
});

test("a pull request is compared with what it was merged into, or else where it branched", () => {
  const made = history();
  const event = pullRequest(made.topic);
  expect(runAction(made, "pull", event)).toMatchObject({ from: made.main, isShallow: true });
  expect(runAction(made, "topic", event).from).toBe(made.fork);
});

test("pull_request_target warns unless the pull request is checked out", () => {
  const made = history();
  const event = { ...pullRequest(made.topic, "pull_request_target"), "github.sha": made.main };
  expect(runAction(made, "main", event).stdout).toContain("::warning::");
  expect(runAction(made, "topic", event).from).toBe(made.fork);
  expect(runAction(made, "pull", event).from).toBe(made.main);
});

test("a merge group is compared with its base", () => {
  const made = history();
  const event = { "github.event.merge_group.base_sha": made.main };
  expect(runAction(made, "pull", event)).toMatchObject({ from: made.main, isShallow: true });
});

test("a push is compared with what was there before, or else with the default branch", () => {
  const made = history();
  const gone = "1".repeat(40);
  expect(runAction(made, "topic", push(made.before)).from).toBe(made.before);
  expect(runAction(made, "main", push(made.first)).from).toBe(made.first);
  for (const event of [push(ZEROS), push(gone, true), push(made.before, true)])
    expect(runAction(made, "topic", event).from).toBe(made.fork);
  expect(runAction(made, "main", push(gone, true))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/::warning::.*\ncheck/),
  });
});

test("a push to another branch fails only if it also fails against the default branch", () => {
  const made = history();
  const merging = (failing: string[]) => runAction(made, "pull", push(made.topic), failing);
  expect(merging([])).toMatchObject({ status: 0, from: made.topic });
  expect(merging([made.topic])).toMatchObject({ status: 0, from: made.main });
  expect(merging([made.topic, made.main])).toMatchObject({ status: 1, from: made.main });
  expect(runAction(made, "main", push(made.first), [made.first]).status).toBe(1);
});

test("the help names the base as the author's clone knows it, and says where to run the command", () => {
  const made = history();
  const advice = (branch: string, event: object) =>
    runAction(made, branch, event, [made.before]).advice;
  const from = (repository: string) => ({
    ...pullRequest(made.topic),
    "github.repository": "us/skills",
    "github.event.pull_request.head.repo.full_name": repository,
  });
  const group = {
    "github.event.merge_group.base_sha": made.main,
    "github.event.merge_group.base_ref": "refs/heads/main",
  };
  expect(advice("pull", from("us/skills"))).toMatch(/^origin\/main\|on this pull request/);
  expect(advice("pull", from("them/skills"))).toMatch(/^\|.*fetching main from us\/skills/);
  expect(advice("pull", group)).toMatch(/^origin\/main\|.*merging the latest origin\/main/);
  expect(advice("topic", push(made.before))).toMatch(/^origin\/main\|/);
  expect(advice("main", push(made.first))).toMatch(/^\|on main .*has landed/);
});

test("a push is not compared when the workflow checks out something else", () => {
  const made = history();
  const event = { ...push(made.first), "github.ref": "refs/heads/main", "github.sha": made.main };
  expect(runAction(made, "topic", event).stdout).toBe("check|--format|github|--\n");
});

test("a tag, the first push and `none` have no base", () => {
  const made = history();
  const tag = { ...push(ZEROS), "github.ref": "refs/tags/v1" };
  for (const event of [tag, push(ZEROS), { ...push(made.fork), "inputs.base": "none" }])
    expect(runAction(made, "main", event).stdout).toBe("check|--format|github|--\n");
});

test("an explicit base wins, and stops the run if it is not there", () => {
  const made = history();
  const given = (base: string) =>
    runAction(made, "topic", { ...push(made.first), "inputs.base": base });
  expect(["main", "origin/main", "HEAD~2"].map((base) => given(base).from)).toEqual([
    made.fork,
    made.fork,
    made.before,
  ]);
  expect(given("absent")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("::error::"),
  });
});

test("each line of `paths` is one argument", () => {
  const { stdout } = runAction(history(), "main", { "inputs.paths": " a b \r\n\n*\n" });
  expect(stdout).toBe("check|--format|github|--|a b|*\n");
});

test("plugins are allowed only by `true`, and another word is an error", () => {
  const made = history();
  const run = (value: string) => runAction(made, "main", { "inputs.allow-plugins": value });
  expect(run("true").stdout).toContain("|--allow-plugins|");
  expect(run(parse(read("action.yml")).inputs["allow-plugins"].default).stdout).toBe(
    "check|--format|github|--\n",
  );
  expect(run("yes")).toMatchObject({ status: 2, stdout: expect.stringContaining("true or false") });
});
