/** What a change took away from a skill's pins file. */
import type { Report, RuleInfo } from "../engine/rule.js";
import { HOST_LIMITS } from "../project/hosts.js";
import { figure, plural } from "../text/messages.js";
import { Source, type Location } from "../text/source.js";
import type { SkillChange } from "./change.js";
import { limitLosses, type Limits } from "./limit-losses.js";
import { lossesByPin } from "./pin-losses.js";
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
  const setting = { before, after, level: after.level.bind(after) };
  const lost = lossesByPin(before.pins, after.pins, top, setting);
  yield* own.flatMap((pin) => lost.get(pin) ?? []);
  // Both sides get what is inherited today, so that a change to that is reported once, in skillpin.yaml.
  const old: Limits = {
    budget: { ...after.inherited.budget, ...was?.budget },
    level: (id) => was?.rules?.get(id)?.value ?? after.inherited.level(id),
  };
  const at = (key: string): Location =>
    now?.budget?.origin.keys[key] ?? now?.rules?.get(key)?.at ?? top;
  const cut = HOST_LIMITS.codexBytes;
  const isCut = after.outerLimits.isCutBy("codex") && (after.main?.size() ?? 0) > cut;
  const hadBudget = (old.budget.max_bytes ?? before.budget.max_bytes) !== undefined;
  if (isCut && !hadBudget && (now?.budget?.max_bytes ?? 0) > cut) {
    yield weakened(
      at("max_bytes"),
      `This budget silences the warning at Codex's cut of ${figure(cut)} bytes.`,
      `budget.max_bytes: ${now?.budget?.max_bytes}`,
    );
  }
  // A limit that only moved here from skillpin.yaml leaves the skill as it was.
  const felt = new Set(limitLosses(before, after, rules, at).map(({ key }) => key));
  yield* limitLosses(old, after, rules, at).filter(({ key }) => felt.has(key));
}
