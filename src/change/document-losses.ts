/** What a change took away from the documents' pins and budgets. */
import { join } from "#path";
import type { RuleInfo } from "../engine/rule.js";
import type { Pin } from "../pins/kinds/index.js";
import type { DocumentSubject } from "../project/document-subject.js";
import type { Project } from "../project/project.js";
import { listOf, plural } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { DocumentChange } from "./document-changes.js";
import { limitLosses, type Limits } from "./limit-losses.js";
import { approvalFor, lossAt, together, topOf, type Loss, type Place } from "./weakening.js";
import { pinLosses } from "./pin-losses.js";

function placeIn({ config, configPath, root }: Project): Location {
  const source = new Source(configPath ?? join(root, "skillpin.yaml"), "");
  return config.origin?.keys.documents ?? topOf(config.origin?.at.source ?? source);
}

function* removal(
  { pins, budget }: DocumentSubject,
  isStillThere: boolean,
  at: Location,
): Generator<Loss> {
  const hasBudget = (budget.max_bytes ?? budget.max_tokens) !== undefined;
  const parts = [pins.length > 0 && plural(pins.length, "pin"), hasBudget && "a budget"];
  const what = listOf(parts.filter((part) => part !== false));
  if (what === "") return;
  const message = isStillThere
    ? `A file with ${what} is no longer in \`documents\`.`
    : `A document with ${what} was removed.`;
  yield lossAt(at, message, {
    of: "documents",
    was: "every pin and budget",
    about: `documents: ${what}`,
  });
}

/** With no `file`, since a document that was renamed takes its pins along. */
const pinsOf = ({ pins }: DocumentSubject): Pin[] =>
  pins.map((pin) => ({ ...pin, file: undefined }));

function* lossesOf(
  before: DocumentSubject,
  after: DocumentSubject | undefined,
  project: Project,
  rules: readonly RuleInfo[],
): Generator<Loss> {
  const entries = after?.ref.sets.map(({ entry }) => entry) ?? [];
  if (!after || !entries[0]) return yield* removal(before, after !== undefined, placeIn(project));
  const { source, start } = entries[0].origin.at;
  const top = source.at(source.lineAt(start));
  const at: Place = (key) =>
    entries.find(({ budget }) => budget)?.budget?.origin.keys[key] ??
    entries.findLast((entry) => entry.rules?.has(key))?.rules?.get(key)?.at ??
    top;
  const now = { pins: pinsOf(after), level: after.level.bind(after) };
  yield* pinLosses(pinsOf(before), now, top, { before, after });
  // Both sides get today's level for the project, whose change is reported by itself.
  const old: Limits = {
    budget: before.budget,
    level: (id) => before.ownLevel(id) ?? after.project.level(id),
    options: (id) => before.ownOptions(id) ?? after.project.options(id),
  };
  yield* limitLosses(old, after, rules, at);
}

/** @param project The one that holds the documents now. */
export function documentLosses(
  changes: readonly DocumentChange[],
  project: Project,
  rules: readonly RuleInfo[],
): Loss[] {
  const losses = changes.flatMap(({ before, after }) =>
    before
      ? Array.from(lossesOf(before, after, project, rules), (loss) => ({ loss, name: before.name }))
      : [],
  );
  return together(losses, ({ message, about }) => `${message}\0${about}`).map(
    ({ loss, names }) => ({
      ...loss,
      message: `${loss.message} This affects ${listOf(names, "and", 4)}.`,
      about: `${names.join(", ")}: ${loss.about}`,
      approval: approvalFor(loss, names),
    }),
  );
}
