/** Calls one hook of one rule, and makes findings of what it reports. */
import type { Node } from "mdast";
import type { Level } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import { explainFailure } from "../follow/explain.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import type { PinResult } from "../pins/result.js";
import type { Project } from "../project/project.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { SkillpinError } from "../text/errors.js";
import type { Location } from "../text/source.js";
import type { RuleReport } from "./contract.js";
import type { DetailedFinding } from "./finding.js";
import { unquoted, type Context, type Report, type Rule } from "./rule.js";
import { toFinding } from "./to-finding.js";
import { isOn, unsilenced } from "./verdict.js";

/** What a hook is called about. */
export interface Occasion {
  readonly rules: readonly Rule[];
  readonly workspace: Workspace;
  /** With none, a finding belongs to the project that its file is in. */
  readonly project?: Project;
  readonly subject?: Subject;
  /** The file being checked. */
  readonly document?: Document;
  /** The subject as it was in the base, if there is one. */
  readonly base?: () => Subject | undefined;
}

const NO_OPTIONS = Object.freeze({});

function topOf({ document, subject, project, workspace }: Occasion): Location {
  const file = document ?? subject?.main;
  if (file) return file.at(file.line(1));
  return unquoted(subject?.mainPath ?? project?.configPath ?? workspace.cwd);
}

export const holds = (parent: Node, node: Node): boolean =>
  parent === node ||
  ("children" in parent && (parent.children as Node[]).some((child) => holds(child, node)));

function locate(at: NonNullable<RuleReport["at"]> | Location, occasion: Occasion): Location {
  if ("source" in at) return at;
  if ("document" in at) return at.document.at(at);
  const { source } = topOf(occasion);
  if (!("type" in at)) return source.at(at);
  // A node does not say which of a skill's files it is from.
  const files = occasion.document ? [] : (occasion.subject?.documents ?? []);
  const { start, end } = at.position ?? {};
  return (files.find(({ tree }) => holds(tree, at)) ?? source).at({
    start: start?.offset ?? 0,
    end: end?.offset ?? 0,
  });
}

function located(report: Report | RuleReport, occasion: Occasion): Report {
  const { at, help = "" } = report;
  return at
    ? { ...report, help, at: locate(at, occasion) }
    : { about: "", ...report, help, at: topOf(occasion) };
}

const failingResults = ({ results }: Subject): PinResult[] =>
  results.filter(({ failures }) => failures.length > 0);

function failedPins(rule: Rule, { subject, base }: Occasion): Report[] {
  if (!subject) return [];
  return subject
    .once(failingResults)
    .flatMap(({ pin, failures }) =>
      failures
        .filter((failure) => (failure.rule ?? RULE_OF_PIN[pin.kind]) === rule.id)
        .map((failure) => ({ ...explainFailure(failure, pin, subject, base), pin })),
    );
}

const crash = (error: unknown, occasion: Occasion): Report => ({
  at: topOf(occasion),
  about: "the rule threw",
  alwaysFails: true,
  message: `This rule could not finish: ${error instanceof Error ? error.message : String(error)}`,
  help: "Report it to the rule's authors, with this file.",
});

/** A rule that is off is not called, and one that throws gives an error of its own. */
export function check(
  rule: Rule,
  level: Level | undefined,
  occasion: Occasion,
  hook: (context: Context) => void,
): DetailedFinding[] {
  if (!isOn(rule, level, occasion.subject)) return [];
  const reports: Report[] = [];
  const crashes: Report[] = [];
  const report = (each: Report | RuleReport): void => void reports.push(located(each, occasion));
  try {
    hook({
      options: NO_OPTIONS,
      rules: occasion.rules,
      report,
      reportAll(all) {
        for (const each of all) report(each);
      },
      failedPins: () => failedPins(rule, occasion),
    });
  } catch (error) {
    // That is a fault of the input, such as another project's bad skillpin.yaml, and it ends the run.
    if (error instanceof SkillpinError) throw error;
    crashes.push(crash(error, occasion));
  }
  if (reports.length === 0 && crashes.length === 0) return [];
  return [...unsilenced(rule, reports), ...crashes].flatMap(
    (each) => toFinding(occasion.workspace, rule, each, level, occasion) ?? [],
  );
}
