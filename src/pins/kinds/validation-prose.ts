/** Scopes that must state conditions and prescribe no tool. */
import { entry } from "../../config/entry.js";
import { name } from "../../config/scalars.js";
import { described, list, type Value } from "../../config/shape.js";
import { findMechanisms } from "../../recipes/index.js";
import { common } from "../keys.js";
import type { PinKind } from "../kind.js";
import type { Failure } from "../result.js";
import { describeScope, type Scope } from "../scope.js";
import { isSubset } from "../strictness.js";

const shape = entry(
  {
    tools: described("Names to add to the built-in mechanisms.", list(name)),
    allow: described("Names to take off the built-in mechanisms.", list(name)),
    ...common,
  },
  "section",
  [],
);

export type ProsePin = Value<typeof shape> & { readonly kind: "prose" };

export const STATE_THE_CONDITION =
  'State the condition and what to do when it fails, such as "Reject malformed JSON before any other step". For a real check, hand the raw bytes to a bundled script.';

function hits(pin: ProsePin, scope: Scope): Failure[] {
  const { tools = [], allow = [] } = pin;
  return findMechanisms(scope.document, scope.spans, { tools, allow }).map((recipe) => ({
    at: scope.document.at(recipe),
    message: `This prescribes \`${recipe.mechanism}\`, but ${describeScope(pin, scope)} must state conditions and name no tool.`,
    help: STATE_THE_CONDITION,
  }));
}

export const validationProse: PinKind<ProsePin> = {
  name: "prose",
  lists: {
    validation_prose: described(
      "Scopes that must state conditions and prescribe no tool.",
      list(shape),
    ),
  },
  rule: "tool-recipe",
  defaultPart: "body",
  isBan: true,
  describe: (pin) => `tool-free prose in ${describeScope(pin)}`,
  hits,
  loosenings: (was, now) => [
    !(isSubset(was.tools, now.tools) && isSubset(now.allow, was.allow)) && "allows more tools",
  ],
};
