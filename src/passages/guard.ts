/** Which passages forbid or demand something, by their words or by where they stand. */
import type { Document } from "../document/document.js";
import { listIntroOf } from "../document/list-intro.js";
import { isBanTitle, isGuard as isGuardSentence } from "../prose/guards.js";
import { whyInactive } from "../prose/live.js";
import { spansIn } from "../text/span.js";
import { passagesIn, type Passage } from "./passages.js";
import { codeIntroOf, sentencesOf } from "./sentences.js";

const BAN_MARK = /^[❌🚫⛔]|[❌🚫⛔]\ufe0f?$/u;

const saysGuard = (passage: Passage): boolean =>
  isGuardSentence(passage) || BAN_MARK.test(passage.prose);

/** A heading, or the head of a column, that makes guards of what stands under it. */
const isGuardTitle = (title: Passage): boolean => saysGuard(title) || isBanTitle(title.prose);

/** The heading of a section whose first list the sentence is in. A remark may stand between them. */
function headingOverList({ document, block, section }: Passage): Passage | undefined {
  const intro = listIntroOf(document, block);
  if (!intro || !section || intro.container) return undefined;
  const above = spansIn(document.outline.blocks, { start: section.start, end: intro.end });
  if (above.length === 0 || above.some(({ container }) => container)) return undefined;
  return passagesIn(document, section.heading)[0];
}

function isGuardByPlace(passage: Passage): boolean {
  const { form, document, block, section, leadIn, leadInKind, column } = passage;
  // A heading in a quote or an example opens no section.
  if (form === "heading") return section?.start === block.start && isGuardTitle(passage);
  if (leadIn && (leadInKind === "label" || isGuard(leadIn) || isBanTitle(leadIn.prose)))
    return true;
  if (form === "code") {
    const intro = codeIntroOf(document, block);
    return intro?.kind === "heading" && passagesIn(document, intro).some(isGuard);
  }
  const [opening = passage] = block.container ? sentencesOf(document, block) : [];
  if (BAN_MARK.test(opening.prose) || column?.some(isGuardTitle)) return true;
  const heading = headingOverList(passage);
  return heading !== undefined && isGuardTitle(heading);
}

export function isGuard(passage: Passage): boolean {
  if (passage.form === "frontmatter") return false;
  if (passage.form === "sentence" && isGuardSentence(passage)) return true;
  return isGuardByPlace(passage) && !whyInactive(passage.document, passage.start);
}

export const guardsOf = (document: Document): Passage[] =>
  passagesIn(document, document.body).filter(isGuard);
