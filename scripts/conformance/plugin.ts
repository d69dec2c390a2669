/** Has Claude Code validate our plugin, install it as the docs say, and load it. */
import { cpSync, existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CLAUDE_CODE } from "./hosts.js";
import { startHost, SYSTEM_PATH, type Scratch } from "./isolation.js";
import type { StandIn } from "./stand-in.js";

const PLUGIN = join(import.meta.dirname, "../../claude-plugin");

const COMMANDS = [
  "plugin validate --strict ./claude-plugin/.claude-plugin/plugin.json",
  "plugin validate --strict ./claude-plugin/.claude-plugin/marketplace.json",
  "plugin marketplace add ./claude-plugin",
  "plugin install skillpin@skillpin",
];

/** Stands in for skillpin, to show that a hook ran. */
const RECORDER = '#!/bin/sh\ncat > "$HOME/ran-$1"\n';

/** Throws at the first step that fails. */
export async function tryPlugin(
  modules: string,
  scratch: Scratch,
  standIn: StandIn,
): Promise<void> {
  cpSync(PLUGIN, join(scratch.project, "claude-plugin"), { recursive: true });
  const launch = CLAUDE_CODE.prepare(modules, scratch, ["skillpin:edit-pinned-skill"]);
  for (const command of COMMANDS)
    await startHost({ ...launch, args: command.split(" "), input: "" }, scratch);

  writeFileSync(join(scratch.home, "skillpin"), RECORDER, { mode: 0o755 });
  const PATH = scratch.home + delimiter + SYSTEM_PATH;
  await startHost({ ...launch, env: { ...launch.env, PATH } }, scratch);
  if (![...standIn.texts].some((text) => text.includes("# Edit a pinned skill")))
    throw new Error("The plugin's skill did not reach the model.");
  if (!existsSync(join(scratch.home, "ran-hook")))
    throw new Error("The plugin's Stop hook did not run.");
}
