/** Which guards could be deleted with no pin failing. It finds out by deleting them. */
import type { Document } from "../document/document.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import { findCopies } from "../pins/kinds/shared-block.js";
import { MAIN_FILE } from "../pins/load.js";
import type { PinResult } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import { filesOf } from "../pins/scope.js";
import { survey } from "../pins/survey.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsAt } from "../project/documents.js";
import { sharedSource } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { guardsOf } from "../passages/guard.js";
import type { Passage } from "../passages/passages.js";
import { contains, type Span } from "../text/span.js";
import { delicateGuards, neededGuards, quotedGuards, type Surveyed } from "./needs.js";
import { culpritsAmong, deal, trialOf } from "./trials.js";

export interface FileCoverage {
  /** From the skill's folder. */
  readonly file: string;
  readonly document: Document;
  readonly guards: readonly Passage[];
  readonly unpinned: readonly Passage[];
}

export interface Coverage {
  /** SKILL.md first. */
  readonly files: readonly FileCoverage[];
  /** The pins whose pattern takes too long. They count for nothing. */
  readonly tooSlow: readonly Pin[];
}

export const isReported = (subject: Subject, pin: Pin): boolean =>
  pin.severity !== undefined || subject.level(RULE_OF_PIN[pin.kind]) !== "off";

function sharedCopies(skill: Skill, document: Document): Span[] {
  const { project } = skill;
  if (skill.level("shared-block") === "off") return [];
  return project.sharedBlocks
    .filter((name) => "at" in sharedSource(project, name))
    .filter((name) => project.sharedSourcePath(name) !== document.path)
    .flatMap((name) => findCopies(document, name).copies);
}

/** For each guard that `pick` gives, the pins that it gave it for. */
function pinsByGuard(
  watching: readonly Surveyed[],
  pick: (each: Surveyed) => Passage[],
): (guard: Passage) => PinResult[] {
  const pins = new Map<Passage, Set<PinResult>>();
  for (const each of watching)
    for (const guard of pick(each))
      pins.set(guard, (pins.get(guard) ?? new Set<PinResult>()).add(each.result));
  return (guard) => [...(pins.get(guard) ?? [])];
}

/** Those of the guards, in one file, that none of the subject's pins holds. */
function unheld(
  guards: readonly Passage[],
  subject: Subject,
  file: string,
  watching: readonly Surveyed[] = [],
): readonly Passage[] {
  const document = subject.document(file);
  if (!document) return guards;
  const trial = trialOf(subject, file, document);
  const needing = pinsByGuard(watching, (each) => neededGuards(each, document, guards));
  const delicate = pinsByGuard(watching, (each) => delicateGuards(each, document, guards));
  const open = new Set(guards);
  const settle = (pinned: readonly Passage[]): void => {
    for (const guard of pinned) open.delete(guard);
  };

  settle(watching.flatMap((each) => quotedGuards(each, document, guards)));
  // A `sentence` with no copy to spare needs no trial. Other words may match anew across the gap.
  settle(guards.filter((guard) => needing(guard).some(({ pin }) => "sentence" in pin)));
  for (const hand of deal([...open].filter((guard) => needing(guard).length > 0))) {
    const failing = new Set(trial(hand, [...new Set(hand.flatMap(needing))]));
    settle(hand.filter((guard) => needing(guard).some((result) => failing.has(result))));
  }
  settle([...open].filter((guard) => trial([guard], delicate(guard)).length > 0));
  // A pin that fails already is among these, since it may fail in one more place.
  const results = watching.map(({ result }) => result);
  settle(deal([...open]).flatMap((hand) => culpritsAmong(hand, results, trial)));
  return [...open];
}

/** The pins that apply to each of the `wanted` files, and those that are too slow to tell. */
function watchersOf(
  subject: Subject,
  wanted: readonly string[],
): { byFile: Map<string, Surveyed[]>; tooSlow: Pin[] } {
  const byFile = new Map(wanted.map((file): [string, Surveyed[]] => [file, []]));
  const tooSlow: Pin[] = [];
  for (const result of subject.results) {
    const { pin, timedOut } = result;
    const files = filesOf(pin, subject).files.filter((file) => byFile.has(file));
    if (files.length === 0 || !isReported(subject, pin)) continue;
    if (timedOut) {
      tooSlow.push(pin);
      continue;
    }
    // A pattern that holds may be slow only past its first match, which is as far as a trial looks.
    const attempts = survey(pin, subject) ?? [];
    for (const file of files) byFile.get(file)?.push({ result, attempts });
  }
  return { byFile, tooSlow };
}

/** Those of the sentences that no shared block, pin of the skill or entry of `documents` holds. */
function unpinnedAmong(
  sentences: readonly Passage[],
  skill: Skill,
  { file, document }: Pick<FileCoverage, "file" | "document">,
  watching: readonly Surveyed[] | undefined,
): { unpinned: readonly Passage[]; tooSlow: Pin[] } {
  const { workspace } = skill;
  const tooSlow: Pin[] = [];
  const copies = sharedCopies(skill, document);
  const own = sentences.filter((sentence) => !copies.some((copy) => contains(copy, sentence)));
  let unpinned = unheld(own, skill, file, watching);
  // An entry of `documents` may name a skill's file too.
  for (const ref of documentsAt(workspace, document.path)) {
    const subject = new DocumentSubject(workspace, ref);
    const watchers = watchersOf(subject, [subject.name]);
    tooSlow.push(...watchers.tooSlow);
    unpinned = unheld(unpinned, subject, subject.name, watchers.byFile.get(subject.name));
  }
  return { unpinned, tooSlow };
}

/** Of SKILL.md, and with `references` of each other markdown file that is no changelog or test data. */
export function coverageOf(skill: Skill, { references = false } = {}): Coverage {
  const { byFile, tooSlow } = watchersOf(skill, references ? skill.markdownPaths : [MAIN_FILE]);
  const files = [...byFile].flatMap(([file, watching]) => {
    const document = skill.document(file);
    if (!document) return [];
    const guards = guardsOf(document);
    const found = unpinnedAmong(guards, skill, { file, document }, watching);
    tooSlow.push(...found.tooSlow);
    return { file, document, guards, unpinned: found.unpinned };
  });
  return { files, tooSlow };
}

/** Whether deleting one sentence, guard or not, would fail a pin. */
export function isPinned(
  skill: Skill,
  file: string,
  document: Document,
  sentence: Passage,
): boolean {
  const watching = watchersOf(skill, [file]).byFile.get(file);
  return unpinnedAmong([sentence], skill, { file, document }, watching).unpinned.length === 0;
}

/** How many guards are in the files that only `references` takes. */
export const guardsInReferences = (skill: Skill): number =>
  skill.documents
    .filter((document) => document !== skill.main)
    .reduce((sum, document) => sum + guardsOf(document).length, 0);
