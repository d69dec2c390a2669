/** Lints what an open file belongs to. */
import { dirname, resolve } from "node:path";
import type { Diagnostic } from "vscode-languageserver";
import { rules } from "../../rules/index.js";
import type { Finding } from "../engine/finding.js";
import { lint, type LintHooks } from "../engine/lint.js";
import { projectsLinted } from "../engine/linted.js";
import { PluginsNotAllowed } from "../engine/project-rules.js";
import { isInside } from "../files/files.js";
import { walk } from "../files/walk.js";
import { linkTarget } from "../pins/kinds/read.js";
import { skillAround } from "../project/discovery.js";
import { misnamedFiles, misnamedMessage } from "../project/misnamed.js";
import { placesOf, pluginsAround } from "../project/plugins.js";
import { ConfigError } from "../project/project.js";
import { selectTouched } from "../project/selection.js";
import type { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import { explanation } from "../report/explain.js";
import { toPosition, toRange, uriOf } from "./places.js";
import type { Plugins } from "./plugins.js";
import { pageOf } from "./rule-pages.js";

export interface FileDiagnostic {
  readonly path: string;
  readonly diagnostic: Diagnostic;
}

export interface Diagnosis {
  readonly diagnostics: readonly FileDiagnostic[];
  /** The real paths of the folders that hold what was read, and so what to watch. Empty for a file that has nothing to do with skills. */
  readonly folders: ReadonlySet<string>;
}

const [ERROR, WARNING] = [1, 2] as const;
const FIRST_LINE = { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } };

/** What is wrong with a file, where no rule could say so. */
const notice = (
  path: string,
  severity: Diagnostic["severity"],
  message: string,
  range = FIRST_LINE,
): FileDiagnostic => ({ path, diagnostic: { range, severity, source: "skillpin", message } });

function toDiagnostic(finding: Finding, cwd: string): Diagnostic {
  const href = pageOf(finding.rule);
  return {
    range: {
      start: toPosition(finding),
      end: toPosition({ line: finding.endLine, column: finding.endColumn }),
    },
    severity: finding.severity === "error" ? ERROR : WARNING,
    source: "skillpin",
    code: finding.rule,
    codeDescription: href === undefined ? undefined : { href },
    message: explanation(finding),
    relatedInformation: finding.related.map((place) => ({
      location: {
        uri: uriOf(resolve(cwd, place.path)),
        range: { start: toPosition(place), end: toPosition(place) },
      },
      message: place.message,
    })),
  };
}

/** The workspace has also looked around the other open files, so only the folders above this one count. */
function misnamedAbove(workspace: Workspace, path: string): FileDiagnostic[] {
  return misnamedFiles(workspace)
    .filter((file) => isInside(dirname(file.path), path))
    .map((file) => notice(file.path, WARNING, misnamedMessage(workspace, file)));
}

const foldersOf = ({ files }: Workspace, paths: readonly string[]): string[] =>
  paths.map((path) => dirname(files.realPath(path)));

/** A skill that could not be linted must not look like one that passed. */
function failure(error: unknown, workspace: Workspace, path: string): Diagnosis {
  const problems = error instanceof ConfigError ? error.problems : [];
  const diagnostics = problems.map(({ at, message, help }) =>
    notice(at.source.path, ERROR, help ? `${message}\nHelp: ${help}` : message, toRange(at)),
  );
  const isInSkill = (): boolean => {
    try {
      return skillAround(workspace, path) !== undefined;
    } catch {
      return true;
    }
  };
  const isFolder = workspace.files.kind(path) === "folder";
  if (
    isFolder
      ? problems.length === 0
      : !diagnostics.some((each) => each.path === path) && isInSkill()
  ) {
    const message = `This ${isFolder ? "folder" : "skill"} was not linted: ${error instanceof Error ? error.message : String(error)}`;
    diagnostics.push(notice(path, ERROR, message));
  }
  // An editor knows by this code when to ask its user.
  if (error instanceof PluginsNotAllowed)
    for (const { diagnostic } of diagnostics) diagnostic.code = "plugins-not-allowed";
  const files = [path, ...problems.map(({ at }) => at.source.path)];
  return { diagnostics, folders: new Set(foldersOf(workspace, files)) };
}

/** The files in its project that a skill's links climb up to, whether or not they exist. */
function linkedFrom(skill: Skill): string[] {
  return skill.documents
    .flatMap(({ path, outline }) =>
      outline.links
        .filter(({ url }) => url.startsWith("../"))
        .map(({ url }) => resolve(dirname(path), linkTarget(url))),
    )
    .filter((path) => skill.project.readableRoots.some((root) => isInside(root, dirname(path))));
}

/** The folders from which a skill's plugins lend it agents, commands, scripts and other skills. */
const pluginFoldersOf = ({ workspace, folder }: Skill): string[] =>
  pluginsAround(workspace, folder).flatMap((plugin) => [
    resolve(plugin.root, "scripts"),
    ...(["skills", "agents", "commands"] as const).flatMap((kind) => placesOf(plugin, kind)),
  ]);

/** Undefined while a plugin is being imported. */
export function diagnose(
  workspace: Workspace,
  path: string,
  hooks: LintHooks,
  plugins?: Plugins,
): Diagnosis | undefined {
  const folders = new Set<string>();
  const watch = (some: string[]): void =>
    new Set(some).forEach((folder) => folders.add(workspace.files.realPath(folder)));
  try {
    const selection = selectTouched(workspace, [path], { thorough: false });
    if (plugins && !plugins.prepare(projectsLinted(selection, workspace), workspace))
      return undefined;
    const { findings } = lint(workspace, selection, rules, {
      baseOf: hooks.baseOf,
      onDocument(document) {
        hooks.onDocument?.(document);
        const { mainPath, project, enforcers } = document;
        const sources = project.sharedBlocks.map((name) => project.sharedSourcePath(name));
        const files = [mainPath, ...enforcers, ...sources, ...project.configPaths];
        watch([project.root, ...foldersOf(workspace, files)]);
      },
      onSkill(skill) {
        hooks.onSkill?.(skill);
        const { folder, paths, project, enforcers } = skill;
        const inside = [...walk(workspace.files, folder)].map((each) => each.path);
        const files = [
          ...paths.map((file) => resolve(folder, file)),
          ...enforcers,
          ...project.configPaths,
          ...linkedFrom(skill),
          ...project.sharedBlocks.map((name) => project.sharedSourcePath(name)),
        ];
        watch([
          ...inside,
          ...pluginFoldersOf(skill),
          project.root,
          project.pinsFolder ?? folder,
          ...foldersOf(workspace, files),
        ]);
      },
    });
    watch(selection.manifests.map(({ source }) => dirname(source.path)));
    // A finding about a copy may be in any folder, and is mended from either side.
    const places = findings.flatMap((finding) => [finding, ...finding.related]);
    watch(places.map((place) => dirname(resolve(workspace.cwd, place.path))));
    // A skill that is excluded now may not be after the next edit of skillpin.yaml.
    if (
      findings.length + folders.size + selection.withCopies.size > 0 ||
      workspace.isExcluded(path)
    )
      watch([dirname(path), workspace.projectOf(dirname(path)).root]);
    const misnamed = misnamedAbove(workspace, path);
    watch(misnamed.map((each) => dirname(each.path)));
    const found = findings.map((finding) => ({
      path: resolve(workspace.cwd, finding.path),
      diagnostic: toDiagnostic(finding, workspace.cwd),
    }));
    return { folders, diagnostics: [...found, ...misnamed] };
  } catch (error) {
    return failure(error, workspace, path);
  }
}
