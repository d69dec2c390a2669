/** What a change did to every passage of the selected skills and documents, ready to be printed. */
import type { NewlyAccepted } from "../engine/finding.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { UnreadableError } from "../text/limits.js";
import type { Change } from "./change.js";
import { comparisonOf, sentencesOf } from "../follow/comparison.js";
import { lineOf } from "../text/source.js";
import { passageChanges, type PassageChange } from "./passage-changes.js";
import type { PlacedSentence } from "./sentence-change.js";

export { SIGNALS } from "../prose/signals.js";

export interface Place {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly leadIn?: string;
}

export interface DiffEntry extends Omit<PassageChange, "before" | "after"> {
  /** Undefined in a document. */
  readonly skill?: string;
  /** The skill's folder, or the document's path. */
  readonly home: string;
  readonly before?: Place;
  readonly after: readonly Place[];
}

/** A skill's folder, or a document's path, in the base and now. One that was added or deleted has only one. */
export interface Folders {
  readonly before?: string;
  readonly after?: string;
}

export interface Diff {
  /** As the user wrote it. */
  readonly ref: string;
  readonly entries: readonly DiffEntry[];
  /** How many skills were compared, changed or not. */
  readonly compared: number;
  readonly comparedDocuments: number;
  readonly changedSkills: readonly Folders[];
  readonly changedDocuments: readonly Folders[];
  /** How many sentences the changed files had in the base. */
  readonly sentences: number;
  /** Files that could not be compared. */
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
  readonly accepted: readonly NewlyAccepted[];
}

/** @param show From an absolute path to the one that is printed. */
export function diffOf(
  change: Change,
  show: (path: string) => string,
): Omit<Diff, "ref" | "accepted"> {
  const placeOf = ({ at, text, leadIn }: PlacedSentence): Place => ({
    path: show(at.source.path),
    line: lineOf(at),
    text,
    leadIn,
  });
  const entries: DiffEntry[] = [];
  const changedSkills: Folders[] = [];
  const changedDocuments: Folders[] = [];
  const causes = new Map<string, string>();
  let [compared, sentences] = [0, 0];
  const whereIs = (subject: Subject | undefined): string | undefined =>
    subject && show(subject.home);

  function compare(before: Subject | undefined, after: Subject | undefined): void {
    const subject = after ?? before;
    const name = subject instanceof Skill ? subject.name : undefined;
    if (name !== undefined) compared++;
    const changes = passageChanges(comparisonOf(before, after));
    for (const skill of [before, after].filter((each) => each !== undefined))
      for (const [file, loaded] of skill.loaded)
        if (loaded instanceof UnreadableError) causes.set(show(skill.pathOf(file)), loaded.message);
    if (changes.length === 0 && whereIs(before) === whereIs(after)) return;
    const changed = name === undefined ? changedDocuments : changedSkills;
    changed.push({ before: whereIs(before), after: whereIs(after) });
    sentences += sentencesOf(comparisonOf(before, after).changed.before).length;
    const home = whereIs(subject) ?? "";
    for (const each of changes)
      entries.push({
        ...each,
        skill: name,
        home,
        before: each.before && placeOf(each.before),
        after: each.after.map(placeOf),
      });
  }

  for (const { before, after } of change.skills()) compare(before, after);
  for (const after of change.addedSkills()) compare(undefined, after);
  const documents = change.documents();
  for (const { before, after } of documents) compare(before, after);
  const unreadable = [...causes].map(([path, cause]) => ({ path, cause }));
  return {
    entries,
    compared,
    comparedDocuments: documents.length,
    changedSkills,
    changedDocuments,
    sentences,
    unreadable,
  };
}
