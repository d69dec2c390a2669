// Tries the set-ups of docs/integrations.md with the real tools: node test/real/run.mjs [name...]
import { neovim, stdin, vscode } from "./editors.mjs";
import { actionlint, shellSteps } from "./github.mjs";
import { agentHook, husky, lintStaged, plainHook, preCommit } from "./hooks.mjs";
import { fromGit, packed } from "./install.mjs";
import { need } from "./support.mjs";

/** A check throws when it fails, and may return the version of its tool. */
const CHECKS = {
  tarball: packed,
  "git-install": fromGit,
  "pre-commit": preCommit,
  "git-hook": plainHook,
  husky,
  "lint-staged": lintStaged,
  actionlint,
  action: shellSteps,
  neovim,
  stdin,
  "agent-hook": agentHook,
  vscode,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS);
const unknown = names.find((name) => !Object.hasOwn(CHECKS, name));
if (unknown !== undefined) {
  console.error(
    `There is no check named ${unknown}. Choose from: ${Object.keys(CHECKS).join(", ")}.`,
  );
  process.exit(2);
}

for (const name of names) {
  try {
    need("git", "git");
    need("npm", "npm");
    const version = CHECKS[name]();
    console.log(`ok    ${name}${version ? ` (${version})` : ""}`);
  } catch (error) {
    console.log(`FAIL  ${name}\n${error.message.replace(/^/gm, "      ")}`);
    process.exitCode = 1;
  }
}
