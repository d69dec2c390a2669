/** What a change took away from a skill's pins file. */
import type { RuleInfo } from "../engine/rule.js";
import { HOST_LIMITS } from "../project/hosts.js";
import type { Skill } from "../project/skill.js";
import { hasBrokenPinsFile } from "../project/subject.js";
import { figure, plural } from "../text/messages.js";
import { Source } from "../text/source.js";
import type { SkillChange } from "./change.js";
import { alsoIn, limitLosses, type Limits } from "./limit-losses.js";
import { lossAt, topOf, type Loss, type Place } from "./weakening.js";
import { pinLosses } from "./pin-losses.js";
import { WHOLE_SKILL } from "./states.js";

function* removal({ name, pinsFile }: Skill): Generator<Loss> {
  if (!pinsFile || pinsFile.pins.length === 0) return;
  const message = `The skill \`${name}\` was removed, with its ${plural(pinsFile.pins.length, "pin")}.`;
  const at = topOf(new Source(pinsFile.source.path, ""));
  yield {
    ...lossAt(at, message, { of: "skill", about: "the whole skill" }),
    approval: WHOLE_SKILL,
  };
}

/** A first budget is a loss only where it takes the place of a host's limit. */
function* silencedCut(skill: Skill, at: Place): Generator<Loss> {
  const [of, now] = ["budget.max_bytes", skill.pinsFile?.value?.budget?.max_bytes ?? 0];
  const cut = HOST_LIMITS.codexBytes;
  if (now <= cut || (skill.main?.size() ?? 0) <= cut || !skill.outerLimits.isCutBy("codex")) return;
  const message = `This budget silences the warning at Codex's cut of ${figure(cut)} bytes.`;
  yield lossAt(at("max_bytes"), message, { of, now, about: `${of}: ${now}` });
}

export function* skillLosses(
  { before, after }: SkillChange,
  rules: readonly RuleInfo[],
): Generator<Loss> {
  if (!after) return yield* removal(before);
  // A pins file that cannot be read has an error of its own.
  if (hasBrokenPinsFile(after)) return;
  if (before.pinsFile?.source.text === after.pinsFile?.source.text) return;
  const [was, now] = [before.pinsFile?.value, after.pinsFile?.value];
  const top = topOf(after.pinsFile?.source ?? after.main ?? new Source(after.mainPath, ""));
  const at: Place = (key) => now?.budget?.origin.keys[key] ?? now?.rules?.get(key)?.at ?? top;

  const own = new Set<Loss["of"]>(before.pinsFile?.pins);
  yield* pinLosses(before.pins, after, top, { before, after }).filter(({ of }) => own.has(of));
  // Both sides get what is inherited today, so that a change to that is reported once, in skillpin.yaml.
  const old: Limits = {
    budget: { ...after.inherited.budget, ...was?.budget },
    level: (id) => was?.rules?.get(id)?.value ?? after.inherited.level(id),
    options: (id) => was?.rules?.get(id)?.options ?? after.inherited.options(id),
  };
  if ((old.budget?.max_bytes ?? before.budget.max_bytes) === undefined)
    yield* silencedCut(after, at);
  yield* alsoIn(limitLosses(old, after, rules, at), limitLosses(before, after, rules, at));
}
