/** Windows cannot start npm's `.cmd` shim without a shell, and looks for a bare name in the working folder first. */
import { win32 } from "node:path";

export interface Disk {
  exists(path: string): boolean;
  read(path: string): string;
}

/** How npm, pnpm and Yarn name the script in a shim: from the shim's own folder. */
const SCRIPT_IN_SHIM = /"%(?:~dp0|dp0%)\\?([^"]+\.[cm]?js)"/i;

function candidatesFor(command: string, searchPath: string): string[] {
  const names = /\.(?:exe|cmd)$/i.test(command) ? [command] : [`${command}.exe`, `${command}.cmd`];
  if (win32.isAbsolute(command)) return names;
  return (
    searchPath
      .split(win32.delimiter)
      .map((folder) => folder.replaceAll('"', ""))
      // A relative entry would lead into the project.
      .filter((folder) => win32.isAbsolute(folder))
      .flatMap((folder) => names.map((name) => win32.join(folder, name)))
  );
}

/** The full path of the program that `command` names or, for a shim, of the script that it runs. */
export function resolveOnWindows(command: string, searchPath: string, disk: Disk): string {
  const found = candidatesFor(command, searchPath).find((path) => disk.exists(path));
  if (found === undefined) throw new Error(`ENOENT: there is no program named ${command}.`);
  if (!/\.cmd$/i.test(found)) return found;
  const script = SCRIPT_IN_SHIM.exec(disk.read(found))?.[1];
  if (script === undefined)
    throw new Error(`${found} is not npm's shim. Set skillpin.path to skillpin's dist/cli.js.`);
  return win32.join(win32.dirname(found), script);
}
