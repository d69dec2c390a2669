import type { Workspace } from "../project/workspace.js";
import type { TestFile } from "./assertion.js";

export function readTestFile(workspace: Workspace, path: string): TestFile {
  return {
    path,
    assertions: [],
    problem: { line: 1, cause: `no reader knows ${workspace.show(path)}` },
  };
}
