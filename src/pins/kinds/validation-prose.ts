import { findMechanisms } from "../../recipes/index.js";
import type { Outcome, PinContext } from "../result.js";
import type { ProsePin } from "../schema.js";
import { describeScope, resolveScopes } from "../scope.js";

export const STATE_THE_CONDITION =
  'State the condition and what to do when it fails, such as "Reject malformed JSON before any other step". For a real check, hand the raw bytes to a bundled script.';

export function evaluateProse(pin: ProsePin, context: PinContext): Outcome {
  const { scopes, failures } = resolveScopes(pin, context, "body");
  const hits = scopes.flatMap((scope) =>
    findMechanisms(scope.document, scope.spans, {
      tools: pin.tools ?? [],
      allow: pin.allow ?? [],
    }).map((recipe) => ({
      at: scope.document.at(recipe),
      message: `This prescribes \`${recipe.mechanism}\`, but ${describeScope(pin, scope)} must state conditions and name no tool.`,
      help: STATE_THE_CONDITION,
    })),
  );
  return { failures: [...failures, ...hits], matches: [] };
}
