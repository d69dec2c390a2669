/** A phrase that quotes some marks still matches when more are added: `**Done:** all` in `**Done:** *all*`. */
import { withoutMarkup } from "../document/inline-markup.js";
import { oneLine } from "../text/messages.js";
import { spanAt, type Span } from "../text/span.js";
import type { View } from "../text/view.js";
import { fullyFolded, isFolded, plainPhrase } from "./folding.js";
import type { Candidate, Haystack } from "./match.js";
import { searchFor, type Needle } from "./needle.js";
import { visibleTo } from "./views.js";

/** @param hidden Whether comments and struck text are searched too. */
export function* throughAddedMarks(
  phrase: string,
  needle: Needle,
  haystack: Haystack,
  hidden: boolean,
): Generator<Candidate> {
  const { document } = haystack;
  if (!/[*_`]/.test(phrase) || document.marks.length === 0) return;
  const view = document.view(hidden ? {} : visibleTo(phrase));
  const written = oneLine(phrase.normalize());
  for (const match of matchesIn(view, written, needle, haystack)) yield { match, base: view };
  if (!isFolded(phrase, needle)) return;
  const folded = fullyFolded(view, document);
  const plain = plainPhrase(withoutMarkup(written));
  if (folded === view && plain === written) return;
  for (const match of matchesIn(folded, plain, needle, haystack)) yield { match, base: view };
}

function* matchesIn(
  view: View,
  wanted: string,
  needle: Needle,
  { document, spans }: Haystack,
): Generator<Span> {
  const isSame = (a: string, b: string): boolean =>
    needle.ignore_case ? a.toLowerCase() === b.toLowerCase() : a === b;
  const isMark = (at: number): boolean =>
    /[*_`\\]/.test(view.text.charAt(at)) &&
    spanAt(document.marks, view.sourceStart(at)) !== undefined;

  function endOfMatch(start: number, limit: number): number | undefined {
    let at = start;
    for (let matched = 0; matched < wanted.length; at++) {
      const character = view.text[at];
      if (character === undefined || at >= limit) return undefined;
      if (/\s/.test(character)) {
        if (wanted[matched] === " ") matched++;
        else if (wanted[matched - 1] !== " ") return undefined;
      } else if (isSame(character, wanted.charAt(matched))) matched++;
      else if (!isMark(at)) return undefined;
    }
    return at;
  }

  const findFirstCharacter = searchFor(wanted.charAt(0), needle);
  for (const span of spans) {
    const range = view.fromSource(span);
    for (const first of findFirstCharacter(view.text.slice(range.start, range.end))) {
      const start = range.start + first.start;
      const end = endOfMatch(start, range.end);
      if (end !== undefined) yield view.toSource({ start, end });
    }
  }
}
