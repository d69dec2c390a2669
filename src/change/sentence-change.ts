import { isGuard } from "../passages/guard.js";
import type { Form, Passage } from "../passages/passages.js";
import { kindOfSentence } from "../prose/kinds.js";
import type { SentenceKind, Signal } from "../prose/signals.js";
import type { Location } from "../text/source.js";

export interface PlacedSentence {
  /** Its file, from the subject's folder. */
  readonly file: string;
  readonly at: Location;
  /** What a reader sees: no markup, and one line unless it is code or a frontmatter value. */
  readonly text: string;
  readonly leadIn?: string;
  /** Undefined for text that is no passage, such as a comment. */
  readonly passage?: Passage;
}

/** Words that the change replaced in the same way in several sentences. */
export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** What became of one passage of the base, or one that is new. */
export interface SentenceChange {
  readonly form: Form;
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

export function kindOf(passage: Passage): SentenceKind {
  if (isGuard(passage)) return "guard";
  return passage.form === "sentence" ? kindOfSentence(passage) : "prose";
}
