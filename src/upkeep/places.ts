/** The places that hold a pin's words, now and at HEAD, and which of them it may follow. */
import { likeness, remembered, wordsOf } from "../change/likeness.js";
import type { Document } from "../document/document.js";
import { describePin } from "../pins/describe.js";
import { bodiesOf } from "../pins/fate.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { findMatches } from "../pins/match.js";
import { filesOf, resolveScopes, type Scope } from "../pins/scope.js";
import { isSentence } from "../pins/sentence.js";
import type { Skill } from "../project/skill.js";
import { compareWording, type Wording } from "../prose/compare.js";
import { nearestLeadIn } from "../prose/lead-ins.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { TimeoutError } from "../text/limits.js";
import { oneLine } from "../text/messages.js";
import { overlaps, spanAt, type Span } from "../text/span.js";
import { RenamedFiles } from "./renamed-files.js";
import { fileStanding, textStanding, whyUnreachable } from "./standing.js";

export interface Place {
  readonly file: string;
  readonly document: Document;
  readonly span: Span;
  /** The whole sentences around the span. Code has none. */
  readonly sentences: readonly Passage[];
  /** Those sentences, or else its lines. */
  readonly text: string;
}

export function placeAt(file: string, document: Document, span: Span): Place {
  const sentences = sentencesIn(document, span);
  const lines = { start: document.lineAt(span.start).start, end: document.lineAt(span.end).end };
  const text = sentences.map((each) => each.text).join(" ") || oneLine(document.slice(lines));
  return { file, document, span, sentences, text };
}

export const describePlace = ({ file, document, span }: Place): string =>
  `${file}:${document.position(span.start).line}`;

export function wordingsOf({ sentences, text }: Place): Wording[] {
  if (sentences.length === 0) return [{ text }];
  return sentences.map((each) => ({
    text: each.text,
    prose: each.prose,
    leadIn: nearestLeadIn(each),
  }));
}

export function comparePlaces(was: Place, now: Place): ReturnType<typeof compareWording> {
  const parts = wordingsOf(was);
  const prose = parts.map((each) => each.prose ?? each.text).join(" ");
  return compareWording({ text: was.text, prose, leadIn: parts[0]?.leadIn }, wordingsOf(now));
}

export const likenessOf = (a: Place, b: Place): number =>
  a.text === b.text ? 1 : likeness(wordsOf(a.text), wordsOf(b.text));

const closest = (place: Place, others: readonly Place[]): number =>
  others.reduce((best, other) => Math.max(best, likenessOf(place, other)), 0);

function placesIn(pin: Pin, skill: Skill, scopes: readonly Scope[]): Place[] {
  const kind = kindOf(pin);
  if (kind.isBan) return [];
  // A phrase's requirement stops at its first match.
  const find = (scope: Scope): Span[] =>
    pin.kind === "phrase" && !isSentence(pin)
      ? findMatches(pin, scope)
      : kind.requirement(pin, skill).find(scope);
  try {
    return scopes.flatMap((scope) =>
      find(scope).map((span) => placeAt(scope.file, scope.document, span)),
    );
  } catch (error) {
    if (error instanceof TimeoutError) return [];
    throw error;
  }
}

export const placesInScope = (pin: Pin, skill: Skill): Place[] =>
  placesIn(pin, skill, resolveScopes(pin, skill, kindOf(pin).defaultPart).scopes);

/** The places in one file that hold the pin's words, or a sentence of `place`. */
function placesLike(pin: Pin, place: Place, skill: Skill, body: Scope): Place[] {
  const matches = placesIn(pin, skill, [body]);
  const repeats = sentencesIn(body.document)
    .filter(({ text }) => place.sentences.some((each) => each.text === text))
    .filter((sentence) => !matches.some(({ span }) => overlaps(span, sentence)));
  return [...matches, ...repeats.map((sentence) => placeAt(body.file, body.document, sentence))];
}

const standingOf = ({ file, document, span }: Place): string | undefined =>
  fileStanding(file) ?? textStanding(document, span.start);

export const isCode = ({ document, span }: Place): boolean =>
  spanAt(document.codeBlocks, span.start) !== undefined;

/** What tells a place from the others in its file. */
const spotOf = (place: Place): string =>
  JSON.stringify([
    place.document.sectionAt(place.span.start)?.title,
    wordingsOf(place)[0]?.leadIn,
    place.text,
  ]);

const keyOf = (place: Place): string => `${place.file}\n${spotOf(place)}`;

/** A pin at HEAD. Both lists are empty when it did not hold there, since HEAD then cannot tell which words were its own. */
export interface Past {
  /** Where it held. */
  readonly own: readonly Place[];
  /** Where else its words stood. */
  readonly others: readonly Place[];
}

export class Places {
  readonly #bodies = remembered(bodiesOf);
  readonly #pinsOf = remembered(
    (skill: Skill) => new Map(skill.pins.map((pin) => [describePin(pin), pin])),
  );
  readonly #sentencesOf = remembered(
    (skill: Skill) =>
      new Set(
        this.#bodies(skill).flatMap(({ document }) =>
          sentencesIn(document).map(({ text }) => text),
        ),
      ),
  );

  readonly #renamed: RenamedFiles | undefined;

  constructor(
    private readonly skill: Skill,
    private readonly before: Skill | undefined,
  ) {
    this.#renamed = before && new RenamedFiles(before, skill);
  }

  readonly pastOf = remembered((pin: Pin): Past => {
    const { before } = this;
    if (!before) return { own: [], others: [] };
    // The entry may have been repointed since HEAD.
    const committed = this.#pinsOf(before).get(describePin(pin));
    const direct = placesInScope(pin, before);
    const own = direct.length === 0 && committed ? placesInScope(committed, before) : direct;
    const isOwn = ({ document, span }: Place): boolean =>
      own.some((each) => each.document === document && each.span.start === span.start);
    const all = own.length === 0 ? [] : placesIn(pin, before, this.#bodies(before));
    return { own, others: all.filter((place) => !isOwn(place)) };
  });

  /** The likeliest first: the most like its old sentence, and then those in the entry's own files. */
  holding(pin: Pin): Place[] {
    const files = new Set(filesOf(pin, this.skill).files);
    const { own } = this.pastOf(pin);
    return placesIn(pin, this.skill, this.#bodies(this.skill))
      .map((place) => ({ place, score: closest(place, own), isOwn: Number(files.has(place.file)) }))
      .sort((a, b) => b.score - a.score || b.isOwn - a.isOwn)
      .map(({ place }) => place);
  }

  /** The old place that is most like this one. */
  originOf(pin: Pin, place: Place): Place | undefined {
    return this.pastOf(pin).own.toSorted((a, b) => likenessOf(b, place) - likenessOf(a, place))[0];
  }

  isNew(pin: Pin, place: Place): boolean {
    const { own, others } = this.pastOf(pin);
    return ![...own, ...others].some((old) => keyOf(old) === keyOf(place));
  }

  /** Whether it comes from another sentence of HEAD, and not from the pinned one. */
  #isAnother(pin: Pin, place: Place): boolean {
    const { own, others } = this.pastOf(pin);
    if (!this.before || own.length === 0) return false;
    if (closest(place, others) > closest(place, own)) return true;
    const old = this.#sentencesOf(this.before);
    const isOther = ({ text }: Passage): boolean =>
      old.has(text) && !own.some(({ sentences }) => sentences.some((each) => each.text === text));
    return place.sentences.length > 0 && place.sentences.every(isOther);
  }

  /** Whether its text stood there at HEAD already, and was not what the pin held. */
  #isTwin(pin: Pin, place: Place): boolean {
    const { before, skill } = this;
    if (!before) return false;
    const { own } = this.pastOf(pin);
    const isOwn = ({ document, span }: Place): boolean =>
      own.some((each) => each.document === document && overlaps(each.span, span));
    const others = this.#bodies(before)
      .flatMap((body) => placesLike(pin, place, before, body))
      .filter((old) => !isOwn(old));
    const isSameSpot = (old: Place): boolean => spotOf(old) === spotOf(place);
    // A twin may have moved here with its section.
    if (others.some(isSameSpot) && !own.some(isSameSpot)) return true;
    const twins = others.filter(({ file }) => this.#renamed?.successorOf(file) === place.file);
    if (twins.length === 0) return false;
    if (twins.some(isSameSpot)) return true;
    // A twin may have a new heading or new words, but then its file has gained no copy.
    const { file, document } = place;
    const now = placesLike(pin, place, skill, { file, document, spans: [document.body] });
    return now.length <= twins.length && closest(place, twins) >= closest(place, own);
  }

  /** Pointing a pin at a twin would hide the loss of the text that it held. */
  whyTwin(pin: Pin, place: Place): string | undefined {
    if (!this.#isTwin(pin, place)) return undefined;
    return `the text at ${describePlace(place)} was there at HEAD already, so nothing shows that the rule moved. Restore it, or edit the entry by hand`;
  }

  /** Why the pin may not be pointed at this place. Words that were pinned in a sample may stay in one. */
  obstacleTo(pin: Pin, place: Place): string | undefined {
    const { own } = this.pastOf(pin);
    const where = describePlace(place);
    const standing = standingOf(place);
    if (standing && !own.some((old) => standingOf(old) === standing))
      return `at ${where} it is in ${standing}`;
    if (isCode(place) && own.length > 0 && !own.some(isCode))
      return `at ${where} it is in a code block, and it was prose`;
    if (this.#isAnother(pin, place))
      return `${where} is a different sentence, which was there at HEAD already`;
    return whyUnreachable(this.skill, place.file);
  }
}
