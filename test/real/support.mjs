/** What the checks share: the docs' snippets, scratch folders, and one build of the last commit. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SCRATCH = realpathSync(mkdtempSync(join(tmpdir(), "skillpin-real-")));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(SCRATCH, "case-"));

const ENV = {
  ...process.env,
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
};

/** Fails unless the command exits with `status`. Gives stdout and stderr together. */
export function run(cwd, [command, ...args], { env, input, status = 0 } = {}) {
  const result = spawnSync(command, args, {
    cwd,
    input,
    env: { ...ENV, ...env },
    encoding: "utf8",
    timeout: 600_000,
  });
  if (result.error) throw result.error;
  const output = result.stdout + result.stderr;
  assert.equal(
    result.status,
    status,
    `${command} ${args.join(" ")} exited ${result.status}, not ${status}:\n${output}`,
  );
  return output;
}
export const sh = (cwd, script, options) => run(cwd, ["sh", "-ec", script], options);

/** Gives the tool's version. */
export function need(tool, install) {
  const result = spawnSync(tool, ["--version"], { encoding: "utf8" });
  if (result.status !== 0) throw new Error(`${tool} is not on the PATH. Install ${install}.`);
  return result.stdout.split("\n")[0];
}

/** A code block under a heading of docs/integrations.md or docs/editors.md. */
export function snippet(heading, index = 0) {
  const pages = ["docs/integrations.md", "docs/editors.md"];
  const page = pages.map((path) => readFileSync(join(ROOT, path), "utf8")).join("\n");
  const section = page.split(/^#{2,} /m).find((text) => text.startsWith(`${heading}\n`)) ?? "";
  const block = [...section.matchAll(/^```\w+\n(.*?)^```$/gms)][index];
  assert.ok(block, `The docs have no code block ${index + 1} under "${heading}".`);
  return block[1];
}

export function write(folder, files, mode) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode });
  }
}

export const SKILL = "skills/deploy/SKILL.md";
export const PINS = "skills/deploy/invariants.yaml";
export const REFERENCE = "skills/deploy/references/steps.md";
export const GOOD = `---
name: deploy
description: Deploys the service. Use when asked to ship.
---

# Deploy

Follow [the steps](references/steps.md).

Never force-push.
`;
export const BROKEN = GOOD.replace("Never force-push.", "Ship it.");

/** A repository with one skill that passes, committed. */
export function project() {
  const folder = scratch();
  write(folder, {
    [SKILL]: GOOD,
    [PINS]: "required_phrases:\n  - Never force-push\n",
    [REFERENCE]: "# Steps\n\nBuild, then release.\n",
    "package.json": '{ "private": true, "type": "module" }\n',
    ".gitignore": "node_modules\n*.tgz\n",
  });
  sh(folder, "git init -q -b main && git add . && git commit -qm Start");
  return folder;
}

export function clone() {
  const folder = scratch();
  run(folder, ["git", "clone", "-q", ROOT, "."]);
  return folder;
}

function once(make) {
  let value;
  return () => (value ??= make());
}

export const tarball = once(() => {
  const folder = clone();
  sh(folder, "npm ci && npm pack");
  return join(folder, sh(folder, "ls *.tgz").trim());
});

/** An environment with the packed skillpin on the PATH. */
export const installed = once(() => {
  const prefix = scratch();
  run(prefix, ["npm", "install", "--global", "--prefix", prefix, tarball()]);
  return { PATH: join(prefix, "bin") + delimiter + process.env.PATH };
});
