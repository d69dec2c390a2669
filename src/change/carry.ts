/** Makes the entries that name a renamed skill follow it. */
import { basename, extname, join } from "#path";
import { applyEdits, scalar, setKeys } from "../config/edit.js";
import { readYaml } from "../config/read.js";
import { relativePath } from "../files/files.js";
import { acceptedRootOf, acceptedShape, acceptedSince, readAccepted } from "../project/accepted.js";
import { skillsOf } from "../project/discovery.js";
import type { Glob } from "../project/path-globs.js";
import type { Project } from "../project/project.js";
import { textOrNone } from "../project/reading.js";
import type { Workspace } from "../project/workspace.js";
import { Source, type Location } from "../text/source.js";
import type { Edit } from "../text/view.js";
import type { Change, ProjectChange, SkillChange } from "./change.js";

type NewText = [path: string, text: string | undefined];

const namesIn = (project: Project, head: Workspace): Set<string> =>
  new Set(skillsOf(head, project).map(({ folder }) => basename(folder)));

/** A path or a glob from `home` or the project's root, with a renamed skill's new folder in place of its old one. */
export function carriedPath(
  path: string,
  { before, after, renames }: ProjectChange,
  home?: string,
): string {
  const [, marks = "", rest = ""] = /^(!?\/?)(.*)/s.exec(path) ?? [];
  const moves = renames.map((skill) => ({
    from: relativePath(home ?? before.root, skill.before.folder).normalize(),
    to: relativePath(home ?? after.root, skill.after.folder),
  }));
  // One skill may be inside another.
  const [move] = moves
    .filter(({ from }) => `${rest}/`.startsWith(`${from}/`))
    .sort((a, b) => b.from.length - a.from.length);
  return move ? marks + move.to + rest.slice(move.from.length) : path;
}

function rewritten(at: Location, value: string): Edit {
  const old = at.source.slice(at).trimEnd();
  const like = old.startsWith('"')
    ? "QUOTE_DOUBLE"
    : old.startsWith("'")
      ? "QUOTE_SINGLE"
      : undefined;
  return { start: at.start, end: at.start + old.length, text: scalar(value, true, like) };
}

function configEdits(change: ProjectChange, head: Workspace): Edit[] {
  const { overrides = [], identical = [], exclude = [], chains, over_budget } = change.after.config;
  // An entry stays with another skill that still has the old name.
  const inUse = namesIn(change.after, head);
  const names = new Map(change.renames.map(({ before, after }) => [before.name, after.name]));
  const byName = (name: string): string => (inUse.has(name) ? name : (names.get(name) ?? name));
  const byPath = (path: string): string => carriedPath(path, change);
  const byEither = (glob: string): string =>
    glob.includes("/") ? byPath(glob) : glob.replace(/[^!].*/, byName);
  const carry = (items: readonly Glob[], follow: (value: string) => string): Edit[] =>
    items
      // An extended file may speak for other projects too.
      .filter(({ at }) => at.source.path === change.after.configPath)
      .flatMap(({ value, at }) => (follow(value) === value ? [] : rewritten(at, follow(value))));
  const allowed = Array.from(over_budget ?? [], ([value, { at }]) => ({ value, at }));
  const edits = [
    ...carry(
      overrides.flatMap(({ skills }) => skills),
      byEither,
    ),
    ...carry([...exclude, ...identical.flatMap(({ value }) => value)], byPath),
    ...carry(
      [...(chains?.values() ?? [])].flatMap(({ value }) => value),
      byName,
    ),
    ...carry(
      allowed.filter(({ value }) => !over_budget?.has(byName(value))),
      byName,
    ),
  ];
  // Through an alias, one value is reached twice.
  return [...new Map(edits.map((edit) => [edit.start, edit])).values()];
}

/** Renames a file of the pins folder that was left under its skill's old name. */
function pinsFileMove({ before, after }: Required<SkillChange>, head: Workspace): NewText[] {
  const [from, { pinsFolder }] = [before.pinsFile?.source.path, after.project];
  if (from === undefined || pinsFolder === undefined || after.pinsFile) return [];
  if (from !== join(pinsFolder, basename(from)) || head.files.kind(from) !== "file") return [];
  const text = textOrNone(head.files, from, after.project.readableRoots, true);
  if (text === undefined) return [];
  const to = join(pinsFolder, basename(after.folder) + extname(from));
  const isShared = namesIn(after.project, head).has(before.name);
  return isShared
    ? [[to, text]]
    : [
        [to, text],
        [from, undefined],
      ];
}

function* carried(change: ProjectChange, head: Workspace): Generator<NewText> {
  for (const skill of change.renames) yield* pinsFileMove(skill, head);
  const { root, config } = change.after;
  const settings = config.origin?.at.source;
  const edits = configEdits(change, head);
  if (settings && edits.length > 0) yield [settings.path, applyEdits(settings, edits)];

  const home = acceptedRootOf(head, change.after);
  const { path, saved, entries } = readAccepted(head, home);
  if (saved === undefined) return;
  const source = new Source(path, saved);
  // A merged approval that got a new path would count as new again.
  const pending = new Set(acceptedSince(head, home, change.before.files, entries));
  const written = readYaml(source, acceptedShape).value?.accepted ?? [];
  const moves = entries.flatMap((entry, index) => {
    const [file, node] = [
      carriedPath(entry.file, change, home === root ? undefined : home),
      written[index]?.origin.node,
    ];
    if (!node || file === entry.file || (entry.base !== undefined && !pending.has(entry)))
      return [];
    return setKeys(source, node, "file", { file }, false);
  });
  if (moves.length > 0) yield [path, applyEdits(source, moves)];
}

/** The new text of each file that must change, by its path. Undefined is for one that must go. */
export function carryRenames(change: Change, head: Workspace): Map<string, string | undefined> {
  const projects = change.projects().filter(({ renames }) => renames.length > 0);
  return new Map(projects.flatMap((project) => [...carried(project, head)]));
}
