/** Works out how each failing requirement follows its words, when they moved or were reworded. */
import { wordDiff } from "../compare/word-diff.js";
import { isHeldByAnother } from "../follow/candidates.js";
import { describeFlaw, describeSignals, signalsOf } from "../follow/explain.js";
import {
  fateOf,
  isOfContext,
  rewordingAt,
  rewordingOf,
  type Missing,
  type Rewording,
} from "../follow/fate.js";
import {
  describePlace,
  isWithin,
  passagesAt,
  placesMeeting,
  type Place,
} from "../follow/places.js";
import { Trail } from "../follow/trail.js";
import { isGuard } from "../passages/guard.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { memberOf } from "../pins/groups.js";
import { kindOf } from "../pins/kinds/index.js";
import { describeContextChange } from "../pins/kinds/phrase.js";
import { hasDeadline } from "../pins/requirement.js";
import { isEach, resolveScopes } from "../pins/scope.js";
import { isSentence, passagesFor } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import { hasNegation, isNegated } from "../prose/negation.js";
import type { Signal } from "../prose/signals.js";
import { listOf, quote } from "../text/messages.js";
import { overlaps } from "../text/span.js";
import { keysFor } from "./drafts.js";
import { repoint } from "./repoint.js";
import { obstacleTo, describeTwin } from "./standing.js";
import { ANCHORED, hasAnchor, isMade, keep, leave, nameOf, type Entry, type Step } from "./step.js";

function describeContext({ leadIn, column }: Rewording): string {
  const changes = [
    leadIn && describeContextChange("lead-in", leadIn.was, leadIn.now),
    column && describeContextChange("column", column.was, column.now),
  ].filter(Boolean);
  return changes.length > 0 ? ` (it ${changes.join(", and ")})` : "";
}

const describeRewording = (rewording: Rewording): string =>
  wordDiff(rewording.was, rewording.now) + describeContext(rewording);

function stepTo(
  index: number,
  { subject, pin }: Trail,
  place: Place,
  rewording?: Rewording,
  isMeant = false,
): Step {
  const hasMoved = !rewording?.inScope;
  if (isEach(pin)) return keep(index, "with `each`, every scope needs the words");
  if (hasMoved && hasDeadline(pin) && !(pin.file ?? [subject.mainName]).includes(place.file))
    return keep(index, `it must come early in its own file, and is now in ${place.file}`);
  const found = repoint(subject, pin, place, rewording);
  if (!found) {
    const isLimited = hasDeadline(pin) || (pin.kind === "phrase" && pin.count !== undefined);
    return (isLimited ? keep : leave)(index, `it is in ${place.file}, but would not hold there`);
  }
  if (hasAnchor(pin.origin.node)) return keep(index, ANCHORED);

  const name = nameOf(pin);
  const section = found.section === undefined ? "" : `section ${quote(found.section)} of `;
  const { edits, move } = found;
  // A diff of a rewritten passage is hard to read, and a whole change may have many.
  if (isMeant && rewording) {
    const moved = hasMoved ? `, and repointed it to ${section}${place.file}` : "";
    const words =
      rewording.was === rewording.now ? `kept ${quote(rewording.was, Infinity)}` : "reworded";
    const message = `${words}${describeContext(rewording)}${moved}`;
    return { index, message, edits, move, wording: rewording };
  }
  const changes = [
    rewording &&
      `reworded ${pin.id === undefined || memberOf(pin) ? "" : `${name} `}to ${describeRewording(rewording)}`,
    hasMoved && `repointed ${name} to ${section}${place.file}`,
  ];
  return { index, message: changes.filter(Boolean).join(", and "), edits, move };
}

/** Words just outside a phrase change a rule as surely as those inside it, so whole passages are compared. */
function signalsAround(trail: Trail, place: Place): Signal[] | undefined {
  const origin = trail.originOf(place) ?? trail.origins[0];
  const [first, ...others] = origin ? passagesAt(origin) : [];
  if (!first) return undefined;
  const text = [first, ...others].map((each) => each.text).join(" ");
  const before = others.length === 0 ? first : { text, leadIn: first.leadIn, row: first.row };
  return compareWording(before, passagesAt(place)).signals;
}

/** A sentence under "Do not:" says the opposite, unless that lead-in is pinned too and so came with it. */
function isUnderLooseNegation(subject: Subject, { file, document, span }: Place): boolean {
  const [sentence] = sentencesIn(document, span);
  const leadIn = sentence?.leadIn;
  if (!leadIn || !isNegated(sentence, 0)) return false;
  return !subject.pins.some((pin) => {
    if (pin.kind !== "phrase" || !(isSentence(pin) || pin.whole_sentence)) return false;
    const there = { ...pin, file: [file], section: undefined, between: undefined };
    return placesMeeting(there, subject).some((place) => overlaps(place.span, leadIn));
  });
}

/** Whether the same words now stand in a sentence that says the opposite. */
function isTurned(trail: Trail, place: Place): boolean {
  const { pin, subject } = trail;
  if (pin.kind !== "phrase" || isSentence(pin)) return false;
  const signals = signalsAround(trail, place);
  if (signals) return signals.includes("negation");
  return pin.whole_sentence === true && isUnderLooseNegation(subject, place);
}

function moveStep({ index, isMeant }: Wanted, trail: Trail, place: Place): Step {
  const obstacle = obstacleTo(trail, place);
  if (obstacle) return leave(index, obstacle);
  if (trail.isTwin(place)) return leave(index, describeTwin(place), "retire");
  if (!isMeant && isTurned(trail, place))
    return leave(index, `at ${describePlace(place)} it has ${describeSignals(["negation"])}`);
  return stepTo(index, trail, place);
}

/** The first move that can be made, or else why the likeliest cannot. */
function bestMove(entry: Wanted, trail: Trail, places: readonly Place[]): Step | undefined {
  let first: Step | undefined;
  for (const place of places) {
    const step = moveStep(entry, trail, place);
    if (isMade(step)) return step;
    first ??= step;
  }
  return first;
}

/** With no old sentence, whatever surrounds the phrase may be new. Only a negation that governs it counts as one. */
function signalsWithoutBase(fate: Rewording): Signal[] {
  const { document, span } = fate.place;
  const [first] = sentencesIn(document, span);
  const isGoverned =
    first && isNegated(first, document.reading.fromSource(span).start - first.offset);
  const around = compareWording({ text: fate.was }, passagesAt(fate.place)).signals;
  const signals = new Set<Signal>([
    ...(isGoverned && !hasNegation(fate.was) ? ["negation" as const] : []),
    ...signalsOf(fate),
    ...around.filter((signal) => signal !== "negation"),
  ]);
  return [...signals];
}

/** A new entry for a sentence, with what the old entry says besides its words and its place. */
function entryLike({ pin, subject }: Trail, file: string, sentence: Passage): object[] {
  const keys = keysFor(sentence);
  const { why, severity, enforced_by } = pin;
  const where = file === subject.mainName ? undefined : file;
  return keys ? [{ ...keys, file: where, why, severity, enforced_by }] : [];
}

/** A row's first cell often only names a case, and the cells after it state the rule. */
function cellsAfter(place: Place): (Place & { span: Passage })[] {
  const [first] = passagesAt(place);
  if (first?.block.kind !== "cell") return [];
  const { document } = place;
  return sentencesIn(document, document.lineAt(first.start))
    .filter(({ row }) => row?.some(({ block }) => block === first.block))
    .map((span) => ({ ...place, span }));
}

/** The entry takes the first part that is a rule, and each other such part gets an entry of its own. */
function meantStep(index: number, missing: Missing, fate: Rewording): Step {
  const { trail } = missing;
  const { pin, subject } = trail;
  if (!isSentence(pin)) return stepTo(index, trail, fate.place, fate, true);
  const origin = trail.originOf(fate.place);
  const others = (origin ? trail.successorsOf(origin) : []).filter(
    (place) => passagesAt(place)[0]?.block !== passagesAt(fate.place)[0]?.block,
  );
  const parts = [fate.place, ...others]
    .filter((place) => place === fate.place || !(obstacleTo(trail, place) ?? trail.isTwin(place)))
    .flatMap((place) =>
      passagesFor(pin, place.document, place.span).map((span) => ({ ...place, span })),
    );
  const rules = parts.filter(({ span }) => isGuard(span));
  const [first, ...rest] = rules.length > 0 ? rules : parts;
  if (!first) return leave(index, "it is gone", "retire");
  const rewording = parts.length > 1 ? rewordingAt(missing, fate.was, first) : fate;
  const step = stepTo(index, trail, first, rewording, true);
  // An exception that is nested under a sentence fails any `sentence` entry, but not a phrase.
  const own = isMade(step) ? rest : [first, ...rest];
  const cells = [first, ...rest]
    .flatMap(cellsAfter)
    .filter(({ span }) => ![first, ...rest].some((part) => part.span === span));
  const unheld = [...own, ...new Map(cells.map((cell) => [cell.span, cell])).values()];
  const fresh = unheld.filter((place) => !isHeldByAnother(place, fate.was, subject));
  if (step.stays || fresh.length === 0) return step;
  const quotes = listOf(fresh.map(({ span }) => quote(span.text, Infinity)));
  return {
    ...step,
    message: `${isMade(step) ? step.message : "it cannot stay as it is"}, and pinned ${quotes}`,
    added: fresh.flatMap(({ file, span }) => entryLike(trail, file, span)),
  };
}

function rewordingStep(
  { index, isAccepted, isMeant }: Wanted,
  missing: Missing,
  fate: Rewording,
): Step {
  const { trail } = missing;
  const { pin } = trail;
  const { place, flaw } = fate;
  if (flaw && !isOfContext(flaw) && !isMeant)
    return leave(index, `it ${describeFlaw(pin, flaw).what}`);
  const obstacle =
    obstacleTo(trail, place) ??
    (!fate.inScope && trail.isTwin(place) ? describeTwin(place) : undefined);
  if (obstacle) return leave(index, `it has only a near match, and ${obstacle}`, "retire");
  if (isMeant) return meantStep(index, missing, fate);
  const signals = isSentence(pin)
    ? signalsOf(fate)
    : (signalsAround(trail, place) ?? signalsWithoutBase(fate));
  const marked = signals.length > 0 ? ` with ${describeSignals(signals)}` : "";
  const diff = describeRewording(fate);
  if (signals.includes("negation"))
    return leave(index, `it was reworded${marked}, so it is never taken: ${diff}`);
  if (isSentence(pin) && passagesFor(pin, place.document, place.span).length > 1)
    return leave(index, `it was split${marked}, so pin each sentence by hand: ${diff}`);
  const step = stepTo(index, trail, place, fate);
  if (isAccepted || !isMade(step)) return step;
  return leave(index, `it was reworded${marked}: ${diff}`, "accept");
}

function phraseStep(entry: Wanted, missing: Missing): Step | undefined {
  const { index } = entry;
  const { trail } = missing;
  const fate = fateOf(missing);
  if (fate.kind === "gone")
    return leave(index, fate.twin ? describeTwin(fate.twin) : "it is gone", "retire");
  if (fate.kind === "reworded") return rewordingStep(entry, missing, fate);
  const { place, flaw } = fate;
  const move = flaw
    ? leave(index, `it ${describeFlaw(trail.pin, flaw).what}`)
    : bestMove(entry, trail, [place, ...trail.places().filter((each) => each !== place)]);
  if (move && isMade(move)) return move;
  // A copy of the old words, as in a changelog, must not hide that the rule itself was reworded.
  const rewording = rewordingOf(missing);
  const reworded = rewording?.inScope ? rewordingStep(entry, missing, rewording) : undefined;
  return reworded && reworded.offer !== "retire" ? reworded : move;
}

/** A failing entry, and whether its rewording may be taken. */
export interface Wanted extends Entry {
  readonly isAccepted: boolean;
  /** Whether someone has said that the whole change is meant, so that even a rule turned round is taken. */
  readonly isMeant: boolean;
}

/** Its edits are to the file that declares the pin. Undefined when there is nothing to follow, or to say. */
export function followStep(
  entry: Wanted,
  subject: Subject,
  base: Subject | undefined,
): Step | undefined {
  const { pin, failures } = entry;
  if (pin.kind === "phrase") {
    const searched = failures[0]?.searched;
    return searched && phraseStep(entry, { trail: new Trail(pin, subject, base), searched });
  }
  // Other kinds are met by many texts, so they follow only the text that met them in the base.
  const trail = new Trail(pin, subject, base);
  if (trail.origins.length === 0) return undefined;
  const { scopes } = resolveScopes(pin, subject, kindOf(pin).defaultPart);
  const moved = trail.places().filter((place) => trail.originOf(place) && !isWithin(scopes, place));
  return bestMove(entry, trail, moved);
}
