/** After an edit: an agent that breaks a skill or a document gets one redraft, and then the person is told. */
import { basename, dirname, join } from "node:path";
import { rules } from "../../../rules/index.js";
import { withoutAccepted } from "../../engine/acceptance.js";
import type { DetailedFinding } from "../../engine/finding.js";
import { identitiesOf } from "../../engine/fingerprint.js";
import { conclude, lintEach } from "../../engine/lint.js";
import { Disk } from "../../node/disk.js";
import { ACCEPTED_NAME } from "../../project/accepted.js";
import { extendersOf } from "../../project/dependents.js";
import { ConfigError } from "../../project/project.js";
import { selectTouched, type Selection } from "../../project/selection.js";
import { openWorkspace } from "../../node/runtime.js";
import { CONFIG_NAMES, type Workspace } from "../../project/workspace.js";
import { inert } from "../../report/terminal.js";
import { plural, shorten } from "../../text/messages.js";
import { noteStart } from "./commit.js";
import type { Edit } from "./event.js";
import { askModel, headline, reasonOf, tellPerson } from "./reply.js";
import { exchange, rememberEdits } from "./state.js";
import type { Io } from "../io.js";
import { loadAllowedPlugins, type PluginOptions } from "../plugins.js";
import { lastCommit } from "../repository.js";

const redraft = ({ skills }: Selection): string =>
  `Redraft the ${skills.length > 0 ? "skill" : "file"} so that these hold. Do not remove or loosen a pin: if one should change, tell the user.`;

/** Help that would have the agent change the pin is left out: that choice is the person's. */
function forAgent(error: DetailedFinding): string {
  const { textHelp } = error.details;
  const help = textHelp ? [`  help: ${inert(shorten(textHelp, 400))}`] : [];
  return [headline(error, 700), ...reasonOf(error), ...help].join("\n");
}

function errorsIn(workspace: Workspace, selection: Selection, folder: string): DetailedFinding[] {
  const isError = ({ severity }: DetailedFinding): boolean => severity === "error";
  const all = conclude(workspace, selection, rules, lintEach(workspace, selection.skills, rules));
  const acceptedIn = all.findings.some(isError) ? lastCommit(workspace, folder) : undefined;
  const open = acceptedIn ? withoutAccepted(all, workspace, selection, { acceptedIn }) : all;
  return open.findings.filter(isError);
}

const isFaultIn = (error: unknown, path: string): error is ConfigError =>
  error instanceof ConfigError && error.problems.some(({ at }) => at.source.path === path);

/** Whether it is a skillpin.yaml, or a file that one extends. */
function isConfig(workspace: Workspace, path: string): boolean {
  if (CONFIG_NAMES.includes(basename(path))) return true;
  try {
    return extendersOf(workspace, path).length > 0;
  } catch (error) {
    if (isFaultIn(error, path)) return true;
    throw error;
  }
}

/** Why this configuration cannot be used, if it cannot. */
function faultOf(workspace: Workspace, path: string): ConfigError | undefined {
  try {
    if (!CONFIG_NAMES.includes(basename(path))) extendersOf(workspace, path);
    else if (!workspace.isExcluded(dirname(path))) workspace.projectOf(dirname(path));
    return undefined;
  } catch (error) {
    if (isFaultIn(error, path)) return error;
    throw error;
  }
}

/** Undefined when the edit left the file usable. */
function answerToConfig({ agent, path }: Edit, workspace: Workspace, io: Io): number | undefined {
  const fault = faultOf(workspace, path);
  const now = fault?.problems.map(({ message }) => message) ?? [];
  const asked = exchange(agent, path, now);
  if (!fault) return undefined;
  const name = inert(workspace.show(path));
  const lines = fault.message.split("\n").map((line) => inert(shorten(line, 700)));
  if (now.every((message) => asked.has(message)))
    return tellPerson(
      io,
      `skillpin: ${name} is still broken after a redraft. Please review:`,
      lines,
    );
  return askModel(
    io,
    `skillpin cannot use ${name} after this edit, so it checks nothing:`,
    lines,
    "Redraft the file so that it can be read. Do not remove or loosen a pin: if one should change, tell the user.",
  );
}

export async function afterEdit(edit: Edit, options: PluginOptions, io: Io): Promise<number> {
  const { agent, path } = edit;
  const files = new Disk();
  const workspace = openWorkspace(files, agent.cwd);
  noteStart(agent, workspace, path);
  const isSettings = isConfig(workspace, path);
  if (isSettings) {
    // Before it is read: the edit may have broken it, or excluded every skill.
    rememberEdits(agent, [files.realPath(path)]);
    const status = answerToConfig(edit, workspace, io);
    if (status !== undefined) return status;
  }
  const selection = selectTouched(workspace, [path]);
  const projects = [...selection.withCopies, ...selection.unmatched.map(({ project }) => project)];
  const touched = [
    ...selection.skills.map((skill) => skill.folder),
    ...selection.orphans,
    ...selection.documents.map((document) => document.path),
    ...projects.map(({ root }) => root),
  ];
  if (touched.length === 0) return 0;
  if (!isSettings && basename(path) !== ACCEPTED_NAME) {
    const mains = selection.skills.map(({ folder, main }) => join(files.realPath(folder), main));
    rememberEdits(agent, [files.realPath(path), ...mains]);
  }

  await loadAllowedPlugins(workspace, selection, options);
  const errors = errorsIn(workspace, selection, selection.skills[0]?.folder ?? dirname(path));
  const now = identitiesOf(errors);
  const asked = exchange(agent, touched, now);
  if (errors.length === 0) return 0;
  const count = plural(errors.length, "error");
  if (now.some((identity) => !asked.has(identity)))
    return askModel(
      io,
      `skillpin found ${count} after this edit:`,
      errors.map(forAgent),
      redraft(selection),
    );
  const lines = errors.map((error) => headline(error, errors.length > 30 ? 40 : 200));
  return tellPerson(io, `skillpin: ${count} survived a redraft. Please review:`, lines);
}
