/** Makes the two builds, and runs them. */
import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { LintResult } from "../../src/index.js";
import { SkillpinError } from "../../src/text/errors.js";

const ROOT = resolve(import.meta.dirname, "../..");

type Outcome = SpawnSyncReturns<string>;

const spawn = (cwd: string, command: string, args: readonly string[]): Outcome =>
  spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: Infinity });

const causeOf = ({ error, stderr, signal, status }: Outcome): string =>
  error?.message ?? (stderr.trim() || `It ended with ${signal ?? `status ${status}`}.`);

function run(cwd: string, command: string, args: readonly string[]): void {
  const outcome = spawn(cwd, command, args);
  if (outcome.status !== 0)
    throw new SkillpinError(`\`${command} ${args.join(" ")}\` failed:\n${causeOf(outcome)}`);
}

function commitOf(ref: string): string {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const outcome = spawn(ROOT, "git", args);
  if (outcome.status === 1) throw new SkillpinError(`${ref} is not a commit of this repository.`);
  if (outcome.status !== 0) throw new SkillpinError(`git failed:\n${causeOf(outcome)}`);
  return outcome.stdout.trim();
}

/** @returns The path of the commit's command, in a temporary folder that later runs reuse. */
export function buildRef(ref: string): string {
  const commit = commitOf(ref);
  const folder = join(tmpdir(), `skillpin-${commit.slice(0, 7)}`);
  const command = join(folder, "dist/cli.js");
  if (existsSync(command)) return command;

  console.error(`Building ${ref} in ${folder}`);
  // Built to one side, so that an interrupted build is never taken for a whole one.
  const draft = mkdtempSync(`${folder}-`);
  try {
    run(ROOT, "git", ["archive", "--output", join(draft, "source.tar"), commit]);
    run(draft, "tar", ["-xf", "source.tar"]);
    run(draft, "npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
    run(draft, "npm", ["run", "build"]);
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return command;
}

/** @returns The path of the working tree's command. dist/ is left as it is. */
export function buildWorkingTree(): string {
  const out = join(ROOT, "node_modules/.cache/ecosystem");
  run(ROOT, process.execPath, ["scripts/build.js", "--no-types", "--out", out]);
  return join(out, "cli.js");
}

export function lintWith(command: string, folder: string): LintResult {
  const outcome = spawn(folder, process.execPath, [command, "--format", "json"]);
  // Node also exits with 1 when it cannot run the command, and then there is no output.
  const hasResult = (outcome.status === 0 || outcome.status === 1) && outcome.stdout !== "";
  if (!hasResult)
    throw new SkillpinError(`${command} could not lint ${folder}:\n${causeOf(outcome)}`);
  return JSON.parse(outcome.stdout) as LintResult;
}
