/** From a well-formed file to its pins, with the faults that its shape alone cannot show. */
import type { Problem } from "../config/reader.js";
import { TimeoutError } from "../text/limits.js";
import type { Runtime } from "../text/runtime.js";
import { onePerEntry } from "./groups.js";
import { MAIN_FILE } from "./keys.js";
import type { KeyProblem, Surroundings } from "./kind.js";
import { kindOf, KINDS, type Pin } from "./kinds/index.js";
import { lettersNeeded } from "./letters.js";
import { compilePattern } from "./needle.js";
import type { InvariantsFile } from "./schema.js";

export { MAIN_FILE, type Surroundings };

const LISTS = KINDS.flatMap(({ name, lists, olderLists }) =>
  Object.keys({ ...lists, ...olderLists }).map((key) => ({ key, kind: name })),
);

/** In the order in which they are written. */
export function pinsOf(file: InvariantsFile | undefined): Pin[] {
  if (!file) return [];
  const lists = file as unknown as Partial<Record<string, object[]>>;
  const entries: Pin[] = [];
  for (const { key, kind } of LISTS) {
    for (const entry of lists[key] ?? []) entries.push(Object.assign({ kind }, entry) as Pin);
  }
  return entries
    .sort((a, b) => a.origin.at.start - b.origin.at.start)
    .flatMap((entry) => kindOf(entry).expand?.(entry) ?? entry);
}

/** The pins of `defaults` or of an override. A ban's reach is spelt as a glob, so that a comparison sees it narrow. */
export const inheritedPinsOf = (file: InvariantsFile | undefined): Pin[] =>
  pinsOf(file).map((pin) => ({
    ...pin,
    ...(pin.kind === "ban" && { file: pin.file ?? ["**/*.md"] }),
    isInherited: true,
  }));

const NEVER_FAILS: KeyProblem = {
  key: "pattern",
  message: "matches empty text, so it could never fail.",
  help: "Remove the stray `|`, or make some part of it required.",
};

export function faultsOf(pins: readonly Pin[], surroundings: Surroundings): Problem[] {
  const neverFailing = findNeverFailing(pins, surroundings.runtime);
  const entries = onePerEntry(pins);
  const firstWithId = new Map(entries.toReversed().map((pin) => [pin.id, pin]));
  const faults: Problem[] = [];
  for (const pin of entries) {
    const problems = [
      repeatedId(pin, firstWithId.get(pin.id)),
      missingCut(pin, surroundings),
      neverFailing.has(pin) ? NEVER_FAILS : undefined,
      kindOf(pin).validate?.(pin, surroundings),
    ];
    for (const problem of problems) if (problem) faults.push(placed(pin, problem));
  }
  return faults;
}

function placed(pin: Pin, { key, message, help }: KeyProblem): Problem {
  const { at, keys, path } = pin.origin;
  const name = key in keys ? `${path}.${key}` : path;
  return { at: keys[key] ?? at, message: `\`${name}\`: ${message}`, help };
}

function repeatedId(pin: Pin, first: Pin = pin): KeyProblem | undefined {
  if (pin.id === undefined || first === pin) return undefined;
  const { line } = pin.origin.at.source.position(first.origin.at.start);
  return {
    key: "id",
    message: `\`${pin.id}\` is already the id of the entry on line ${line}.`,
    help: "Give each entry its own id.",
  };
}

function missingCut(pin: Pin, { someHostCuts }: Surroundings): KeyProblem | undefined {
  if (!("before_cut" in pin && pin.before_cut)) return undefined;
  if (pin.file?.some((file) => file !== MAIN_FILE))
    return {
      key: "before_cut",
      message: "hosts cut only SKILL.md, and this entry names another file.",
      help: "Use `within_bytes` for a reference.",
    };
  if (someHostCuts) return undefined;
  return {
    key: "before_cut",
    message: "none of the configured hosts cuts a skill.",
    help: "Use `within_bytes`, or add a host in skillpin.yaml.",
  };
}

/** The requirements whose pattern matches empty text. */
function findNeverFailing(pins: readonly Pin[], runtime: Runtime): Set<Pin> {
  const suspects = pins.flatMap((pin) => {
    const pattern = "pattern" in pin && !kindOf(pin).isBan ? pin.pattern : undefined;
    return pattern !== undefined && mayMatchNothing(pattern) ? [{ pin, pattern }] : [];
  });
  const found = runtime.mapWithinTime(suspects, ({ pin, pattern }) =>
    matchesNothingAtAll(pattern, runtime) ? [pin] : [],
  );
  return new Set(found.flat());
}

/** False where each alternative plainly needs a letter, which spares nearly every pattern a trial run. */
function mayMatchNothing(pattern: string): boolean {
  if (/\(\?<?!/.test(pattern) || !/[*?|]|\{0/.test(pattern)) return false;
  return lettersNeeded(pattern).some((runs) => runs.length === 0);
}

function matchesNothingAtAll(pattern: string, runtime: Runtime): boolean {
  try {
    return runtime.withinTime(100, () =>
      ["", "\0"].every((text) => compilePattern(pattern, {}).test(text)),
    );
  } catch (error) {
    if (error instanceof TimeoutError) return false;
    throw error;
  }
}
