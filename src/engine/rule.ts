/** The contract for built-in rules: that of contract.ts, with richer objects and three more hooks. */
import type { Severity } from "../config/rule-ids.js";
import type { Failure } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import type { Subject } from "../project/subject.js";
import { Source, type Location } from "../text/source.js";
import type { Example, PlainRule, RuleContext, RuleReport } from "./contract.js";
import type { Fix, Step } from "./finding.js";
import type { LintedFile, LintedProject, LintedSkill } from "./linted.js";

export { exampleSkill, type Example } from "./contract.js";
export type { LintedFile, LintedProject, LintedSkill };

// The types of what those objects lead to.
export type { Document } from "../document/document.js";
export type { Block, Link } from "../document/outline.js";
export type { Host } from "../project/config.js";
export type { Project } from "../project/project.js";
export type { Skill } from "../project/skill.js";
export type { Workspace } from "../project/workspace.js";
export type { Location, Subject };

/**
 * The lightest way to waive a finding. `comment` also allows skillpin-accepted.yaml, and `accept`
 * allows only that. What the user declared has `none`, as has anything that keeps it from being checked.
 */
export type Waiver = "comment" | "accept" | "none";

/** A report with its place in a file: the same as a pin says, and what only the engine needs. */
export interface Report extends Omit<Failure, "rule">, Pick<RuleReport, "about"> {
  /** For a rule whose default depends on the case. A configured level beats it. */
  readonly severity?: Severity;
  /** Where it is not the rule's. */
  readonly waiver?: Waiver;
  /** Whether it is an error at any level, with no waiver: it says that something went unchecked. */
  readonly alwaysFails?: boolean;
  /** The entry that this is about. Such a report has no waiver. */
  readonly pin?: Pin;
  /** Of an entry that is no longer there to point at. */
  readonly id?: string;
  readonly why?: string;
  readonly fix?: Fix;
  /** The sentence of the base that this is about. */
  readonly before?: { readonly at: Location; readonly text: string };
  /** For a report about a change. It holds no layout, line number or name of a skill. */
  readonly approval?: Step;
}

export interface Context extends RuleContext {
  readonly report: (report: Report | RuleReport) => void;
  readonly reportAll: (reports: Iterable<Report>) => void;
  /** Every rule of the run, whether or not it is on. */
  readonly rules: readonly Rule[];
  /** The failures of the subject's pins that belong to this rule, each with what became of its text. */
  readonly failedPins: () => Report[];
}

/** What a rule's page says. Its examples run as tests. */
export interface RuleInfo extends Omit<PlainRule, "checkFile" | "checkSkill"> {
  /** What the page says of the default severity, where `severity` is not all there is to say. */
  readonly severityNote?: string;
  /** Whether some reports are errors and others warnings, unless a level is configured. */
  readonly severityVaries?: true;
  /** For a rule that compares with `--base`: the files that differ from `failing` in the base. */
  readonly base?: Example;
}

/** No rule depends on the order of the rules. */
export interface Rule extends RuleInfo {
  /** `comment` by default. */
  readonly waiver?: Waiver;
  /** Whether the first report with each `about` stands for the others in its file. */
  readonly oncePerFile?: boolean;
  /** Whether some of its reports carry a fix. */
  readonly fixes?: boolean;
  /** Whether it reports pins that fail, or that could not be checked. `update` runs these. */
  readonly reportsPins?: boolean;
  /** For a rule with reports that always fail. */
  readonly runsWhenOff?: boolean;
  /** Whether its `checkSubject` waits for the other rules, to report on what they silenced or could not read. */
  readonly runsLast?: boolean;
  checkFile?(file: LintedFile, context: Context): void;
  checkSkill?(skill: LintedSkill, context: Context): void;
  /** Called for each skill and each document, which is whatever has pins and a budget. */
  checkSubject?(subject: Subject, context: Context): void;
  /** Called for each project that the run reaches into, for what belongs to no one skill. */
  checkProject?(project: LintedProject, context: Context): void;
}

/** A rule that only presents failed pins. */
export const pinRule = (info: Omit<RuleInfo, "severity">): Rule => ({
  ...info,
  severity: "error",
  waiver: "none",
  reportsPins: true,
  checkSubject: (_, context) => context.reportAll(context.failedPins()),
});

/** A place in a file or folder whose text is not shown. */
export const unquoted = (path: string, line = 1): Location =>
  new Source(path, "\n".repeat(line - 1)).at({ start: line - 1, end: line - 1 });
