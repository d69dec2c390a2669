import { dirname } from "node:path";
import { ancestors, isInside } from "../../../files/files.js";
import type { Context } from "../../language.js";
import type { Notes } from "./notes.js";

/** Where Python code is running. */
export interface Environment {
  readonly context: Context;
  readonly notes: Notes;
  /** What a relative path starts from. Unknown in a file that calls `chdir`. */
  readonly folder: string | undefined;
}

/** The running file's folder and those above it in the project, nearest first. */
export const enclosingFolders = ({ file, root }: Context): string[] =>
  [...ancestors(dirname(file))].filter((folder) => isInside(root, folder));
