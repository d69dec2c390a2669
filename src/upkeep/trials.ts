/** Deletes guards in memory, and runs pins on what is left. Each trial parses the file, so one takes many guards. */
import { Document } from "../document/document.js";
import { evaluateAll } from "../pins/evaluate.js";
import type { PinContext, PinResult } from "../pins/result.js";
import { subtract, type Span } from "../text/span.js";
import { contextOf } from "./context.js";

/** Gives those of `results` whose pins fail in one more place without the sorted `guards`. */
export type Trial = (guards: readonly Span[], results: readonly PinResult[]) => PinResult[];

export function trialOf(subject: PinContext, file: string, document: Document): Trial {
  return (guards, results) => {
    if (guards.length === 0 || results.length === 0) return [];
    const left = subtract(document.whole, guards).map((span) => document.slice(span));
    const edited = new Document(document.path, left.join(""), { runtime: document.runtime });
    const context = contextOf(subject, {
      document: (each) => (each === file ? edited : subject.document(each)),
    });
    const pins = results.map(({ pin }) => pin);
    const after = evaluateAll(pins, context).map(({ failures }) => failures.length);
    return results.filter(({ failures }, index) => (after[index] ?? 0) > failures.length);
  };
}

/** Deals items out like cards. Deleting one guard can hide the loss of the next, so neighbours are kept apart. */
export function deal<T>(items: readonly T[], hands = 4): T[][] {
  return Array.from({ length: hands }, (_, hand) =>
    items.filter((_item, index) => index % hands === hand),
  );
}

/** The guards whose deletion alone fails a pin. A group that can go as a whole has none, and any other is halved. */
export function culpritsAmong<T extends Span>(
  guards: readonly T[],
  results: readonly PinResult[],
  trial: Trial,
): T[] {
  const failing = trial(guards, results);
  if (failing.length === 0) return [];
  if (guards.length === 1) return [...guards];
  return deal(guards, 2).flatMap((half) => culpritsAmong(half, failing, trial));
}
