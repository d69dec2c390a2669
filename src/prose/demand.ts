/** Whether a rule asks for something, where other guards forbid or stop. */
import { anyOf, sequence } from "../text/regex.js";
import { guardWords } from "./guards.js";
import { hasNegation } from "./negation.js";
import { anyWord } from "./tokens.js";
import { AVOIDING_VERBS, CONDITIONALS, STOPPING_VERBS } from "./vocabulary.js";

/** "if no tag exists" and ", not after" negate no order. */
const ASIDE = sequence([anyOf(`\\b${anyWord(CONDITIONALS)}`, ", not"), /\b[^,]*/], "gi");
/** "Stop", "must avoid", "always reject" */
const REFUSAL = sequence(
  [anyOf(/^\W*/, /\b(?:always|must) /), anyWord(STOPPING_VERBS, AVOIDING_VERBS), /\b/],
  "i",
);

/** @param texts A sentence, and then what governs it. The first that orders or forbids decides. */
export function isDemand(texts: readonly string[]): boolean {
  for (const text of texts) {
    const order = text.replace(ASIDE, "");
    if (hasNegation(order) || REFUSAL.test(order)) return false;
    if (guardWords(text).length > 0) return true;
  }
  return false;
}
