import type { Span } from "../text/span.js";
import type { Masked } from "./masked.js";

/** As much of a passage as grammar needs. */
export interface Sentence extends Masked {
  /** Whether it is the first of its paragraph, item or cell. */
  readonly first: boolean;
  readonly leadIn?: Sentence;
  readonly leadInKind?: "colon" | "label";
  /** `container` is its list item or table row. */
  readonly block: { readonly container?: Span };
}

/** A sentence, then the lead-ins above it. */
export function withLeadIns<T extends { readonly leadIn?: T }>(sentence: T): T[] {
  const chain = [sentence];
  for (let above = sentence.leadIn; above; above = above.leadIn) chain.push(above);
  return chain;
}

/** What a reader has in view at a sentence or code block. Neighbours stop at a heading or a code block. */
export interface Surroundings {
  /** Nearest first. */
  readonly before: readonly Sentence[];
  readonly after: readonly Sentence[];
  /** The other cells of a table row. */
  readonly row: readonly Sentence[];
  readonly heading: string;
}
