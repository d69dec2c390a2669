/** Finds files that were surely meant for skillpin, under a name that it does not read. */
import { child, isSameFile, listOrNone, type Files } from "../files/files.js";
import { looseText } from "../text/bytes.js";
import { ACCEPTED_NAME } from "./accepted.js";
import { CONFIG_NAMES, type Workspace } from "./workspace.js";

export interface Misnamed {
  readonly path: string;
  readonly rightName: string;
}

const LIKE_CONFIG = [
  /^[._]?skill[-_]?pins?\.(?:ya?ml|json[c5]?|toml)$/i,
  /^\.?skillpin(?:rc|[-_.]config)(?:\.(?:ya?ml|json[c5]?|toml|[cm]?[jt]s))?$/i,
  /^\.skillpin$/i,
];
const LIKE_ACCEPTED = /^\.?skillpin[-_.]?accept(?:ed)?\.(?:ya?ml|json)$/i;

function namesMeantBy(name: string): readonly string[] {
  if (LIKE_ACCEPTED.test(name)) return [ACCEPTED_NAME];
  return LIKE_CONFIG.some((pattern) => pattern.test(name)) ? CONFIG_NAMES : [];
}

/** `--format json > skillpin.json` makes a file that is empty during the run, and a report after it. */
function isReport(files: Files, path: string): boolean {
  try {
    return /^$|"(?:findings|summary)":/.test(looseText(files.read(path, 200)));
  } catch {
    return false;
  }
}

function misnamedIn(files: Files, folder: string): Misnamed[] {
  const named = listOrNone(files, folder).filter(
    ({ name, kind }) => kind === "file" && name.toLowerCase().includes("skill"),
  );
  return named.flatMap(({ name }) => {
    const rightNames = namesMeantBy(name);
    const [rightName] = rightNames;
    if (rightName === undefined || rightNames.includes(name)) return [];
    const path = child(folder, name);
    const isLinked = rightNames.some((each) => isSameFile(files, child(folder, each), path));
    return isLinked || isReport(files, path) ? [] : [{ path, rightName }];
  });
}

/** Those in the folders where this run looked for its configuration. Ask after selecting. */
export function misnamedFiles(workspace: Workspace): Misnamed[] {
  const isInRepository = workspace.gitRootOf(workspace.cwd) !== undefined;
  return workspace.searchedFolders
    .filter((folder) => !isInRepository || workspace.gitRootOf(folder) !== undefined)
    .flatMap((folder) => misnamedIn(workspace.files, folder))
    .filter(({ rightName }) => rightName === ACCEPTED_NAME || !workspace.hasGivenConfig);
}

export const misnamedMessage = (workspace: Workspace, { path, rightName }: Misnamed): string =>
  `${workspace.show(path)} is not read. If it is meant for skillpin, name it ${rightName}.`;
