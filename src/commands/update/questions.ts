/** `update --interactive`: one question for each entry that still fails. */
import { inert } from "../../report/terminal.js";
import { failingEntries, isMade, nameOf } from "../../upkeep/step.js";
import type { UpdatePlan } from "../../upkeep/update.js";
import type { Ask } from "../io.js";
import { showPlace } from "../place.js";

export type Answer = "take" | "retire" | "skip";

const TAKE = { value: "take", label: "Take", hint: "pin the new words" } as const;
// Skip comes first, so that Enter alone changes nothing.
const SKIP = { value: "skip", label: "Skip", hint: "leave it failing" } as const;
const RETIRE = { value: "retire", label: "Retire", hint: "remove the entry" } as const;

/** The answer for each entry, by index. Undefined when the user cancels. */
export async function askAbout(
  plan: UpdatePlan,
  ask: Ask,
): Promise<Map<number, Answer> | undefined> {
  const left = new Map(
    plan.steps.filter((step) => !isMade(step)).map((each) => [each.index, each]),
  );
  const moved = new Set(plan.steps.filter(({ move }) => move).map(({ index }) => index));
  const answers = new Map<number, Answer>();
  for (const { index, pin, failures } of failingEntries(plan.followed)) {
    if (plan.retired.has(index) || moved.has(index)) continue;
    const step = left.get(index);
    const { at } = (plan.original.pins[index] ?? pin).origin;
    const reason = step?.message ?? failures[0]?.message ?? "";
    const answer = await ask<Answer>({
      title: `${showPlace(plan.original.workspace, at)}: ${inert(nameOf(pin))}`,
      details: [reason, ...(pin.why === undefined ? [] : [`why: ${pin.why}`])].map(inert),
      choices: step?.offer === "accept" ? [SKIP, TAKE, RETIRE] : [SKIP, RETIRE],
    });
    if (answer === undefined) return undefined;
    answers.set(index, answer);
  }
  return answers;
}
