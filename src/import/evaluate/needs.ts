/**
 * What must stand in a file for a test's code to get through, with no assertion: `text.index("word")` raises without
 * its word, and so does `text.match(/word/)[1]`. Each is a loose end until an imported assertion asks for it too.
 */
import { quote } from "../../text/messages.js";
import type { Reliance } from "../assertion.js";
import type { Claim } from "../claim.js";
import { textsIn } from "../translate/claim.js";
import { is, type Joined, type Needle, type Text, type Value } from "../values.js";
import { requiredBy } from "./claims.js";
import { isAnyHeading } from "./needles.js";

const FRONTMATTER = "---";

const wordsOf = (needle: Needle): string =>
  typeof needle === "string" ? quote(needle) : `/${needle.source}/${needle.flags}`;

function keyOf(text: Text | Joined, needle: Needle): string {
  return `${text.kind === "text" ? text.file : ""}\0${wordsOf(needle)}`;
}

export class Needs {
  readonly #needed = new Map<string, Reliance>();
  readonly #held = new Set<string>();

  get unmet(): Reliance[] {
    return [...this.#needed].flatMap(([key, need]) => (this.#held.has(key) ? [] : need));
  }

  #add(text: Text | Joined, needle: Needle, line: number): void {
    const key = keyOf(text, needle);
    if (!this.#needed.has(key))
      this.#needed.set(key, { kind: "words", line, words: wordsOf(needle) });
  }

  /** What it took to work out this value. */
  addFor(value: Value, line: number): void {
    if (is(value, "position") && value.isRequired) this.#add(value.text, value.needle, line);
    if (is(value, "count") && value.text.kind === "text") this.assume(value.text.given, line);
    if (!is(value, "text")) return;
    if (value.from) this.#add(value, value.from.needle, line);
    if (value.part) this.#add(value, FRONTMATTER, line);
  }

  /** Today's branch was followed, and the other one was not. A test that asks for the next heading can do without it. */
  assume(claims: readonly Claim[], line: number): void {
    for (const { text, needle } of claims.flatMap((claim) => requiredBy(claim)))
      if (isAnyHeading(needle)) this.#held.add(keyOf(text, needle));
      else this.#add(text, needle, line);
  }

  /** Pins now hold this claim, and with it the markers of the stretches that it looks at. */
  hold(claim: Claim, seen = new Set<Claim>()): void {
    if (seen.has(claim)) return;
    seen.add(claim);
    for (const { text, needle } of requiredBy(claim)) this.#held.add(keyOf(text, needle));
    for (const text of textsIn(claim)) {
      // A `section` also holds as the last one of its file.
      const end = text.to && !isAnyHeading(text.to.needle) ? text.to.needle : undefined;
      for (const needle of [text.from?.needle, end, text.part && FRONTMATTER])
        if (needle !== undefined) this.#held.add(keyOf(text, needle));
      for (const given of text.given) this.hold(given, seen);
    }
  }
}
