/** What a lead-in adds to the sentences under it. */
import { constrains } from "../kinds.js";
import type { Masked } from "../masked.js";
import { stanceIn } from "../negation.js";
import { ALL_WORDS, LABEL_WORDS, NARROWING_WORDS } from "../vocabulary.js";
import { rootOf } from "../words.js";
import { shareIn, type Difference } from "./overlap.js";
import { PERMITTING } from "./polarity.js";
import { countIn, isLimit, type Statement, type Word } from "./statement.js";

const LABELS = new Set(LABEL_WORDS.map(rootOf));
/** A lead-in with more words than this says something of its own. */
const MAX_LABEL_WORDS = 3;

/** Whether its items finish its sentence, as after "Do not:" or "You may:". */
function runsOn({ prose, parts }: Statement): boolean {
  const last = parts.at(-1);
  if (last?.role !== "order") return false;
  return last.content.length === 0 || stanceIn(`${prose} that`, prose.length + 1) !== "ordered";
}

/** The sentence as it reads after its lead-in: "Do not:" and "push" make "Do not push". */
export function withLeadIn(own: Masked, leadIn: Statement): Masked {
  if (leadIn.text === "") return own;
  const gap = runsOn(leadIn) ? " " : ": ";
  return { text: leadIn.text + gap + own.text, prose: leadIn.prose + gap + own.prose };
}

/** Whether it says how or when its items hold. Most lead-ins only name a topic. */
export const governs = (leadIn: Statement): boolean => runsOn(leadIn) || leadIn.parts.some(isLimit);

/** A lead-in that gives an order of its own has its own entry, so its items need not repeat its signals. */
export const isOwnOrder = ({ parts }: Statement): boolean =>
  parts.some(({ role, content }) => role === "order" && content.length > MAX_LABEL_WORDS);

/** "On Windows", but not "For each finding", which leaves nothing out. */
const opensWithPlace = ({ words: [first, second] }: Statement): boolean =>
  NARROWING_WORDS.includes(first?.text ?? "") && !ALL_WORDS.includes(second?.text ?? "");

const topicOf = ({ content }: Statement): Word[] =>
  content.filter(({ key, type }) => type !== "number" && !LABELS.has(key));

/**
 * A lead-in may limit its items with no "if": "On Windows:", "Optional:", or "Staging:" in place of "Production:".
 * @param other All that the other side says.
 */
export function labelChanges(
  own: Statement,
  counterpart: Statement,
  other: Statement,
): Difference[] {
  if (shareIn(topicOf(own), other.content) > 0.5) return [];
  if (opensWithPlace(own)) return [{ signal: "condition", isSure: true }];
  const isReplaced = topicOf(own).length === 1 && topicOf(counterpart).length === 1;
  const limits = constrains(own.prose) || countIn(own, PERMITTING) > 0;
  const isLabel = own.content.length <= MAX_LABEL_WORDS;
  return isLabel && (isReplaced || limits) ? [{ signal: "condition", isSure: false }] : [];
}
