/** Completes the failure of a missing phrase or sentence with what became of it. */
import { wordDiff } from "../compare/word-diff.js";
import { HIDDEN_TEXT } from "../pins/hidden-text.js";
import { describeInactive } from "../pins/in-force.js";
import type { Pin } from "../pins/kinds/index.js";
import { describeContextChange, describeWords, type PhrasePin } from "../pins/kinds/phrase.js";
import { findMatches } from "../pins/match.js";
import type { Needle } from "../pins/needle.js";
import type { Failure, Help, Related } from "../pins/result.js";
import { isEach, type Scope } from "../pins/scope.js";
import type { Flaw } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import type { Signal } from "../prose/signals.js";
import { listOf, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import type { Span } from "../text/span.js";
import { fateOf, type Fate, type Rewording } from "./fate.js";
import { describePlace, placesIn, type Place } from "./places.js";
import { gapOf } from "./stood.js";
import { Trail } from "./trail.js";

/** Judges the entry's own words, and a sentence's lead-in and column if those changed. */
export function signalsOf({ was, now, leadIn, column }: Rewording): Signal[] {
  const under = (above?: { was?: string; now?: string }): Signal[] =>
    compareWording({ text: was, leadIn: above?.was }, [{ text: now, leadIn: above?.now }]).signals;
  return [...new Set([...under(leadIn), ...(column ? under(column) : [])])];
}

/** Such as "the signals `force` and `number`". */
export const describeSignals = (signals: readonly Signal[]): string =>
  `the signal${signals.length > 1 ? "s" : ""} ${listOf(signals.map((signal) => `\`${signal}\``))}`;

/** `what` follows "it". */
export function describeFlaw(pin: PhrasePin, flaw: Flaw): Help & { what: string } {
  switch (flaw.kind) {
    case "colon":
      return {
        what: "now ends in a colon, so what follows narrows it",
        help: "Restore its full stop.",
      };
    case "lead-in":
      return {
        what: describeContextChange("lead-in", pin.lead_in, flaw.now),
        help:
          pin.lead_in === undefined ? "Move it out from under that lead-in" : "Restore the lead-in",
        entryHelp: ". If the change is meant, correct the entry's `lead_in`.",
      };
    case "column":
      return {
        what: describeContextChange("column", pin.column, flaw.now),
        help: "Restore the head of its column, or move it back under that",
        entryHelp: ". If the change is meant, correct the entry's `column`.",
      };
    default:
      return describeInactive(flaw);
  }
}

const pointAt = ({ document, span }: Place, message: string): Related[] => [
  { at: document.at(span), message },
];

/** The pin's words, wherever in a sentence they stand. */
const looseNeedle = (pin: PhrasePin): Needle => ({
  ...pin,
  phrase: pin.phrase ?? pin.sentence,
  whole_sentence: false,
});

function explainHidden(pin: PhrasePin, failure: Failure): Failure | undefined {
  const find = (scope: Scope): Span[] => findMatches(looseNeedle(pin), scope, { hidden: true });
  const [hidden] = placesIn(failure.searched ?? [], find);
  const cause = hidden?.document.whyHidden(hidden.span.start);
  if (!hidden || !cause) return undefined;
  const { reason, help } = HIDDEN_TEXT[cause];
  return { at: hidden.document.at(hidden.span), message: `${failure.message} ${reason}`, help };
}

function explainRewording(fate: Rewording, { at, message }: Failure): Failure {
  const { place, inScope, was, now } = fate;
  const signals = signalsOf(fate);
  const stop = /[.!?]$/.test(now) ? "" : ".";
  const marked = signals.length === 0 ? "" : `${stop} The change has ${describeSignals(signals)}.`;
  const where = inScope ? "" : ` in ${describePlace(place)}`;
  return {
    at: inScope ? place.document.at(place.span) : at,
    message: `${message} It was reworded${where}: ${wordDiff(was, now)}${marked}`,
    help: `Restore the wording ${quote(was.replace(/\.$/, ""), 60)}`,
    entryHelp: ". If the new words mean the same, pin those instead.",
    related: inScope ? [] : pointAt(place, "the near match is here"),
  };
}

function explainFate(pin: PhrasePin, fate: Fate, failure: Failure): Failure {
  const { at, message, help, entryHelp } = failure;
  if (fate.kind === "gone") {
    const related = fate.twin && pointAt(fate.twin, "this text was there before the change too");
    return explainHidden(pin, failure) ?? { at, message, help, entryHelp, related };
  }
  const { place, inScope, flaw } = fate;
  const moved = `${message} It has moved to ${describePlace(place)}`;
  const related = pointAt(place, "it is now here");
  if (flaw) {
    const { what, ...advice } = describeFlaw(pin, flaw);
    if (!inScope) return { ...advice, at, message: `${moved}, and ${what}.`, related };
    const here = place.document.at(place.span);
    return { ...advice, at: here, message: `Required ${describeWords(pin)} ${what}.` };
  }
  if (fate.kind === "reworded") return explainRewording(fate, failure);
  return {
    at,
    message: `${moved}.`,
    help: "Move it back",
    entryHelp: ". If it belongs there now, point the entry at its new place.",
    related,
  };
}

/** A requirement looks at the body unless it has `in`, which surprises whoever pins a description. */
function withFrontmatterHint(pin: PhrasePin, scopes: readonly Scope[], failure: Failure): Failure {
  // No section reaches into the frontmatter.
  if (pin.in !== undefined || pin.section !== undefined || pin.between) return failure;
  const [found] = placesIn(scopes, ({ document }) => {
    const spans = document.frontmatter && [document.frontmatter.yaml];
    return spans ? findMatches(looseNeedle(pin), { document, spans }) : [];
  });
  if (!found) return failure;
  const advice = pin.sentence === undefined ? "add" : "make it a `phrase` and add";
  return {
    ...failure,
    entryHelp: `${failure.entryHelp ?? ""} If the words in the frontmatter are the ones to pin, ${advice} \`in: frontmatter\`.`,
    related: [
      ...(failure.related ?? []),
      ...pointAt(found, "it is in the frontmatter, where this pin does not look"),
    ],
  };
}

function whereItStood(trail: Trail, searched: readonly Scope[]): Location | undefined {
  const [origin] = trail.origins;
  const gap = origin && gapOf(trail, origin);
  if (!gap || !searched.some(({ document }) => document === gap.document)) return undefined;
  const { document, span } = gap;
  // No line follows a file's last line ending.
  const last = document.text.replace(/\n$/, "").length;
  return document.at({ start: Math.min(span.start, last), end: Math.min(span.end, last) });
}

/**
 * Any failure but that of missing words comes back as it is.
 * @param baseOf Gives the subject before the change, if that is known.
 */
export function explainFailure(
  failure: Failure,
  pin: Pin,
  subject: Subject,
  baseOf?: () => Subject | undefined,
): Failure {
  const { searched } = failure;
  if (!searched || pin.kind !== "phrase") return failure;
  const trail = new Trail(pin, subject, baseOf?.());
  const fate = fateOf({ trail, searched });
  // Where the scope itself is gone, the finding stays on the entry that names it.
  const stood = fate.kind === "gone" && !isEach(pin) ? whereItStood(trail, searched) : undefined;
  const placed = { ...failure, at: stood ?? failure.at };
  const explained = withFrontmatterHint(pin, searched, explainFate(pin, fate, placed));
  return { ...explained, fate, mayBeDebt: failure.mayBeDebt };
}
