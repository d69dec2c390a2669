import assert from "node:assert/strict";
import { join } from "node:path";
import {
  BROKEN,
  installed,
  need,
  project,
  ROOT,
  run,
  scratch,
  sh,
  SKILL,
  snippet,
  write,
} from "./support.mjs";

export function neovim() {
  const version = need("nvim", "Neovim 0.11 or later");
  const home = scratch();
  write(home, { "nvim/init.lua": snippet("Neovim") });
  const env = {
    ...installed(),
    XDG_CONFIG_HOME: home,
    XDG_STATE_HOME: home,
    XDG_DATA_HOME: home,
    XDG_CACHE_HOME: home,
  };
  run(project(), ["nvim", "--headless", "-n", SKILL, "-S", join(ROOT, "test/real/neovim.lua")], {
    env,
  });
  return version;
}

export function stdin() {
  const [folder, env] = [project(), installed()];
  sh(folder, snippet("Other editors"), { env });
  write(folder, { [SKILL]: BROKEN });
  assert.match(
    sh(folder, snippet("Other editors"), { env, status: 1 }),
    /^skills\/deploy\/\S+:\d+:\d+: .*Never force-push/m,
  );
}

export function vscode() {
  return run(ROOT, [process.execPath, "test/real/vscode.mjs"]).trim().split("\n").at(-1);
}
