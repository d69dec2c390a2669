/** What a change did to every sentence of the selected skills and documents, ready to be printed. */
import type { NewlyAccepted } from "../engine/finding.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { UnreadableError } from "../text/limits.js";
import { merge, spansIn, type Span } from "../text/span.js";
import type { Change } from "./change.js";
import { comparisonOf, sentencesOf } from "../follow/comparison.js";
import type { PlacedSentence, SentenceChange } from "./sentence-change.js";
import { sentenceChanges } from "./sentence-changes.js";

export { SIGNALS } from "../prose/signals.js";

export interface Place {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  readonly leadIn?: string;
}

export interface DiffEntry extends Omit<SentenceChange, "before" | "after"> {
  /** Undefined in a document. */
  readonly skill?: string;
  /** Whether a pin of the base held the sentence. */
  readonly pinned: boolean;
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

function pinnedTest(skill: Subject | undefined): (sentence: PlacedSentence) => boolean {
  const matches = new Map<string, Span[]>();
  // A required section matches all its text, and holds none of it.
  const results = skill?.results.filter(({ pin }) => pin.kind !== "section") ?? [];
  for (const match of results.flatMap((result) => result.matches)) {
    const spans = matches.get(match.source.path) ?? [];
    spans.push(match);
    matches.set(match.source.path, spans);
  }
  const held = new Map([...matches].map(([path, spans]) => [path, merge(spans)]));
  return ({ at }) => spansIn(held.get(at.source.path) ?? [], at).length > 0;
}

/** @param show From an absolute path to the one that is printed. */
export function diffOf(
  change: Change,
  show: (path: string) => string,
): Omit<Diff, "ref" | "accepted"> {
  const placeOf = ({ at, text, leadIn }: PlacedSentence): Place => ({
    path: show(at.source.path),
    line: at.source.position(at.start).line,
    text,
    leadIn,
  });
  const entries: DiffEntry[] = [];
  const changedSkills: Folders[] = [];
  const changedDocuments: Folders[] = [];
  const causes = new Map<string, string>();
  let [compared, sentences] = [0, 0];
  const whereIs = (subject: Subject | undefined): string | undefined =>
    subject && show(subject instanceof Skill ? subject.folder : subject.pathOf(subject.mainName));

  function compare(before: Subject | undefined, after: Subject | undefined): void {
    const subject = after ?? before;
    const name = subject instanceof Skill ? subject.name : undefined;
    if (name !== undefined) compared++;
    const changes = sentenceChanges(before, after);
    for (const skill of [before, after].filter((each) => each !== undefined))
      for (const [file, loaded] of skill.loaded)
        if (loaded instanceof UnreadableError) causes.set(show(skill.pathOf(file)), loaded.message);
    if (changes.length === 0 && whereIs(before) === whereIs(after)) return;
    const changed = name === undefined ? changedDocuments : changedSkills;
    changed.push({ before: whereIs(before), after: whereIs(after) });
    sentences += sentencesOf(comparisonOf(before, after).changed.before).length;
    const isPinned = pinnedTest(before);
    for (const each of changes)
      entries.push({
        ...each,
        skill: name,
        pinned: each.before !== undefined && isPinned(each.before),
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
