/** What a change took away from the documents' pins and budgets. */
import { join } from "#path";
import type { Report, RuleInfo } from "../engine/rule.js";
import type { DocumentSubject } from "../project/document-subject.js";
import type { Project } from "../project/project.js";
import { listOf, plural } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { DocumentChange } from "./document-changes.js";
import { budgetLosses, levelLoss } from "./limit-losses.js";
import { pinLosses } from "./pin-losses.js";
import { topOf, weakened } from "./weakening.js";

function placeIn({ config, configPath, root }: Project): Location {
  const source = new Source(configPath ?? join(root, "skillpin.yaml"), "");
  return config.origin?.keys.documents ?? topOf(config.origin?.at.source ?? source);
}

/** Such as "2 pins and a budget". */
function declared({ pins, budget }: DocumentSubject): string {
  const hasBudget = (budget.max_bytes ?? budget.max_tokens) !== undefined;
  const parts = [pins.length > 0 && plural(pins.length, "pin"), hasBudget && "a budget"];
  return listOf(parts.filter((part) => part !== false));
}

function* lossesOf(
  before: DocumentSubject,
  after: DocumentSubject | undefined,
  top: Location,
  rules: readonly RuleInfo[],
): Generator<Report> {
  if (!after || after.ref.sets.length === 0) {
    const what = declared(before);
    const message = after
      ? `A file with ${what} is no longer in \`documents\`.`
      : `A document with ${what} was removed.`;
    if (what !== "") yield weakened(top, message, `documents: ${what}`);
    return;
  }
  const entries = after.ref.sets.map(({ entry }) => entry);
  const at = entries[0]?.origin.at ?? top;
  // A document that was renamed takes its pins along.
  const pins = before.pins.map((pin) => ({ ...pin, file: [after.name] }));
  const level: DocumentSubject["level"] = (rule) => after.level(rule);
  yield* pinLosses(pins, after.pins, topLine(at), { before, after, level });
  const budget = entries.find((entry) => entry.budget)?.budget;
  yield* budgetLosses(
    before.budget,
    after.budget,
    (key) => budget?.origin.keys[key] ?? topLine(at),
  );
  for (const rule of rules) {
    // Both sides get today's level for the project, whose change is reported by itself.
    const was = before.ownLevel(rule.id) ?? after.project.level(rule.id);
    const place = entries.findLast((entry) => entry.rules?.has(rule.id))?.rules?.get(rule.id)?.at;
    yield* levelLoss(rule, was, after.level(rule.id), place ?? topLine(at));
  }
}

const topLine = ({ source, start }: Location): Location => source.at(source.lineAt(start));

/**
 * One entry may name many files, so each loss is reported once, with the documents that suffer it.
 * @param project The one that holds the documents now.
 */
export function* documentLosses(
  changes: readonly DocumentChange[],
  project: Project,
  rules: readonly RuleInfo[],
): Generator<Report> {
  const losses = new Map<string, { report: Report; names: string[] }>();
  for (const { before, after } of changes) {
    if (!before) continue;
    for (const report of lossesOf(before, after, placeIn(project), rules)) {
      const key = `${report.message}\0${report.about}`;
      const loss = losses.get(key) ?? { report, names: [] };
      loss.names.push(before.name);
      losses.set(key, loss);
    }
  }
  for (const { report, names } of losses.values()) {
    const files = [...new Set(names)];
    yield {
      ...report,
      message: `${report.message} This affects ${listOf(files, "and", 4)}.`,
      about: `${files.join(", ")}: ${report.about}`,
    };
  }
}
