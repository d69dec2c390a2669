/** A Claude Code hook, for PostToolUse, Stop and SubagentStop. */
import { SkillpinError } from "../../text/errors.js";
import { readEvent } from "./event.js";
import type { Io } from "../io.js";
import type { PluginOptions } from "../plugins.js";

/** An event holds the edited file's text, old and new, and that file may be any in the project. */
const MOST_EVENT_MIB = 32;

export async function hook(options: PluginOptions, io: Io): Promise<number> {
  const limit = MOST_EVENT_MIB * 1024 * 1024;
  const input = await io.stdin(limit);
  if (input.length > limit)
    throw new SkillpinError(
      `skillpin hook did not check this event: it is over the limit of ${MOST_EVENT_MIB} MiB.`,
    );
  const event = readEvent(input.toString(), io.cwd);
  if (!event) return 0;
  if ("path" in event) return (await import("./edit.js")).afterEdit(event, options, io);
  return (await import("./stop.js")).atStop(event, io);
}
