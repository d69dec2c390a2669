/** What a lead-in adds to the sentences under it. */
import { constrains } from "../kinds.js";
import { stanceIn } from "../stance.js";
import { LABEL_WORDS, NARROWING_WORDS, PERMITTING_WORDS } from "../vocabulary.js";
import { keyOf } from "./lexicon.js";
import { faint, shareIn, type Difference } from "./overlap.js";
import { isLimit } from "./scope.js";
import { phrase, type Statement, type Word } from "./statement.js";
import { masked, read, type Masked, type Wording } from "./wording.js";

const PERMITTING = phrase(PERMITTING_WORDS);
const LABELS = new Set(LABEL_WORDS.map(keyOf));
/** A lead-in with more words than this says something of its own. */
const MAX_LABEL_WORDS = 3;

const bare = (leadIn = ""): Masked => masked({ text: leadIn.replace(/\s*[:：]$/, "") });
const readAlone = (text: string | undefined): Statement => read([bare(text)]);

const topicOf = (leadIn: string | undefined): Word[] =>
  readAlone(leadIn).content.filter(({ key, type }) => type !== "number" && !LABELS.has(key));

/** Whether its items finish its sentence, as after "Do not:" or "You may:". */
function runsOn(leadIn: string | undefined): boolean {
  const { prose } = bare(leadIn);
  const last = readAlone(leadIn).parts.at(-1);
  if (last?.role !== "order") return false;
  return last.content.length === 0 || stanceIn(`${prose} that`, prose.length + 1) !== "ordered";
}

/** The sentence as it reads after its lead-in: "Do not:" and "push" make "Do not push". */
export function withLeadIn(wording: Wording): Masked {
  const own = masked(wording);
  if (!wording.leadIn) return own;
  const { text, prose } = bare(wording.leadIn);
  const gap = runsOn(wording.leadIn) ? " " : ": ";
  return { text: text + gap + own.text, prose: prose + gap + own.prose };
}

/** Whether it says how or when its items hold. Most lead-ins only name a topic. */
export const governs = ({ leadIn }: Wording): boolean =>
  runsOn(leadIn) || readAlone(leadIn).parts.some(isLimit);

/** A lead-in that gives an order of its own has its own entry, so its items need not repeat its signals. */
export const isOwnOrder = ({ leadIn }: Wording): boolean =>
  readAlone(leadIn).parts.some(
    ({ role, content }) => role === "order" && content.length > MAX_LABEL_WORDS,
  );

/** "On Windows:" limits its items with no "if". The other side may say so in its heading. */
export function prepositionChanges(
  { leadIn }: Wording,
  other: Statement,
  heading: string | undefined,
): Difference[] {
  const [opener] = readAlone(leadIn).words;
  if (!NARROWING_WORDS.includes(opener?.text ?? "")) return [];
  // "For each finding:" repeats its items, and leaves nothing out.
  if (/^for (?:each|every|all)\b/i.test(leadIn ?? "")) return [];
  const isKept = shareIn(topicOf(leadIn), [...other.content, ...readAlone(heading).content]) > 0.5;
  return isKept ? [] : [{ signal: "condition", isSure: true }];
}

/** "Optional:" and "Staging only:", where "Garden care:" only names a topic. */
function isLimitingLabel(leadIn: string | undefined): boolean {
  const { prose } = bare(leadIn);
  return constrains(prose) || prose.search(PERMITTING) >= 0;
}

/** The change of a short lead-in, such as a label or a row's first cell, whose words `other` lacks. */
export function labelChanges(own: Wording, counterpart: Wording, other: Statement): Difference[] {
  const topic = topicOf(own.leadIn);
  const isLabel = topic.length > 0 && readAlone(own.leadIn).content.length <= MAX_LABEL_WORDS;
  if (!isLabel || shareIn(topic, other.content) > 0.5) return [];
  // "Staging:" in place of "Production:"
  const isReplaced = [topic, topicOf(counterpart.leadIn)].every(({ length }) => length === 1);
  const signal = "condition";
  return [
    isReplaced || isLimitingLabel(own.leadIn) ? { signal, isSure: false } : faint({ signal }),
  ];
}
