/** Which skillpin to run, and how. */
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { workspace, type ExtensionContext } from "vscode";
import type { Executable } from "vscode-languageclient/node";
import { resolveOnWindows, type Disk } from "./windows.js";

const DISK: Disk = { exists: existsSync, read: (path) => readFileSync(path, "utf8") };

export interface Server {
  readonly path: string;
  /** Where the choice came from, for messages. */
  readonly origin: string;
}

export function findServer(context: ExtensionContext): Server {
  const folders = workspace.isTrusted
    ? (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath)
    : [];
  const setting = workspace.getConfiguration("skillpin").get<string>("path")?.trim();
  if (setting) {
    const isRelativeOrScript = /[\\/]/.test(setting) || isScript(setting);
    return {
      path: isRelativeOrScript ? resolve(folders[0] ?? context.extensionPath, setting) : setting,
      origin: "the setting skillpin.path",
    };
  }
  const installed = folders
    .map((folder) => join(folder, "node_modules/skillpin/dist/cli.js"))
    .find((path) => existsSync(path));
  return installed
    ? { path: installed, origin: "the workspace's node_modules" }
    : {
        path: context.asAbsolutePath("dist/server/dist/cli.js"),
        origin: "the extension's own copy",
      };
}

function isScript(path: string): boolean {
  return /\.[cm]?js$/.test(path);
}

/** A script runs on the editor's own Node, so none need be installed. */
export function toExecutable(server: Server): Executable {
  const path =
    process.platform === "win32" && !isScript(server.path)
      ? resolveOnWindows(server.path, process.env.PATH ?? "", DISK)
      : server.path;
  return isScript(path)
    ? {
        command: process.execPath,
        args: [path, "lsp"],
        options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
      }
    : { command: path, args: ["lsp"] };
}
