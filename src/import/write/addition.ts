/** What is to be written, and the assertions that depend on it. */
import type { Budget } from "../../pins/schema.js";
import type { DocumentSubject } from "../../project/document-subject.js";
import type { Project } from "../../project/project.js";
import type { Skill } from "../../project/skill.js";
import type { Assertion, Entry, TextDraft } from "../assertion.js";

/** What a file's pins belong to. */
export type Home = Skill | DocumentSubject;

/** Why a draft cannot be written, in words for the list of skipped assertions. */
export class Refusal extends Error {}

/** One time that a test reached an assertion. A loop or a helper gives several. */
export interface Round {
  /** The test file's path. */
  readonly test: string;
  readonly assertion: Assertion;
  /** Set as soon as one of its drafts cannot be written. */
  refusal?: string;
}

export function refuse(rounds: readonly Round[], reason: string): void {
  for (const round of rounds) round.refusal ??= reason;
}

/** One phrase, pattern, section or order. */
export interface Wanted {
  readonly home: Home;
  /** Named as the home names them. */
  readonly files: readonly string[];
  readonly list: TextDraft["list"];
  readonly entry: Entry;
}

export interface NewPin extends Wanted {
  readonly kind: "pin";
  /** From `keysOf`. */
  readonly keys: readonly string[];
  /** The first gives the pin its place and its `why`. */
  readonly rounds: [Round, ...Round[]];
}

export interface NewBudget {
  readonly kind: "budget";
  readonly home: Home;
  readonly budget: Budget;
  readonly rounds: Round[];
}

export interface NewCopies {
  readonly kind: "copies";
  readonly project: Project;
  /** From the project's root. */
  readonly files: readonly string[];
  readonly rounds: Round[];
}

export type Addition = NewPin | NewBudget | NewCopies;
