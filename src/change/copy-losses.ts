/** What a change took away from `identical`. */
import { ancestors, child, isInside, relativePath } from "../files/files.js";
import { MAIN_FILE } from "../pins/keys.js";
import type { IdenticalEntry } from "../project/config.js";
import { copiesOf, filesByName } from "../project/copies.js";
import type { Project } from "../project/project.js";
import { listOf } from "../text/messages.js";
import type { Location } from "../text/source.js";
import type { ProjectChange } from "./change.js";
import { lossAt, type Loss } from "./weakening.js";

interface Tie {
  readonly entry: IdenticalEntry;
  readonly copies: readonly string[];
  /** Whether `identical-files` reports a missing copy already. */
  readonly isIncomplete: boolean;
  /** Each set of files that is compared. */
  readonly compared: readonly (readonly string[])[];
}

function tiesOf(project: Project): Tie[] {
  return (project.config.identical ?? []).map((entry) => {
    const { copies, unmatched } = copiesOf(project, entry);
    const paths = copies.map(({ path }) => path);
    const compared = copies.every(({ kind }) => kind === "folder")
      ? [...filesByName(project, entry, copies).values()].map((files) =>
          files.flatMap((file) => file?.path ?? []),
        )
      : [paths];
    const isIncomplete = unmatched.length > 0 || copies.length < 2;
    return { entry, copies: paths, isIncomplete, compared };
  });
}

/** For each file, all that it must equal. Entries that share a file tie all of theirs together. */
function classesOf(ties: readonly Tie[]): Map<string, ReadonlySet<string>> {
  const classes = new Map<string, ReadonlySet<string>>();
  for (const paths of ties.flatMap(({ compared }) => compared)) {
    const joined = new Set(paths.flatMap((path) => [...(classes.get(path) ?? [path])]));
    for (const path of joined) classes.set(path, joined);
  }
  return classes;
}

/** The files that are still there, but no longer tied to most of their copies. */
function untied(tie: Tie, classes: ReturnType<typeof classesOf>, { files }: Project): string[] {
  return tie.compared.flatMap((paths) => {
    const present = paths.filter((path) => files.kind(path) !== undefined);
    if (present.length < 2) return [];
    const largest = present
      .map((path) => present.filter((other) => classes.get(path)?.has(other)))
      .reduce((best, each) => (each.length > best.length ? each : best));
    return present.filter((path) => !largest.includes(path));
  });
}

function wentWithItsSkill(path: string, { before, after }: ProjectChange): boolean {
  const hasSkill = ({ files }: Project, folder: string): boolean =>
    files.kind(child(folder, MAIN_FILE)) === "file";
  const folder = [...ancestors(path)].find((each) => hasSkill(before, each));
  return folder !== undefined && !hasSkill(after, folder);
}

/** A glob goes on matching the other copies, so only the base shows that one was deleted. */
function deleted(tie: Tie, successor: Tie | undefined, change: ProjectChange): string[] {
  if (successor && (successor.isIncomplete || successor.copies.length >= tie.copies.length))
    return [];
  return tie.copies.filter(
    (path) => change.after.files.kind(path) === undefined && !wentWithItsSkill(path, change),
  );
}

const itemsOf = ({ entry }: Tie): string => entry.value.map(({ value }) => value).join(", ");

/** An entry whose copies were all renamed shares nothing with its old self but its place and size. */
function successorOf(tie: Tie, was: readonly Tie[], now: readonly Tie[]): Tie | undefined {
  const shares = (a: Tie, b: Tie): boolean => a.copies.some((path) => b.copies.includes(path));
  const placed = now[was.indexOf(tie)];
  return (
    now.find((each) => itemsOf(each) === itemsOf(tie)) ??
    now.find((each) => shares(each, tie)) ??
    (placed && !was.some((each) => shares(each, placed)) ? placed : undefined)
  );
}

export function* copyLosses(change: ProjectChange, fallback: Location): Generator<Loss> {
  const was = tiesOf(change.before);
  const now = was.length > 0 ? tiesOf(change.after) : [];
  const classes = classesOf(now);
  for (const tie of was) {
    const successor = successorOf(tie, was, now);
    const lost = [...untied(tie, classes, change.after), ...deleted(tie, successor, change)];
    if (lost.length === 0) continue;
    // A folder that has lost all its files is named once.
    const isWhole = (copy: string): boolean =>
      !successor?.copies.includes(copy) && lost.some((path) => isInside(copy, path));
    const named = lost.map(
      (path) => tie.copies.find((copy) => isInside(copy, path) && isWhole(copy)) ?? path,
    );
    const names = [...new Set(named)].map(
      (path) => `\`${relativePath(change.before.root, path)}\``,
    );
    const message = successor
      ? `\`identical\` no longer compares ${listOf(names, "and", 5)} with the other copies.`
      : `The \`identical\` entry \`${itemsOf(tie)}\` was removed.`;
    yield lossAt(successor?.entry.at ?? fallback, message, {
      of: "identical",
      was: itemsOf(tie),
      now: successor && `${itemsOf(successor)}, without ${names.join(", ")}`,
      about: `identical: ${successor ? names.join(", ") : itemsOf(tie)}`,
    });
  }
}
