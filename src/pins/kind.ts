/** What a kind of pin must say about itself. Each file in kinds/ holds one, and kinds/index.ts lists them. */
import type { RuleId } from "../config/rule-ids.js";
import type { Shape } from "../config/shape.js";
import type { Runtime } from "../text/runtime.js";
import type { Part } from "./keys.js";
import type { Name } from "./names.js";
import type { Requirement } from "./requirement.js";
import type { Failure, PinContext } from "./result.js";
import type { Scope } from "./scope.js";
import type { Reasons } from "./strictness.js";

/** What a pin may rely on in its project. */
export interface Surroundings {
  readonly runtime: Runtime;
  readonly someHostCuts: boolean;
  readonly sharedBlocks: readonly string[];
}

/** What is wrong with one key of an entry. */
export interface KeyProblem {
  readonly key: string;
  readonly message: string;
  readonly help: string;
}

/** Top-level keys of a pins file, each with the shape of its list of entries. */
type Lists<P> = Readonly<Record<string, Shape<Omit<P, "kind">[]>>>;

interface Basics<P extends { kind: string }> {
  readonly name: P["kind"];
  readonly lists: Lists<P>;
  /** Keys from files written for an earlier linter. The schema lists them last, by name. */
  readonly olderLists?: Lists<P>;
  /** The key that a requirement written as a bare value stands for, so that `update` can add others. */
  readonly bareKey?: string;
  /** The rule that reports a failure. */
  readonly rule: RuleId;
  /** The part of the file when the entry has no `in`. */
  readonly defaultPart: Part;
  /** The pins that an entry stands for, where that may be more than one. */
  expand?(entry: P): P[];
  /** What the pin is about, such as `required section "Boundaries"`. */
  describe(pin: P): string;
  /** What is wrong with the entry that its shape alone cannot show. */
  validate?(pin: P, surroundings: Surroundings): KeyProblem | undefined;
  /** How `now` asks for less in this kind's own keys. */
  loosenings(was: P, now: P): Reasons;
  /** The files and sections that it names besides its `file` and `section`, for `update` to follow. */
  names?(pin: P): Name[];
  /** Several pins that together say the same as this one. */
  split?(pin: P): P[];
}

/** A kind that holds when its scope has something. */
interface RequirementKind<P extends { kind: string }> extends Basics<P> {
  readonly isBan: false;
  /** A failure that makes it pointless to look at the scope. */
  precheck?(pin: P, context: PinContext): Failure | undefined;
  requirement(pin: P, context: PinContext): Requirement;
}

/** A kind that holds when its scope lacks something. */
interface BanKind<P extends { kind: string }> extends Basics<P> {
  readonly isBan: true;
  /** A failure for each piece of forbidden text. */
  hits(pin: P, scope: Scope): Failure[];
  /** Has the last word on a scope that is gone. */
  explainGone?(pin: P, failure: Failure): Failure;
}

export type PinKind<P extends { kind: string }> = RequirementKind<P> | BanKind<P>;
