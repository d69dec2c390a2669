/** Whether text is an instruction in force, or only shown or kept for the record. */
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { anyOf, sequence } from "../text/regex.js";
import { spanAt } from "../text/span.js";
import { anyWord } from "./tokens.js";
import { RETIRED_WORDS, RULE_NOUNS } from "./vocabulary.js";

export type Inactive =
  { readonly kind: "example" } | { readonly kind: "deprecated"; readonly section: Section };

const RETIRED = anyWord(RETIRED_WORDS);
const RULES = anyWord(RULE_NOUNS);
/** " in v2", " (do not follow)" or ": the old flow" */
const REMARK = anyOf(/ (?:in|since|as of) v?\d[\w.-]*/, / ?\(.*\)/, /(?::| [-–—]) .*/);
/** "Deprecated" or "Removed rules", but not "Removed files report". */
const RETIRED_TITLE = sequence([/^[^a-z]*/, RETIRED, `(?: ${RULES})?${REMARK}?`, /\W*$/], "i");
/** "Old flow (deprecated)" */
const RETIRED_MARK = sequence([/[([]/, RETIRED, /[)\]]$/], "i");

/** Far quicker to compile than those two, and few titles pass it. */
const RETIRED_WORD = new RegExp(RETIRED, "i");

const isRetired = (title: string): boolean =>
  RETIRED_WORD.test(title) && (RETIRED_TITLE.test(title) || RETIRED_MARK.test(title));

/**
 * Why the text at `offset` is not in force. Undefined when it is.
 * @param named Sections that were asked for by name. No heading at or above them retires their text.
 */
export function whyInactive(
  document: Document,
  offset: number,
  named: readonly Section[] = [],
): Inactive | undefined {
  if (spanAt(document.examples, offset)) return { kind: "example" };
  for (let section = document.sectionAt(offset); section; section = section.parent) {
    if (named.includes(section)) return undefined;
    if (isRetired(section.title)) return { kind: "deprecated", section };
  }
  return undefined;
}
