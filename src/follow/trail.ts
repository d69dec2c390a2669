/** Leads from a pin to the passages that it held in the base, and on to what the comparison pairs them with. */
import { comparisonOf } from "./comparison.js";
import type { Comparison } from "../compare/compare.js";
import { renamedFile } from "../compare/renamed.js";
import type { Passage } from "../passages/passages.js";
import { describePin } from "../pins/describe.js";
import type { Pin } from "../pins/kinds/index.js";
import { filesOf } from "../pins/scope.js";
import type { Subject } from "../project/subject.js";
import { lazy } from "../text/lazy.js";
import { formerPin } from "./former.js";
import { passagesAt, placesMeeting, placesWithWords, type Place } from "./places.js";

const pinsByDescription = ({ pins }: Subject): Map<string, Pin> =>
  new Map(pins.map((pin) => [describePin(pin), pin]));

function heldIn(base: Subject, pin: Pin, subject: Subject): Place[] {
  const places = placesMeeting(pin, base);
  if (places.length > 0) return places;
  // The entry may have been repointed or reworded since.
  const old = base.once(pinsByDescription).get(describePin(pin)) ?? formerPin(pin, subject, base);
  return old ? placesMeeting(old, base) : [];
}

export class Trail<P extends Pin = Pin> {
  /** Where the pin held in the base. None when it did not, or there is no base: then only its words can lead on. */
  readonly origins: readonly Place[];
  readonly #own: ReadonlySet<Passage>;

  constructor(
    readonly pin: P,
    readonly subject: Subject,
    private readonly base: Subject | undefined,
  ) {
    this.origins = base
      ? heldIn(base, pin, subject).filter((place) => passagesAt(place).length > 0)
      : [];
    this.#own = new Set(this.origins.flatMap(passagesAt));
  }

  get comparison(): Comparison {
    return comparisonOf(this.base, this.subject);
  }

  /** The passages of the base that had the pin's words, and that it did not hold. */
  readonly #others = lazy(() => {
    const places = this.base ? placesWithWords(this.pin, this.base) : [];
    return places.flatMap(passagesAt).filter((passage) => !this.#own.has(passage));
  });

  /** Where its words stand now. Those that come from its own passages are first, and then those in its own files. */
  readonly places = lazy(() => {
    const files = new Set(filesOf(this.pin, this.subject).files);
    const rank = (place: Place): number =>
      2 * Number(this.originOf(place) !== undefined) + Number(files.has(place.file));
    return placesWithWords(this.pin, this.subject)
      .map((place) => ({ place, rank: rank(place) }))
      .sort((a, b) => b.rank - a.rank)
      .map(({ place }) => place);
  });

  #sourcesAt(place: Place): Passage[] {
    return passagesAt(place).flatMap((passage) => this.comparison.sourcesOf(passage));
  }

  /** What one of `origins` has become, with a place for each block that it went to. */
  successorsOf(origin: Place): Place[] {
    const successors = passagesAt(origin).flatMap((old) => this.comparison.successorsOf(old));
    const places: Place[] = [];
    for (const passage of successors) {
      const { document, block } = passage;
      const together = successors.filter((each) => each.block === block);
      if (together[0] !== passage) continue;
      const start = Math.min(...together.map((each) => each.start));
      const end = Math.max(...together.map((each) => each.end));
      places.push({ file: this.comparison.fileOf(passage), document, span: { start, end } });
    }
    return places;
  }

  /** The one of `origins` that this place comes from, if any. */
  originOf(place: Place): Place | undefined {
    if (this.origins.length === 0) return undefined;
    const sources = this.#sourcesAt(place);
    return this.origins.find((origin) => passagesAt(origin).some((old) => sources.includes(old)));
  }

  /** How much of its old position a passage would have kept, had it become this place. */
  #nearness(old: Passage, { file, document, span }: Place): number {
    const isSameFile = renamedFile(this.comparison, this.comparison.fileOf(old)) === file;
    const title = document.sectionAt(span.start)?.title;
    return Number(isSameFile) + Number(title !== undefined && title === old.section?.title);
  }

  /** Whether the base had this text already, apart from what the pin held. A pin that followed it would hide a loss. */
  isTwin(place: Place): boolean {
    if (!this.base) return false;
    const keys = new Set(passagesAt(place).map(({ key }) => key));
    const sources = this.#sourcesAt(place);
    const own = sources.filter((old) => this.#own.has(old));
    const rivals = sources.filter(
      (old) => !this.#own.has(old) && (keys.has(old.key) || this.#others().includes(old)),
    );
    if (own.length === 0) return rivals.length > 0;
    // Of two copies one is left, and only its position can say which.
    const lost = this.#others().filter(
      (old) => keys.has(old.key) && this.comparison.successorsOf(old).length === 0,
    );
    const toBeat = Math.max(1, ...own.map((old) => this.#nearness(old, place)));
    return [...rivals, ...lost].some((old) => this.#nearness(old, place) >= toBeat);
  }
}
