/** Keeps a missing pin from taking another pin's text for its own new wording. */
import type { Document } from "../document/document.js";
import { sentencesIn } from "../passages/sentences.js";
import { writtenWordsOf } from "../prose/tokens.js";
import { overlaps, subtract, type Span } from "../text/span.js";
import { findMatches } from "./match.js";
import { findNearMatch, quotingView, type NearMatch } from "./near-match.js";
import type { PinContext } from "./result.js";
import { resolveScopes, type Scope } from "./scope.js";
import { findSentences, isSentence } from "./sentence.js";

interface Held {
  readonly document: Document;
  readonly span: Span;
}

const heldBySkill = new WeakMap<PinContext, Held[]>();

/** Patterns are left out, because one may well match both the old wording and the new. */
function findHeld(skill: PinContext): Held[] {
  return (skill.pins ?? []).flatMap((pin) => {
    if (pin.kind !== "phrase" || pin.pattern !== undefined) return [];
    return resolveScopes(pin, skill, "body").scopes.flatMap((scope) => {
      const spans = isSentence(pin) ? findSentences(pin, scope) : findMatches(pin, scope);
      return spans.map((span) => ({ document: scope.document, span }));
    });
  });
}

function heldIn(skill: PinContext, document: Document): Span[] {
  const held = heldBySkill.get(skill) ?? findHeld(skill);
  heldBySkill.set(skill, held);
  return held.filter((each) => each.document === document).map(({ span }) => span);
}

/** Padded, so that `includes` compares whole words. */
const wordsOf = (text: string): string =>
  ` ${writtenWordsOf(text)
    .map(({ key }) => key)
    .join(" ")} `;

/** The nearest run of words that is not simply what another pin asks for. */
export function findUnheldNearMatch(
  was: string,
  scope: Scope,
  skill: PinContext,
  { isWholeSentence }: { isWholeSentence: boolean },
): NearMatch | undefined {
  const { document } = scope;
  const wordsAt = (span: Span): string => wordsOf(quotingView(document).slice(span));
  let { spans } = scope;
  for (;;) {
    const near = findNearMatch(was, { document, spans });
    if (!near) return undefined;
    const parts: readonly Span[] = isWholeSentence ? sentencesIn(document, near) : [near];
    const rival = heldIn(skill, document).find(
      (held) =>
        spans.some((span) => overlaps(span, held)) &&
        overlaps(held, near) &&
        parts.every((part) => wordsAt(held).includes(wordsAt(part))) &&
        // A pin on a part of the old words shared their place all along.
        !wordsOf(was).includes(wordsAt(held)),
    );
    if (!rival) return near;
    spans = spans.flatMap((span) => subtract(span, [rival]));
  }
}
