import type { Span } from "../text/span.js";
import type { Mechanism } from "./mechanisms.js";
import { isScalar } from "./values.js";

/** The span is the whole sentence or code block that names the mechanism. */
export interface Recipe extends Span {
  /** As written, such as "jq". */
  mechanism: string;
  /** The value from the model's context, as written. */
  value?: string;
  severity: "error" | "warning";
}

/** @param description The words that say what kind of value it is. */
export function recipeAt(
  { start, end }: Span,
  mechanism: Mechanism,
  value: string,
  description: string,
): Recipe {
  const checksScalar =
    mechanism.kind === "pattern" ||
    (isScalar(description) && !/json|ya?ml|[jy]q/i.test(mechanism.text));
  // An inferred command may not be a parser at all.
  return {
    start,
    end,
    mechanism: mechanism.text,
    value,
    severity: checksScalar || mechanism.inferred ? "warning" : "error",
  };
}
