/** Sentences that have a rule's words, and still give no order. */
import { opensException, parentItem } from "../passages/lead-ins.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { whyInactive, type Inactive } from "../prose/live.js";
import { quote } from "../text/messages.js";
import type { Help } from "./result.js";
import { findSections } from "./section-name.js";

export type NotInForce = Inactive | { readonly kind: "question" | "exception" };

function hasNestedException({ document, block }: Passage): boolean {
  if (!block.container) return false;
  return sentencesIn(document, block.container).some(
    (each) => opensException(each) && parentItem(document, each)?.block === block,
  );
}

/** @param section The entry's, which may name a retired section on purpose. */
export function whyInactiveFor(
  { document, start }: Passage,
  section?: string,
): Inactive | undefined {
  const inactive = whyInactive(document, start);
  if (!inactive || section === undefined) return inactive;
  return whyInactive(document, start, findSections(document, section));
}

export function whyNotInForce(sentence: Passage, section?: string): NotInForce | undefined {
  const inactive = whyInactiveFor(sentence, section);
  if (inactive) return inactive;
  if (/[?？]$/.test(sentence.prose)) return { kind: "question" };
  return hasNestedException(sentence) ? { kind: "exception" } : undefined;
}

/** `what` follows the name of the rule. */
export function describeInactive(cause: NotInForce): Help & { what: string } {
  switch (cause.kind) {
    case "example":
      return {
        what: "is in an example tag, which does not count",
        help: "Move it out of the tag.",
      };
    case "deprecated":
      return {
        what: `is under the heading ${quote(cause.section.title)}, which does not count`,
        help: "Move it back among the rules in force",
        entryHelp: ". If it belongs there, name that heading in the entry's `section`.",
      };
    case "question":
      return { what: "has become a question", help: "Restore its full stop." };
    case "exception":
      return { what: "has an exception nested under it", help: "Remove the exception." };
  }
}
