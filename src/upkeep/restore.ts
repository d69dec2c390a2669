/** Writes a failing pin's words back into the text. */
import { applyEdits } from "../config/edit.js";
import { comparisonOf } from "../follow/comparison.js";
import { fateOf } from "../follow/fate.js";
import { passagesAt, type Place } from "../follow/places.js";
import { gapOf, type Gap } from "../follow/stood.js";
import { Trail } from "../follow/trail.js";
import { passagesIn } from "../passages/passages.js";
import { isSentence } from "../pins/sentence.js";
import type { Subject } from "../project/subject.js";
import { compareWording } from "../prose/compare.js";
import { breaksPins, reopened, type Pinned } from "./pinned.js";
import type { Entry } from "./step.js";

const MARKUP = /[*_~`[\]<>]/;

interface Repair extends Gap {
  /** The place in the base that it brings back, if that is known. */
  readonly origin?: Place;
}

/** Text that another sentence went into, or that is new, is kept, and the words go before it. */
function sparingOthers({ comparison }: Trail, origin: Place, gap: Gap): Repair {
  const { start, end } = gap.span;
  const own = passagesAt(origin);
  const isOwn = passagesAt(gap)
    .map((now) => comparison.sourcesOf(now))
    .every((sources) => sources.length > 0 && sources.every((old) => own.includes(old)));
  if (isOwn || start === end || gap.text === undefined) return { ...gap, origin };
  return { ...gap, origin, span: { start, end: start }, text: `${gap.text} ` };
}

/** The likeliest first. A phrase is put back alone where it can be, so the rest of its sentence keeps its edits. */
function repairsOf({ pin, failures }: Entry, subject: Subject, base?: Subject): Repair[] {
  const trail = new Trail(pin, subject, base);
  const gaps = trail.origins.flatMap((origin) => {
    const gap = gapOf(trail, origin);
    return gap ? sparingOthers(trail, origin, gap) : [];
  });
  const searched = failures[0]?.searched;
  if (pin.kind !== "phrase" || !searched) return gaps;
  const fate = fateOf({ trail: new Trail(pin, subject, base), searched });
  if (fate.kind !== "reworded") return gaps;
  const { place, was } = fate;
  const reworded = { ...place, text: was, origin: trail.originOf(place) ?? trail.origins[0] };
  // Only the base knows a sentence's markup.
  if (isSentence(pin))
    return gaps.length > 0 || passagesAt(place)[0]?.form === "code" ? gaps : [reworded];
  return MARKUP.test(place.document.slice(place.span)) ? gaps : [reworded, ...gaps];
}

/** A phrase also holds in a sentence that was turned round, and under another lead-in or heading than its own. */
function readsAsBefore(origin: Place, base: Subject | undefined, after: Subject): boolean {
  const [old] = passagesAt(origin);
  if (!old) return false;
  const comparison = comparisonOf(base, after);
  const heading = old.section ? passagesIn(old.document, old.section.heading) : [];
  const needed = [old, ...heading, ...(old.leadIn ? [old.leadIn] : [])];
  return (
    needed.every((passage) => comparison.successorsOf(passage).length > 0) &&
    compareWording(old, comparison.successorsOf(old)).signals.length === 0
  );
}

/** Undefined unless the pin then holds, and no other breaks. `replaced` is the text that is overwritten. */
export function planRestore(
  subject: Pinned,
  base: Subject | undefined,
  entry: Entry,
): { path: string; text: string; replaced: string } | undefined {
  for (const { document, span, text: words, origin } of repairsOf(entry, subject, base)) {
    if (words === undefined) continue;
    const { path } = document;
    const text = applyEdits(document, [{ start: span.start, end: span.end, text: words }]);
    const after = reopened(subject, subject.workspace.edited([[path, text]]));
    const holds = after.results[entry.index]?.failures.length === 0 && !breaksPins(subject, after);
    if (holds && (!origin || readsAsBefore(origin, base, after)))
      return { path, text, replaced: document.slice(span).trim() };
  }
  return undefined;
}
