import type { Workspace } from "../project/workspace.js";
import type { Place } from "../report/pins.js";
import { inert } from "../report/terminal.js";
import type { Location } from "../text/source.js";

export const placeOf = (workspace: Workspace, { source, start }: Location): Place => ({
  path: workspace.show(source.path),
  line: source.position(start).line,
});

/** Such as `a/SKILL.md:3`, ready to print. */
export function showPlace(workspace: Workspace, at: Location): string {
  const { path, line } = placeOf(workspace, at);
  return inert(`${path}:${line}`);
}
