import { join } from "#path";
import { exampleSkill, type Project, type Report, type Rule } from "../../src/engine/rule.js";
import { isInside, relativePath } from "../../src/files/files.js";
import type { IdenticalEntry } from "../../src/project/config.js";
import { copiesOf, leadsToCopy, filesByName, type Copy } from "../../src/project/copies.js";
import { bareGlob, coverageOf, type Glob } from "../../src/project/path-globs.js";
import { compare } from "./compare.js";

interface Found {
  readonly copies: readonly Copy[];
  readonly unmatched: readonly Glob[];
}

function* differences(
  project: Project,
  entry: IdenticalEntry,
  copies: readonly Copy[],
  isSelected: (path: string) => boolean,
): Generator<Report> {
  const name = ({ path }: Copy): string => `\`${relativePath(project.root, path)}\``;
  const folder = copies.find(({ kind }) => kind === "folder");
  const file = copies.find(({ kind }) => kind !== "folder");
  if (folder && file) {
    yield {
      at: entry.at,
      message: `${name(folder)} is a folder and ${name(file)} is not, so they cannot be identical.`,
      help: "Name only files, or only folders, in one entry.",
    };
    return;
  }
  const groups = folder
    ? [...filesByName(project, entry, copies)].map(([inner, files]) =>
        copies.map(({ path }, index) => ({ path: join(path, inner), file: files[index] })),
      )
    : [copies.map((copy) => ({ path: copy.path, file: copy }))];
  const related = { at: entry.at, message: "the copies are named here" };
  for (const slots of groups) {
    // An edit to one skill is not answerable for the rest of a mirrored folder.
    if (folder && !slots.some(({ path }) => isSelected(path))) continue;
    for (const report of compare(project, slots))
      yield { ...report, related: [...(report.related ?? []), related] };
  }
}

function* reportsOn(
  project: Project,
  entry: IdenticalEntry,
  found: Found,
  isSelected: (path: string) => boolean,
): Generator<Report> {
  const { copies, unmatched } = found;
  for (const { value, at } of unmatched)
    yield {
      at,
      message: `\`${value}\` matches no file or folder, so a copy is missing.`,
      help: "Restore the copy",
      entryHelp: ", or correct its path, which starts at the folder of skillpin.yaml.",
    };
  if (copies.length > 1) yield* differences(project, entry, copies, isSelected);
  else if (unmatched.length === 0) {
    const only = copies[0] && `only \`${relativePath(project.root, copies[0].path)}\``;
    yield {
      at: entry.at,
      message: `This entry matches ${only ?? "nothing"}, and it takes two copies to compare.`,
      help: "Restore the other copy",
      entryHelp: ", or name all the copies in one entry: `- [one, two]`.",
    };
  }
}

/** Whether a path is one of the entry's copies, lies in one or holds one. It may have been deleted. */
function touches(project: Project, entry: IdenticalEntry, found: Found, path: string): boolean {
  const { root } = project;
  const places = [
    ...found.copies.map((copy) => copy.path),
    ...found.unmatched.map((glob) => join(root, bareGlob(glob))),
  ];
  return (
    places.some((place) => isInside(path, place)) ||
    leadsToCopy(project, entry, path) ||
    (isInside(root, path) && coverageOf(entry.value)(relativePath(root, path)))
  );
}

export const identicalFiles: Rule = {
  id: "identical-files",
  severity: "error",
  summary: "Copies that must be identical differ, or one is missing.",
  description:
    "The files, or the folders, of an `identical` entry in skillpin.yaml must be the same, line endings aside. Each copy that differs from the most common one, or from the first in a tie, is reported at its first differing line. An item that matches nothing fails, and so does an entry with fewer than two copies. In a folder, what git ignores is not compared.",
  remedy: "Make the same change in every copy, or copy the right one over the others.",
  failing: {
    "skillpin.yaml": "identical:\n  - [release/signing.txt, shared/signing.txt]\n",
    "release/SKILL.md": exampleSkill("Sign the tag as `signing.txt` says."),
    "release/signing.txt": "Sign every tag.\n",
    "shared/signing.txt": "Sign every tag with the release key.\n",
  },
  passing: { "release/signing.txt": "Sign every tag with the release key.\n" },
  waiver: "none",
  checkProject({ project, isWhole, selection, workspace }, context) {
    if (!project.config.identical) return;
    const paths = [...selection.asked, ...selection.skills.map(({ folder }) => folder)];
    const isSelected = (file: string): boolean =>
      isWhole ||
      paths.some(
        (path) =>
          isInside(path, file) ||
          isInside(workspace.files.realPath(path), workspace.files.realPath(file)),
      );
    for (const entry of project.config.identical) {
      const found = copiesOf(project, entry);
      if (!isWhole && !paths.some((path) => touches(project, entry, found, path))) continue;
      context.reportAll(reportsOn(project, entry, found, isSelected));
    }
  },
};
