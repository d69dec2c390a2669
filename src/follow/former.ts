/** An entry that has followed an edit already has words that the base never had. This finds what it was there. */
import { diffArrays } from "diff";
import { describePin } from "../pins/describe.js";
import { evaluate } from "../pins/evaluate.js";
import type { Pin } from "../pins/schema.js";
import type { Subject } from "../project/subject.js";

/** The pin of the base in whose place this one is written, if that held then and would fail now. */
export function formerPin(pin: Pin, subject: Subject, base: Subject): Pin | undefined {
  const index = subject.pins.indexOf(pin);
  const chunks = diffArrays(base.pins.map(describePin), subject.pins.map(describePin));
  let [was, now] = [0, 0];
  for (const [at, { added, removed, count }] of chunks.entries()) {
    const replaced = chunks[at - 1];
    if (
      added &&
      replaced?.removed &&
      replaced.count === count &&
      now <= index &&
      index < now + count
    ) {
      const old = base.results[was - count + index - now];
      const isBroken = old?.failures.length === 0 && evaluate(old.pin, subject).failures.length > 0;
      return isBroken && old.pin.kind === pin.kind ? old.pin : undefined;
    }
    if (!added) was += count;
    if (!removed) now += count;
  }
  return undefined;
}
