/** Writes a failing pin's words back into the text. */
import { applyEdits } from "../config/edit.js";
import { fateOf } from "../follow/fate.js";
import { passagesAt } from "../follow/places.js";
import { gapOf, type Gap } from "../follow/stood.js";
import { Trail } from "../follow/trail.js";
import { isSentence } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import { breaksPins, reopened, type Pinned } from "./pinned.js";
import type { Entry } from "./step.js";

const MARKUP = /[*_~`[\]<>]/;

/** The likeliest first. A phrase is put back alone where it can be, so the rest of its sentence keeps its edits. */
function gapsOf({ pin, failures }: Entry, subject: Subject, base: Subject | undefined): Gap[] {
  const trail = new Trail(pin, subject, base);
  const gaps = trail.origins.flatMap((origin) => gapOf(trail, origin) ?? []);
  const searched = failures[0]?.searched;
  if (pin.kind !== "phrase" || !searched) return gaps;
  const fate = fateOf({ trail: new Trail(pin, subject, base), searched });
  if (fate.kind !== "reworded") return gaps;
  const { place, was } = fate;
  const reworded = { ...place, text: was };
  // Only the base knows a sentence's markup.
  if (isSentence(pin)) return passagesAt(place)[0]?.form === "code" ? gaps : [...gaps, reworded];
  return MARKUP.test(place.document.slice(place.span)) ? gaps : [reworded, ...gaps];
}

/** Undefined unless the pin then holds, and no other breaks. */
export function planRestore(
  subject: Pinned,
  base: Subject | undefined,
  entry: Entry,
): { path: string; text: string } | undefined {
  for (const { document, span, text: words } of gapsOf(entry, subject, base)) {
    if (words === undefined) continue;
    const { path } = document;
    const text = applyEdits(document, [{ start: span.start, end: span.end, text: words }]);
    const after = reopened(subject, subject.workspace.edited([[path, text]]));
    if (after.results[entry.index]?.failures.length === 0 && !breaksPins(subject, after))
      return { path, text };
  }
  return undefined;
}
