/** Says what became of a pinned sentence. It runs only for a pin that has failed. */
import { whyInactive } from "../prose/live.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { quote } from "../text/messages.js";
import { bodiesOf, explainFate, placeOf } from "./fate.js";
import type { Failure, Fate, Help, PinContext, Rewording } from "./result.js";
import type { Scope } from "./scope.js";
import {
  flawOf,
  hasLeadIn,
  quoteLeadIn,
  quoteSentence,
  sentencesLike,
  type Flaw,
  type SentenceEntry,
} from "./sentence.js";
import { findUnheldNearMatch } from "./siblings.js";

interface Place {
  readonly scope: Scope;
  readonly sentence: Passage;
  readonly inScope: boolean;
}

export function describeLeadInChange(was: string | undefined, now: string | undefined): string {
  if (was === undefined) return `has gained the lead-in ${quote(now ?? "")}`;
  if (now === undefined) return `has lost its lead-in ${quote(was)}`;
  return `has the lead-in ${quote(now)}, not ${quote(was)}`;
}

function describeFlaw(entry: SentenceEntry, flaw: Flaw): Help & { what: string } {
  switch (flaw.kind) {
    case "example":
      return {
        what: "is in an example tag, which does not count",
        help: "Move it out of the tag.",
      };
    case "deprecated":
      return {
        what: `is under the heading ${quote(flaw.section.title)}, which does not count`,
        help: "Move it back among the rules in force",
        entryHelp: ". If it belongs there, name that heading in the entry's `section`.",
      };
    case "question":
      return { what: "has become a question", help: "Restore its full stop." };
    case "colon":
      return {
        what: "now ends in a colon, so what follows narrows it",
        help: "Restore its full stop.",
      };
    case "exception":
      return { what: "has an exception nested under it", help: "Remove the exception." };
    case "lead-in":
      return {
        what: describeLeadInChange(entry.lead_in, flaw.now),
        help:
          entry.lead_in === undefined
            ? "Move it out from under that lead-in"
            : "Restore the lead-in",
        entryHelp: ". If the change is meant, correct the entry's `lead_in`.",
      };
  }
}

function rewording(
  entry: SentenceEntry,
  { scope, sentence, inScope }: Place,
  now: string,
): Rewording {
  const { file, document } = scope;
  const leadIn = hasLeadIn(entry, document, sentence)
    ? undefined
    : { was: entry.lead_in, now: quoteLeadIn(sentence) };
  return {
    kind: "reworded",
    file,
    at: document.at(sentence),
    was: entry.sentence,
    now,
    inScope,
    leadIn,
  };
}

function explainFlaw(entry: SentenceEntry, place: Place, flaw: Flaw, failure: Failure): Failure {
  const { scope, sentence, inScope } = place;
  const { what, ...help } = describeFlaw(entry, flaw);
  const at = scope.document.at(sentence);
  const isInactive = flaw.kind === "example" || flaw.kind === "deprecated";
  const fate = isInactive
    ? ({ kind: "moved", file: scope.file, at } as const)
    : rewording(entry, place, flaw.kind === "lead-in" ? entry.sentence : quoteSentence(sentence));
  return {
    ...help,
    at: inScope ? at : failure.at,
    fate: { ...fate, obstacle: flaw.kind === "lead-in" ? undefined : what },
    message: inScope
      ? `Required sentence ${quote(entry.sentence)} ${what}.`
      : `${failure.message} It has moved to ${placeOf(fate)}, and ${what}.`,
    related: inScope ? [] : [{ at, message: "it is now here" }],
  };
}

function nearest(
  entry: SentenceEntry,
  skill: PinContext,
  scopes: readonly Scope[],
  inScope: boolean,
): Fate | undefined {
  let best: { cost: number; fate: Fate } | undefined;
  for (const scope of scopes) {
    const near = findUnheldNearMatch(entry.sentence, scope, skill, { isWholeSentence: true });
    if (!near || near.cost >= (best?.cost ?? Infinity)) continue;
    const sentences = sentencesIn(scope.document, near);
    const [sentence] = sentences;
    // Only a scope that the entry names may be a retired one.
    const isNamed = inScope && entry.section !== undefined;
    if (!sentence || (!isNamed && whyInactive(scope.document, sentence.start))) continue;
    const now = sentences.map(quoteSentence).join(" ");
    if (now !== entry.sentence)
      best = { cost: near.cost, fate: rewording(entry, { scope, sentence, inScope }, now) };
  }
  return best?.fate;
}

/** Completes a failure with the sentence's fate. `scopes` is empty when the scope itself is gone. */
export function explainMissingSentence(
  entry: SentenceEntry,
  skill: PinContext,
  scopes: readonly Scope[],
  failure: Failure,
): Failure {
  if (skill.verdictOnly) return failure;
  const explain = (fate: Fate): Failure =>
    explainFate({ phrase: entry.sentence }, fate, scopes, failure);
  const bodies = bodiesOf(skill);
  const places = [...scopes, ...bodies].flatMap((scope, index) =>
    sentencesLike(entry, scope).map((sentence) => ({
      scope,
      sentence,
      inScope: index < scopes.length,
      flaw: flawOf(entry, scope.document, sentence),
    })),
  );
  // A copy under the right lead-in is more likely to be the pinned one than a copy under another.
  const place =
    places.find(({ flaw }) => !flaw) ??
    places.find(
      ({ scope, sentence, inScope }) => inScope && hasLeadIn(entry, scope.document, sentence),
    ) ??
    places[0];
  if (!place)
    return explain(
      nearest(entry, skill, scopes, true) ??
        nearest(entry, skill, bodies, false) ?? { kind: "gone" },
    );
  if (place.flaw) return explainFlaw(entry, place, place.flaw, failure);
  const { file, document } = place.scope;
  return explain({ kind: "moved", file, at: document.at(place.sentence) });
}
