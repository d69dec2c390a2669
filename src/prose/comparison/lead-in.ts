/** What a lead-in adds to the sentences under it. */
import { constrains } from "../kinds.js";
import { stanceIn } from "../negation.js";
import { LABEL_WORDS, NARROWING_WORDS } from "../vocabulary.js";
import { keyOf } from "./lexicon.js";
import { faint, shareIn, type Difference } from "./overlap.js";
import { PERMITTING } from "./polarity.js";
import { isLimit, type Statement, type Word } from "./statement.js";
import { masked, read, type Masked, type Wording } from "./wording.js";

const LABELS = new Set(LABEL_WORDS.map(keyOf));
/** A lead-in with more words than this says something of its own. */
const MAX_LABEL_WORDS = 3;

/** A lead-in without its colon. That of a sentence with none is empty. */
export interface LeadIn extends Masked {
  readonly statement: Statement;
  /** Its words, but for numbers and those of any label, such as "rules". */
  readonly topic: readonly Word[];
}

export function leadInOf({ leadIn = "" }: Wording): LeadIn {
  const bare = masked({ text: leadIn.replace(/\s*[:：]$/, "") });
  const statement = read([bare]);
  const topic = statement.content.filter(({ key, type }) => type !== "number" && !LABELS.has(key));
  return { ...bare, statement, topic };
}

/** Whether its items finish its sentence, as after "Do not:" or "You may:". */
function runsOn({ prose, statement }: LeadIn): boolean {
  const last = statement.parts.at(-1);
  if (last?.role !== "order") return false;
  return last.content.length === 0 || stanceIn(`${prose} that`, prose.length + 1) !== "ordered";
}

/** The sentence as it reads after its lead-in: "Do not:" and "push" make "Do not push". */
export function withLeadIn(wording: Wording, leadIn: LeadIn): Masked {
  const own = masked(wording);
  if (!wording.leadIn) return own;
  const gap = runsOn(leadIn) ? " " : ": ";
  return { text: leadIn.text + gap + own.text, prose: leadIn.prose + gap + own.prose };
}

/** Whether it says how or when its items hold. Most lead-ins only name a topic. */
export const governs = (leadIn: LeadIn): boolean =>
  runsOn(leadIn) || leadIn.statement.parts.some(isLimit);

/** A lead-in that gives an order of its own has its own entry, so its items need not repeat its signals. */
export const isOwnOrder = ({ statement }: LeadIn): boolean =>
  statement.parts.some(({ role, content }) => role === "order" && content.length > MAX_LABEL_WORDS);

/** "On Windows:" limits its items with no "if". The other side may say so in its heading. */
export function prepositionChanges(
  { prose, statement, topic }: LeadIn,
  other: Statement,
  heading = "",
): Difference[] {
  if (!NARROWING_WORDS.includes(statement.words[0]?.text ?? "")) return [];
  // "For each finding:" repeats its items, and leaves nothing out.
  if (/^for (?:each|every|all)\b/i.test(prose)) return [];
  const { content } = read([masked({ text: heading })]);
  const isKept = shareIn(topic, [...other.content, ...content]) > 0.5;
  return isKept ? [] : [{ signal: "condition", isSure: true }];
}

/** "Optional:" and "Staging only:", where "Garden care:" only names a topic. */
const isLimitingLabel = ({ prose }: LeadIn): boolean =>
  constrains(prose) || prose.search(PERMITTING) >= 0;

/** The change of a short lead-in, such as a label or a row's first cell, whose words `other` lacks. */
export function labelChanges(own: LeadIn, counterpart: LeadIn, other: Statement): Difference[] {
  const isLabel = own.topic.length > 0 && own.statement.content.length <= MAX_LABEL_WORDS;
  if (!isLabel || shareIn(own.topic, other.content) > 0.5) return [];
  // "Staging:" in place of "Production:"
  const isReplaced = own.topic.length === 1 && counterpart.topic.length === 1;
  const difference: Difference = { signal: "condition", isSure: false };
  return [isReplaced || isLimitingLabel(own) ? difference : faint(difference)];
}
