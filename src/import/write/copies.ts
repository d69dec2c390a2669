/** Turns files that a test compares into an entry of `identical`. */
import { dirname } from "node:path";
import { isInside, relativePath } from "../../files/files.js";
import type { IdenticalEntry } from "../../project/config.js";
import { coverageOf, isNegated, matcherOf } from "../../project/path-globs.js";
import type { Project } from "../../project/project.js";
import type { CopiesDraft } from "../assertion.js";
import { Refusal, type Round, type NewCopies } from "./addition.js";
import type { Homes } from "./homes.js";
import { requireError } from "./levels.js";

/** A file's path inside the folder that the entry names, or "" if it names the file itself. */
function slotOf({ value: globs }: IdenticalEntry, file: string): string | undefined {
  if (!coverageOf(globs)(file)) return undefined;
  const matchers = globs.filter((glob) => !isNegated(glob)).map(matcherOf);
  const names = file.split("/");
  const depth = names.findLastIndex((_, index) =>
    matchers.some((matches) => matches(names.slice(0, index + 1).join("/"))),
  );
  return names.slice(depth + 1).join("/");
}

/** Whether an entry of the project already keeps these files the same. */
export const keepsIdentical = ({ config }: Project, files: readonly string[]): boolean =>
  (config.identical ?? []).some((entry) => {
    const slots = new Set(files.map((file) => slotOf(entry, file)));
    return slots.size === 1 && !slots.has(undefined);
  });

/** Undefined when nothing needs to be written. Throws a Refusal. */
export function copiesToWrite(
  draft: CopiesDraft,
  round: Round,
  homes: Homes,
): NewCopies | undefined {
  // A link is named as the test names it, since it may be replaced by a copy.
  const paths = [...new Set(draft.files)];
  const [first, ...others] = paths.map((path) => homes.documentAt(path));
  if (!first || others.length === 0) throw new Refusal("It compares a file with itself.");
  const { workspace } = first;
  const odd = others.find((other) => other.main?.text !== first.main?.text);
  if (odd) throw new Refusal(`It fails today in ${workspace.show(odd.mainPath)}.`);
  const project = paths
    .map((path) => workspace.projectOf(dirname(path)))
    .find(({ root }) => paths.every((path) => isInside(root, path)));
  if (!project) throw new Refusal("It compares files that are not in one project.");
  requireError(project, "identical-files");
  const files = paths.map((path) => relativePath(project.root, path));
  if (keepsIdentical(project, files)) return undefined;
  return { kind: "copies", project, files, rounds: [round] };
}

/** Sets of copies that share a file are one set. */
export function joinCopies(all: readonly NewCopies[]): NewCopies[] {
  let sets: NewCopies[] = [];
  for (const copies of all) {
    const overlaps = ({ project, files }: NewCopies): boolean =>
      project === copies.project && files.some((file) => copies.files.includes(file));
    const joined = [...sets.filter(overlaps), copies];
    const files = [...new Set(joined.flatMap((each) => each.files))];
    const rounds = joined.flatMap((each) => each.rounds);
    sets = [...sets.filter((set) => !overlaps(set)), { ...copies, files, rounds }];
  }
  return sets;
}
