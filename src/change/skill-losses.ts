/** What a change took away from a skill's pins file. */
import type { Level, RuleId } from "../config/rule-ids.js";
import type { Report, RuleInfo } from "../engine/rule.js";
import { HOST_LIMITS } from "../project/hosts.js";
import { figure, plural } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { SkillChange } from "./change.js";
import { budgetLosses, levelLoss } from "./limit-losses.js";
import { pinLosses } from "./pin-losses.js";
import { topOf, weakened } from "./weakening.js";

export function* skillLosses(
  { before, after }: SkillChange,
  rules: readonly RuleInfo[],
): Generator<Report> {
  const own = before.pinsFile?.pins ?? [];
  if (!after) {
    if (before.pinsFile && own.length > 0)
      yield weakened(
        topOf(new Source(before.pinsFile.source.path, "")),
        `The skill \`${before.name}\` was removed, with its ${plural(own.length, "pin")}.`,
        "the whole skill",
      );
    return;
  }
  // A pins file that cannot be read has an error of its own.
  if (
    (after.pinsFile && !after.pinsFile.value) ||
    before.pinsFile?.source.text === after.pinsFile?.source.text
  )
    return;
  const [was, now] = [before.pinsFile?.value, after.pinsFile?.value];
  const top = topOf(after.pinsFile?.source ?? after.main ?? new Source(after.mainPath, ""));
  yield* pinLosses(own, after.pins, top, { before, after, level: (rule) => after.level(rule) });
  // Both sides get today's defaults, so that a change to those is reported once, in skillpin.yaml.
  const [oldBudget, oldLevel] = [
    { ...after.project.config.defaults?.budget, ...was?.budget },
    (id: RuleId): Level | undefined => was?.rules?.get(id)?.value ?? after.project.level(id),
  ];
  const cut = HOST_LIMITS.codexBytes;
  const isCut = after.project.hosts.includes("codex") && (after.main?.size() ?? 0) > cut;
  const budgetKey = (key: string): Location => now?.budget?.origin.keys[key] ?? top;
  if (isCut && oldBudget.max_bytes === undefined && (now?.budget?.max_bytes ?? 0) > cut) {
    yield weakened(
      budgetKey("max_bytes"),
      `This budget silences the warning at Codex's cut of ${figure(cut)} bytes.`,
      `budget.max_bytes: ${now?.budget?.max_bytes}`,
    );
  }
  yield* budgetLosses(oldBudget, after.budget, budgetKey);
  for (const rule of rules)
    yield* levelLoss(
      rule,
      oldLevel(rule.id),
      after.level(rule.id),
      now?.rules?.get(rule.id)?.at ?? top,
    );
}
