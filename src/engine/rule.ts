/** The contract between the engine and a rule. */
import type { RuleId, Severity } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import type { Failure } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import type { Project } from "../project/project.js";
import type { Selection } from "../project/selection.js";
import type { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { Location } from "../text/source.js";
import type { Fix } from "./finding.js";

/** What a rule says is wrong: the same as a pin says, and what only the engine needs. */
export interface Report extends Omit<Failure, "rule"> {
  /** For a rule whose default depends on the case. A configured level beats it. */
  readonly severity?: Severity;
  /** Whether it is an error at any level, and cannot be accepted: it says that pins went unchecked. */
  readonly alwaysFails?: boolean;
  /** The entry that this is about. Such a report cannot be suppressed. */
  readonly pin?: Pin;
  /** The project that declared what this is about, where the file may lie in another. Its level applies. */
  readonly project?: Project;
  /** Of an entry that is no longer there to point at. */
  readonly id?: string;
  readonly why?: string;
  /** Whether it breaks a limit that the user set. Such a report cannot be suppressed either. */
  readonly isDeclaredLimit?: boolean;
  /**
   * What tells this fault from the rule's others in the file, where the text at `at` does not. Users
   * keep it in skillpin-accepted.yaml, so a change to it brings their accepted findings back.
   */
  readonly about?: string;
  readonly fix?: Fix;
  /** The sentence of the base that this is about. */
  readonly before?: { readonly at: Location; readonly text: string };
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

/** A rule has a check for each thing that it looks at. No rule depends on the order of the rules. */
export interface Rule extends RuleInfo {
  readonly oncePerFile?: boolean;
  /** Whether some of its reports carry a fix. */
  readonly fixes?: boolean;
  /** Whether it reports pins that fail, or that could not be checked. `update` runs these. */
  readonly reportsPins?: boolean;
  /** Whether its findings are about a size, and so are about the whole file. */
  readonly measuresSize?: boolean;
  /** Called for anything that is linted. */
  checkSubject?(subject: Subject): Iterable<Report>;
  /** Called for each readable markdown file of anything that is linted. */
  checkDocument?(document: Document, subject: Subject): Iterable<Report>;
  /** As `checkSubject`, for skills only. */
  checkSkill?(skill: Skill): Iterable<Report>;
  /** As `checkDocument`, for skills only. */
  checkFile?(document: Document, skill: Skill): Iterable<Report>;
  /** Called after every rule's checks above, to report on what they silenced or could not read. */
  checkLast?(subject: Subject): Iterable<Report>;
  /** Called once a run, for what belongs to no one skill. */
  checkProject?(selection: Selection, workspace: Workspace): Iterable<Report>;
}

/** The failures of a subject's pins that belong to one rule. */
export function pinReports({ results }: Subject, rule: RuleId): Report[] {
  const reports: Report[] = [];
  for (const { pin, failures } of results) {
    for (const failure of failures) {
      if ((failure.rule ?? RULE_OF_PIN[pin.kind]) === rule) reports.push({ ...failure, pin });
    }
  }
  return reports;
}

/** A SKILL.md for a rule's examples. */
export const exampleSkill = (body: string, name = "release"): string =>
  `---\nname: ${name}\ndescription: Cuts a release.\n---\n\n${body}\n`;
