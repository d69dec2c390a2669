/** Works out how each failing requirement follows its words, when they moved or were reworded. */
import { ALIKE } from "../change/likeness.js";
import { evaluate } from "../pins/evaluate.js";
import { memberOf } from "../pins/groups.js";
import { MAIN_FILE } from "../pins/keys.js";
import { findMatches } from "../pins/match.js";
import { wordDiff } from "../pins/near-match.js";
import { hasDeadline } from "../pins/requirement.js";
import type { Fate, Rewording } from "../pins/result.js";
import { compareRewording, describeSignals } from "../pins/rewording.js";
import type { Pin } from "../pins/schema.js";
import { isEach } from "../pins/scope.js";
import { describeLeadInChange } from "../pins/sentence-fate.js";
import { findSentences, isSentence } from "../pins/sentence.js";
import type { Skill } from "../project/skill.js";
import { compareWording, type Comparison } from "../prose/compare.js";
import { hasNegation, isNegated } from "../prose/negation.js";
import type { Signal } from "../prose/signals.js";
import { quote } from "../text/messages.js";
import { contextOf } from "./context.js";
import {
  comparePlaces,
  describePlace,
  likenessOf,
  placeAt,
  Places,
  wordingsOf,
  type Place,
} from "./places.js";
import { repoint } from "./repoint.js";
import { ANCHORED, failingEntries, hasAnchor, isMade, leave, nameOf, type Step } from "./step.js";

/** Which rewordings to take. */
export interface Consent {
  /** Entries, by index. */
  readonly accepted: ReadonlySet<number>;
}

interface Entry {
  readonly skill: Skill;
  readonly places: Places;
  readonly pin: Pin;
  readonly index: number;
}

function describeRewording({ was, now, leadIn }: Rewording): string {
  const diff = wordDiff(was, now);
  return leadIn ? `${diff} (it ${describeLeadInChange(leadIn.was, leadIn.now)})` : diff;
}

function stepTo({ skill, pin, index }: Entry, place: Place, rewording?: Rewording): Step {
  const hasMoved = !rewording?.inScope;
  if (isEach(pin)) return leave(index, "with `each`, every scope needs the words");
  if (hasMoved && hasDeadline(pin) && !(pin.file ?? [MAIN_FILE]).includes(place.file))
    return leave(index, `it must come early in its own file, and is now in ${place.file}`);
  const found = repoint(skill, pin, place, rewording);
  if (!found) return leave(index, `it is in ${place.file}, but would not hold there`);
  if (hasAnchor(pin.origin.node)) return leave(index, ANCHORED);

  const name = nameOf(pin);
  const section = found.section === undefined ? "" : `section ${quote(found.section)} of `;
  const changes = [
    rewording &&
      `reworded ${pin.id === undefined || memberOf(pin) ? "" : `${name} `}to ${describeRewording(rewording)}`,
    hasMoved && `repointed ${name} to ${section}${place.file}`,
  ];
  return {
    index,
    message: changes.filter(Boolean).join(", and "),
    edits: found.edits,
    move: found.move,
  };
}

/** A sentence under "Do not:" says the opposite, unless that lead-in is pinned too and so came with it. */
function isUnderLooseNegation(skill: Skill, { document, sentences: [sentence] }: Place): boolean {
  if (!sentence?.leadIn || !isNegated(sentence, 0)) return false;
  const leadIn = { document, spans: [sentence.leadIn] };
  return !skill.pins.some((pin) => {
    if (pin.kind !== "phrase") return false;
    if (isSentence(pin)) return findSentences(pin, leadIn).length > 0;
    return pin.whole_sentence && findMatches(pin, leadIn).length > 0;
  });
}

/** Whether the same words now stand in a sentence that says the opposite. */
function isTurned({ skill, places, pin }: Entry, place: Place): boolean {
  if (pin.kind !== "phrase" || isSentence(pin)) return false;
  const origin = places.originOf(pin, place);
  if (!origin) return pin.whole_sentence === true && isUnderLooseNegation(skill, place);
  return comparePlaces(origin, place).signals.includes("negation");
}

function moveStep(entry: Entry, place: Place): Step {
  const { places, pin, index } = entry;
  const obstacle = places.obstacleTo(pin, place);
  if (obstacle) return leave(index, obstacle);
  const twin = places.whyTwin(pin, place);
  if (twin) return leave(index, twin, "retire");
  if (isTurned(entry, place))
    return leave(index, `at ${describePlace(place)} it has ${describeSignals(["negation"])}`);
  return stepTo(entry, place);
}

/** The first move that can be made, or else why the likeliest cannot. */
function bestMove(entry: Entry, candidates: readonly Place[]): Step | undefined {
  let first: Step | undefined;
  for (const place of candidates) {
    const step = moveStep(entry, place);
    if (isMade(step)) return step;
    first ??= step;
  }
  return first;
}

/** Words just outside a phrase change a rule as surely as those inside it, so whole sentences are compared. */
function compareAround(
  { places, pin }: Entry,
  fate: Rewording,
  place: Place,
): Pick<Comparison, "signals"> {
  if (pin.kind === "phrase" && isSentence(pin)) return compareRewording(fate);
  const origin = places.originOf(pin, place);
  if (origin) return comparePlaces(origin, place);
  // With no old sentence, whatever surrounds the phrase may be new. Only a negation that governs it bars `--accept`.
  const { document, span, sentences } = place;
  const [first] = sentences;
  const isGoverned =
    first && isNegated(first, document.reading.fromSource(span).start - first.offset);
  const around = compareWording({ text: fate.was }, wordingsOf(place));
  const own = compareRewording(fate);
  const signals = new Set<Signal>([
    ...(isGoverned && !hasNegation(fate.was) ? ["negation" as const] : []),
    ...own.signals,
    ...around.signals.filter((signal) => signal !== "negation"),
  ]);
  return { signals: [...signals] };
}

function rewordingStep(entry: Entry, fate: Rewording, consent: Consent): Step {
  const { skill, places, pin, index } = entry;
  const document = skill.document(fate.file);
  if (fate.obstacle || !document) return leave(index, `it ${fate.obstacle ?? "is gone"}`);
  const place = placeAt(fate.file, document, fate.at);
  // Another lead-in is another place too, if HEAD shows the pin holding under its own.
  const isElsewhere = !fate.inScope || (fate.leadIn && places.originOf(pin, place));
  const obstacle =
    places.obstacleTo(pin, place) ?? (isElsewhere ? places.whyTwin(pin, place) : undefined);
  if (obstacle) return leave(index, `it has only a near match, and ${obstacle}`, "retire");
  const { signals } = compareAround(entry, fate, place);
  const marked = signals.length > 0 ? ` with ${describeSignals(signals)}` : "";
  const diff = describeRewording(fate);
  if (signals.includes("negation"))
    return leave(index, `it was reworded${marked}, so it is never taken: ${diff}`);
  const step = stepTo(entry, place, fate);
  if (consent.accepted.has(index) || !isMade(step)) return step;
  return leave(index, `it was reworded${marked}: ${diff}`, "accept");
}

/** The pin's fate if these files were not there. An old copy in one of them hides a rewording. */
function fateWithout({ skill, pin }: Entry, copies: readonly Place[]): Fate | undefined {
  const paths = skill.paths.filter((path) => !copies.some(({ file }) => file === path));
  return evaluate(pin, contextOf(skill, { paths })).failures[0]?.fate;
}

function phraseStep(entry: Entry, fate: Fate, consent: Consent): Step | undefined {
  const { places, pin, index } = entry;
  if (fate.kind === "gone") return leave(index, "it is gone", "retire");
  if (fate.kind === "reworded") return rewordingStep(entry, fate, consent);
  const copies = places.holding(pin);
  const fresh = copies.filter((place) => places.isNew(pin, place));
  const move = bestMove(entry, fresh);
  if (move && isMade(move)) return move;
  const other = fateWithout(entry, copies);
  const isInPlace = other?.kind === "reworded" && other.inScope;
  const reworded = isInPlace ? rewordingStep(entry, other, consent) : undefined;
  if (reworded && reworded.offer !== "retire") return reworded;
  const stale = copies.filter((place) => !fresh.includes(place));
  const kept = bestMove(entry, stale);
  if (kept && isMade(kept)) return kept;
  return move ?? kept ?? leave(index, `it ${fate.obstacle ?? "would not hold where it is"}`);
}

/** Other kinds are met by many texts, so they follow only the text that met them at HEAD. */
function requirementStep(entry: Entry): Step | undefined {
  const { places, pin } = entry;
  const { own } = places.pastOf(pin);
  const isMoved = (place: Place): boolean =>
    places.isNew(pin, place) && own.some((old) => likenessOf(old, place) >= ALIKE);
  return own.length === 0 ? undefined : bestMove(entry, places.holding(pin).filter(isMoved));
}

/** @param skipped Entries to pass over, by index. */
export function followSteps(
  skill: Skill,
  before: Skill | undefined,
  consent: Consent,
  skipped: ReadonlySet<number>,
): Step[] {
  const places = new Places(skill, before);
  return failingEntries(skill).flatMap(({ pin, index }) => {
    if (skipped.has(index)) return [];
    const entry = { skill, places, pin, index };
    const fate = skill.results[index]?.failures[0]?.fate;
    if (pin.kind !== "phrase") return requirementStep(entry) ?? [];
    return (fate && phraseStep(entry, fate, consent)) ?? [];
  });
}
