import { describeTerms } from "../prose/terms.js";
import { listOf, quote } from "../text/messages.js";
import { describeNeedle } from "./needle.js";
import type { Pin } from "./schema.js";
import { describeScope } from "./scope.js";

/** What a pin is about, such as `required section "Boundaries"`. */
export function describePin(pin: Pin): string {
  switch (pin.kind) {
    case "phrase":
      return `required ${describeNeedle(pin)}`;
    case "ban":
      return `forbidden ${describeNeedle(pin)}`;
    case "condition":
      return `the condition (when ${describeTerms(pin.when!)}, ${pin.then ? "then" : "never"} ${describeTerms(pin.then ?? pin.never!)})`;
    case "section":
      return `required section ${quote(pin.section!)}`;
    case "order":
      return `the order of ${listOf(
        pin.items!.map((item) => quote(item.phrase ?? item.pattern ?? item.section!, 30)),
        "and",
        4,
      )}`;
    case "read":
      return `the read of \`${pin.reference}\``;
    case "prose":
      return `tool-free prose in ${describeScope(pin)}`;
    case "notation":
      return `the notation of ${describeScope(pin)}`;
    case "block":
      return `shared block \`${pin.name}\``;
  }
}
