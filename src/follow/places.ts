/** The places that have a pin's words. */
import { isMarkdown, type Document } from "../document/document.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { findMatches } from "../pins/match.js";
import { resolveScopes, type Scope } from "../pins/scope.js";
import { findSentences, isSentence, sentencesLike } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import { TimeoutError } from "../text/limits.js";
import { spanAt, type Span } from "../text/span.js";

export interface Place {
  readonly file: string;
  readonly document: Document;
  readonly span: Span;
}

export const passagesAt = ({ document, span }: Place): Passage[] => passagesIn(document, span);

export const describePlace = ({ file, document, span }: Place): string =>
  `${file}:${document.position(span.start).line}`;

export const isWithin = (scopes: readonly Scope[], { document, span }: Place): boolean =>
  scopes.some((scope) => scope.document === document && spanAt(scope.spans, span.start));

/** The body of each markdown file, the main one first. */
export function bodiesOf(subject: Subject): Scope[] {
  const others = subject.paths.filter((path) => path !== subject.mainName && isMarkdown(path));
  return [subject.mainName, ...others].flatMap((file) => {
    const document = subject.document(file);
    return document ? [{ file, document, spans: [document.body] }] : [];
  });
}

/** A pattern that runs out of time is nowhere. */
export function placesIn(scopes: readonly Scope[], find: (scope: Scope) => Span[]): Place[] {
  try {
    return scopes.flatMap((scope) =>
      find(scope).map((span) => ({ file: scope.file, document: scope.document, span })),
    );
  } catch (error) {
    if (error instanceof TimeoutError) return [];
    throw error;
  }
}

function matchesOf(pin: Pin, subject: Subject, scope: Scope): Span[] {
  // A phrase's requirement stops at its first match.
  if (pin.kind === "phrase")
    return isSentence(pin) ? findSentences(pin, scope) : findMatches(pin, scope);
  const kind = kindOf(pin);
  return kind.isBan ? [] : kind.requirement(pin, subject).find(scope);
}

/** The places that meet a pin, in its own scope. */
export function placesMeeting(pin: Pin, subject: Subject): Place[] {
  const { scopes } = resolveScopes(pin, subject, kindOf(pin).defaultPart);
  return placesIn(scopes, (scope) => matchesOf(pin, subject, scope));
}

/** The places that have a pin's words, in any file and whatever governs them. */
export const placesWithWords = (pin: Pin, subject: Subject): Place[] =>
  placesIn(subject.once(bodiesOf), (scope) =>
    pin.kind === "phrase" && isSentence(pin)
      ? sentencesLike(pin, scope)
      : matchesOf(pin, subject, scope),
  );
