import type { Level, RuleId, RuleOptions } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import type { PinContext, PinResult } from "../pins/result.js";
import type { Budget, Pin } from "../pins/schema.js";
import type { UnreadableError } from "../text/limits.js";
import type { Location } from "../text/source.js";
import type { Host } from "./config.js";
import type { PinsFile } from "./pins-file.js";
import type { Project } from "./project.js";
import type { Workspace } from "./workspace.js";

/** The limits on a subject's size that it does not set itself. */
export interface OuterLimits {
  /** Whether a host's cut applies to it. The answer may take a look at the project's layout. */
  readonly isCutBy: (host: Host) => boolean;
  /** The project's `policy.max_bytes`. */
  readonly ceiling?: number;
  /** Its entry in `over_budget`. */
  readonly allowance?: { readonly value: number | "any"; readonly at: Location };
}

/**
 * What is linted: a skill, or any other markdown that has pins. A pin that names no file asks for
 * `MAIN_FILE`, which must give `main`.
 */
export interface Subject extends PinContext {
  readonly workspace: Workspace;
  readonly project: Project;
  /** What findings call it. */
  readonly name: string;
  /** The folder that its files are named from. */
  readonly folder: string;
  /** What messages call the main file. */
  readonly mainName: string;
  readonly mainPath: string;
  /** The path that stands for it: a skill's folder, or a document's file. */
  readonly home: string;
  /** Undefined when it cannot be read. */
  readonly main: Document | undefined;
  /** Its readable markdown files, the main one first. */
  readonly documents: readonly Document[];
  /** Each file that has been asked for so far, by its path from `folder`. */
  readonly loaded: ReadonlyMap<string, Document | UnreadableError>;
  readonly pinsFile?: PinsFile;
  readonly pins: readonly Pin[];
  /** One for each pin, evaluated once. */
  readonly results: readonly PinResult[];
  readonly budget: Budget;
  readonly outerLimits: OuterLimits;
  /** The changelogs and test data that may hold a copy of a shared block. `documents` leaves them out. */
  asidesNaming?(block: string): Document[];
  /** What `make` gives for this subject, worked out once. */
  once<T>(make: (subject: Subject) => T): T;
  pathOf(file: string): string;
  /** The level that is configured for a rule, if one is. */
  level(rule: RuleId): Level | undefined;
  /** The nearest that are written. A level by itself keeps those that it inherits. */
  options(rule: RuleId): RuleOptions | undefined;
}

/** Whether it has a pins file that cannot be used, which may have declared anything. */
export const hasBrokenPinsFile = ({ pinsFile }: Subject): boolean =>
  pinsFile !== undefined && pinsFile.value === undefined;

/** The files are asked, since the rule that reports a merge conflict may be off. */
export const hasConflict = ({ documents }: Subject): boolean =>
  documents.some(({ conflicts }) => conflicts.length > 0);
