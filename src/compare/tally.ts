/** A vote among passages, on what their file or their section has become. */
import type { Passage } from "../passages/passages.js";

/** The share of the vote that wins it. */
export const MOST = 0.5;

/** A title or a one-word cell says little of what a text is. */
export const weightOf = ({ text }: Passage): number => text.length;

export class Tally<T> extends Map<T, number> {
  of(candidate: T): number {
    return this.get(candidate) ?? 0;
  }

  add(candidate: T, weight: number): void {
    this.set(candidate, this.of(candidate) + weight);
  }
}
