/** Which hosts load a skill, when skillpin.yaml does not say. */
import { relativePath } from "../files/files.js";
import type { Host } from "./config.js";
import type { Workspace } from "./workspace.js";

const NOT_FOR_CODEX = [".claude", ".gemini", ".cursor"];

export function layoutHostsOf(workspace: Workspace, folder: string): readonly Host[] {
  const { config, hosts, root } = workspace.projectOf(folder);
  if (config.hosts) return hosts;
  const names = relativePath(root, folder).split("/");
  return names.some((name) => NOT_FOR_CODEX.includes(name)) ? ["claude-code"] : hosts;
}
