import type { SentenceKind, Signal } from "../prose/signals.js";
import type { Location } from "../text/source.js";

export interface PlacedSentence {
  /** Its file, from the subject's folder. */
  readonly file: string;
  readonly at: Location;
  /** What a reader sees: one line, with no markup. */
  readonly text: string;
  readonly leadIn?: string;
}

/** Words that the change replaced in the same way in several sentences. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** What became of one sentence of the base, or one that is new. */
export interface SentenceChange {
  readonly kind: SentenceKind;
  readonly fate: "moved" | "reworded" | "gone" | "added";
  readonly signals: readonly Signal[];
  /** Undefined when it was added. */
  readonly before?: PlacedSentence;
  /** Empty when it is gone, and several when it was split. */
  readonly after: readonly PlacedSentence[];
  /** Set when this rename is all that changed. */
  readonly rename?: Rename;
  /** Whether it is a guard whose loss is sure enough for `removed-guard`. */
  readonly isLostGuard: boolean;
}
