import type { RuleId } from "../config/rule-ids.js";
import { LIMITS, mapWithinTime, TimeoutError } from "../text/limits.js";
import { evaluateCondition } from "./kinds/condition.js";
import { evaluateNotation } from "./kinds/notation.js";
import { evaluateBan, evaluatePhrase } from "./kinds/phrase.js";
import { evaluateRead } from "./kinds/read.js";
import { evaluateBlock } from "./kinds/shared-block.js";
import { evaluateOrder, evaluateSection } from "./kinds/structure.js";
import { evaluateProse } from "./kinds/validation-prose.js";
import type { Outcome, PinContext, PinResult } from "./result.js";
import type { Pin } from "./schema.js";

export const RULE_OF_PIN: Record<Pin["kind"], RuleId> = {
  phrase: "required-phrase",
  ban: "forbidden-phrase",
  condition: "required-condition",
  section: "required-section",
  order: "order",
  read: "required-read",
  prose: "tool-recipe",
  notation: "notation",
  block: "shared-block",
};

function outcomeOf(pin: Pin, context: PinContext): Outcome {
  switch (pin.kind) {
    case "phrase":
      return evaluatePhrase(pin, context);
    case "ban":
      return evaluateBan(pin, context);
    case "condition":
      return evaluateCondition(pin, context);
    case "section":
      return evaluateSection(pin, context);
    case "order":
      return evaluateOrder(pin, context);
    case "prose":
      return evaluateProse(pin, context);
    case "read":
      return evaluateRead(pin, context);
    case "notation":
      return evaluateNotation(pin, context);
    case "block":
      return evaluateBlock(pin, context);
  }
}

export function evaluate(pin: Pin, context: PinContext): PinResult {
  try {
    return { pin, ...outcomeOf(pin, context) };
  } catch (error) {
    // A pattern that runs out of backtracking stack is as unanswerable as one that runs out of time.
    if (!(error instanceof TimeoutError || error instanceof RangeError)) throw error;
    const message = `The pattern took longer than the limit of ${LIMITS.patternMs / 1000} s on one file, so the pin could not be checked.`;
    return {
      pin,
      matches: [],
      failures: [
        {
          at: pin.origin.at,
          message,
          help: "Remove nested repetition such as `(\\w+\\s?)+`, or use a phrase.",
        },
      ],
    };
  }
}

export function evaluateAll(pins: readonly Pin[], context: PinContext): PinResult[] {
  const run = (pin: Pin): PinResult => evaluate(pin, context);
  return pins.filter((pin) => "pattern" in pin).length > 1
    ? mapWithinTime(pins, run)
    : pins.map(run);
}
