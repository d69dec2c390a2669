/** A Claude Code hook, for PostToolUse, Stop and SubagentStop. */
import { readEvent } from "./event.js";
import type { Io } from "../io.js";

export async function hook(io: Io): Promise<number> {
  const event = readEvent((await io.stdin()).toString(), io.cwd);
  if (!event) return 0;
  if ("path" in event) return (await import("./edit.js")).afterEdit(event, io);
  return (await import("./stop.js")).atStop(event, io);
}
