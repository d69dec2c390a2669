import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  BROKEN,
  clone,
  GOOD,
  installed,
  need,
  project,
  REFERENCE,
  ROOT,
  run,
  scratch,
  sh,
  SKILL,
  snippet,
  tarball,
  write,
} from "./support.mjs";

/** A broken pin and a deleted reference each block a commit, and the mended skill does not. */
function guardsCommits(folder, env) {
  const commit = (status) => sh(folder, "git commit -m Change", { env, status });
  write(folder, { [SKILL]: BROKEN });
  sh(folder, "git add .");
  assert.match(commit(1), /Never force-push/);
  write(folder, { [SKILL]: `${GOOD}\nShip it.\n` });
  sh(folder, "git add .");
  commit(0);
  sh(folder, `git rm -q ${REFERENCE}`);
  assert.match(commit(1), /steps\.md/);
  assert.equal(sh(folder, "git rev-list --count HEAD").trim(), "2");
}

export function preCommit() {
  const version = need("pre-commit", "it with `pip install pre-commit`");
  const [folder, source, env] = [project(), clone(), { PRE_COMMIT_HOME: scratch() }];
  const config = snippet("pre-commit").replace("COMMIT", sh(source, "git rev-parse HEAD").trim());
  write(folder, {
    ".pre-commit-config.yaml": config.replace("https://github.com/OWNER/skillpin", source),
  });
  sh(folder, "pre-commit install", { env });
  guardsCommits(folder, env);
  sh(folder, "git reset -q --hard");

  // An untracked draft blocks nothing, and an untracked reference satisfies nothing.
  write(folder, { "skills/draft/SKILL.md": "wip", [SKILL]: `${GOOD}\nShip it now.\n` });
  sh(folder, "git commit -am Change", { env });
  write(folder, { [SKILL]: `${GOOD}\nRead [it](new.md).\n`, "skills/deploy/new.md": "Hi.\n" });
  assert.match(sh(folder, "git commit -am Change", { env, status: 1 }), /new\.md/);
  assert.match(sh(folder, `git commit -m Change ${SKILL}`, { env, status: 1 }), /new\.md/);

  // With nothing staged, these still lint every skill.
  sh(folder, "git commit --no-verify -am Change", { env });
  for (const how of ["--all-files", "--from-ref HEAD~1 --to-ref HEAD", "--hook-stage manual"])
    assert.match(sh(folder, `pre-commit run ${how}`, { env, status: 1 }), /new\.md/);
  return version;
}

export function plainHook() {
  const folder = project();
  write(folder, { ".git/hooks/pre-commit": snippet("A plain git hook") }, 0o755);
  guardsCommits(folder, installed());
}

function withHusky(packages, files) {
  const folder = project();
  run(folder, ["npm", "install", "--save-dev", tarball(), "husky@9", ...packages]);
  sh(folder, "node_modules/.bin/husky");
  write(folder, files);
  guardsCommits(folder, { HUSKY: "1" });
  return sh(folder, "npm ls")
    .match(/(?:husky|lint-staged)@\S+/g)
    .join(", ");
}

export const husky = () => withHusky([], { ".husky/pre-commit": snippet("husky") });

// lint-staged 17 needs Node 22.
export const lintStaged = () =>
  withHusky(["lint-staged@16"], {
    ".lintstagedrc.json": snippet("lint-staged"),
    ".husky/pre-commit": snippet("lint-staged", 1),
  });

export function agentHook() {
  const folder = project();
  const { command } = JSON.parse(readFileSync(join(ROOT, "claude-plugin/hooks/hooks.json"), "utf8"))
    .hooks.PostToolUse[0].hooks[0];
  const input = JSON.stringify({
    session_id: "one",
    cwd: folder,
    tool_name: "Edit",
    tool_input: { file_path: join(folder, SKILL) },
  });
  const options = { env: { ...installed(), TMPDIR: scratch() }, input };
  assert.equal(sh(folder, command, options), "");
  write(folder, { [SKILL]: BROKEN });
  assert.match(sh(folder, command, { ...options, status: 2 }), /Never force-push/);
  assert.match(JSON.parse(sh(folder, command, options)).systemMessage, /survived a redraft/);
}
