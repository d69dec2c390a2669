/** The contract between the engine and a rule. */
import type { RuleId, Severity } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import type { Fate, Related } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import type { Selection } from "../project/selection.js";
import type { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import type { Location } from "../text/source.js";
import type { Fix } from "./finding.js";

export interface Report {
  readonly at: Location;
  /** What is wrong, quoting the offending value. */
  readonly message: string;
  /** What to write. */
  readonly help: string;
  /** A sentence on changing the entry instead. It follows `help`, but is kept from an editing agent. */
  readonly entryHelp?: string;
  /** Whether this is text that a ban forbids, and not a scope that is gone. */
  readonly isHit?: boolean;
  /** For a rule whose default depends on the case. A configured level beats it. */
  readonly severity?: Severity;
  /** The entry that this is about. Such a report cannot be suppressed. */
  readonly pin?: Pin;
  /** Of an entry that is no longer there to point at. */
  readonly id?: string;
  readonly why?: string;
  readonly fate?: Fate;
  readonly related?: readonly Related[];
  readonly fix?: Fix;
}

/** A small project, as file paths and their text. */
export type Example = Readonly<Record<string, string>>;

/** What a rule's page says. Its examples run as tests. */
export interface RuleInfo {
  readonly id: RuleId;
  readonly severity: Severity;
  /** What the page says of the default severity, where `severity` is not all there is to say. */
  readonly severityNote?: string;
  /** Whether some reports are errors and others warnings, unless a level is configured. */
  readonly severityVaries?: true;
  /** One line. */
  readonly summary: string;
  /** What it reports, and why that harms, in markdown. */
  readonly description: string;
  /** What to write instead. */
  readonly remedy: string;
  /** Gives at least one finding of this rule, and no other. */
  readonly failing: Example;
  /** The files that differ from `failing`, after which there are no findings. An empty text removes the file. */
  readonly passing: Example;
  /** For a rule that compares with `--base`: the files that differ from `failing` in the base. */
  readonly base?: Example;
}

export interface Rule extends RuleInfo {
  readonly oncePerFile?: boolean;
  /** Whether some of its reports carry a fix. */
  readonly fixes?: boolean;
  /** Called for each readable markdown file of a skill. */
  checkFile?(document: Document, skill: Skill): Iterable<Report>;
  checkSkill?(skill: Skill): Iterable<Report>;
  /** Called once a run, for what belongs to no one skill. */
  checkProject?(selection: Selection, workspace: Workspace): Iterable<Report>;
}

/** The failures of a skill's pins that belong to one rule. */
export function pinReports(skill: Skill, rule: RuleId): Report[] {
  return skill.failed.flatMap(({ pin, failures }) =>
    failures
      .filter((failure) => (failure.rule ?? RULE_OF_PIN[pin.kind]) === rule)
      .map((failure) => ({ ...failure, pin })),
  );
}

/** A SKILL.md for a rule's examples. */
export const exampleSkill = (body: string, name = "release"): string =>
  `---\nname: ${name}\ndescription: Cuts a release.\n---\n\n${body}\n`;
