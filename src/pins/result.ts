/** What evaluating a pin needs, and what it gives. */
import type { RuleId } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import type { Runtime } from "../text/runtime.js";
import type { LineEndings, Location } from "../text/source.js";
import type { Pin } from "./schema.js";
import type { Scope } from "./scope.js";

/** The files of one skill. Paths are from its folder, with `/`. */
export interface SkillFiles {
  /** What messages call the main file, where that is not SKILL.md. */
  readonly mainName?: string;
  /** Every file but the pins file. */
  readonly paths: readonly string[];
  /** All of its own markdown, the main file first. */
  readonly allMarkdown?: readonly string[];
  /** Whether a glob of an inherited pin has a match in any skill that gets the pin. */
  isMatchedInProject?(pin: Pin, glob: string): boolean;
  has(path: string): boolean;
  isBinary(path: string): boolean;
  /** Undefined when the file cannot be read. */
  document(path: string): Document | undefined;
}

/** Where a host stops reading SKILL.md. */
export interface Cut {
  /** Of the first character that is lost. */
  readonly offset: number;
  /** Such as "Codex's cut at 8,000 bytes". */
  readonly label: string;
}

export interface PinContext extends SkillFiles {
  readonly lineEndings: LineEndings;
  readonly workspace: { readonly runtime: Runtime };
  /** The earliest cut that falls inside the document, if any does. */
  cutOf(document: Document): Cut | undefined;
}

export interface Related {
  readonly at: Location;
  readonly message: string;
}

export interface Failure {
  /** Set when it is not the pin's own rule. */
  readonly rule?: RuleId;
  readonly at: Location;
  readonly message: string;
  /** What to write in the text. */
  readonly help: string;
  /**
   * Advice to change the entry instead, which is kept from an editing agent. The whole help is
   * `help + entryHelp`, so it starts with its own punctuation: ", or correct the entry's `file`."
   */
  readonly entryHelp?: string;
  /** Whether this is text that a ban forbids, and not a scope that is gone. */
  readonly isHit?: boolean;
  /** What tells it from the pin's other failures, in skillpin-accepted.yaml. */
  readonly about?: string;
  /** Whether skillpin-accepted.yaml may cover it, if it is older than the change. */
  readonly mayBeDebt?: boolean;
  readonly related?: readonly Related[];
  /** Set when required words are missing: the scopes that lack them, or none when the scope is gone. */
  readonly searched?: readonly Scope[];
  /** What became of those words. Evaluating a pin leaves it out, and `explainFailure` adds it. */
  readonly fate?: { readonly kind: "gone" | "moved" | "reworded" };
}

export type Help = Pick<Failure, "help" | "entryHelp">;

export interface Outcome {
  readonly failures: Failure[];
  /** The places that make a requirement hold. */
  readonly matches: Location[];
}

export interface PinResult extends Outcome {
  readonly pin: Pin;
  /** Whether its pattern took too long, so that its one failure says nothing about the text. */
  readonly timedOut?: boolean;
}
