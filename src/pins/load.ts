/** From a well-formed file to its pins, with the faults that its shape alone cannot show. */
import type { Problem } from "../config/shape.js";
import { mapWithinTime, TimeoutError, withinTime } from "../text/limits.js";
import { didYouMean } from "../text/messages.js";
import { compilePattern } from "./needle.js";
import type { InvariantsFile, Pin } from "./schema.js";

export const MAIN_FILE = "SKILL.md";

export function pinsOf(file: InvariantsFile | undefined): Pin[] {
  if (!file) return [];
  const as = <T, const K>(kind: K, entries: readonly T[] = []): (T & { kind: K })[] =>
    entries.map((entry) => ({ ...entry, kind }));
  return [
    ...as("phrase", file.required_phrases),
    ...as("phrase", file.required_tool_refs),
    ...as("ban", file.forbidden_phrases),
    ...as("condition", file.required_conditions),
    ...as("section", file.required_sections),
    ...as("section", file.required_h2_sections).map((pin) => ({ ...pin, depth: 2 })),
    ...as("order", file.order),
    ...as("read", file.required_reads),
    ...as("prose", file.validation_prose),
    ...as("notation", file.notation),
    ...as("block", file.shared_blocks),
  ].sort((a, b) => a.origin.at.start - b.origin.at.start);
}

/** What a pin may rely on in its project. */
export interface Surroundings {
  readonly someHostCuts: boolean;
  readonly sharedBlocks: readonly string[];
}

export function faultsOf(
  pins: readonly Pin[],
  { someHostCuts, sharedBlocks }: Surroundings,
): Problem[] {
  const problems: Problem[] = [];
  const patterned = pins.flatMap((pin) =>
    pin.kind === "phrase" && pin.pattern !== undefined && mayMatchNothing(pin.pattern) ? [pin] : [],
  );
  const neverFailing = new Set<Pin>(
    mapWithinTime(patterned, (pin) => (matchesNothingAtAll(pin.pattern!) ? [pin] : [])).flat(),
  );
  const ids = new Map<string, Pin>();
  for (const pin of pins) {
    const { at, keys, path } = pin.origin;
    const fail = (key: string, message: string, help: string): void =>
      void problems.push({
        at: keys[key] ?? at,
        message: `\`${key in keys ? `${path}.${key}` : path}\`: ${message}`,
        help,
      });

    const twin = pin.id === undefined ? undefined : ids.get(pin.id);
    if (twin)
      fail(
        "id",
        `\`${pin.id}\` is already the id of the entry on line ${at.source.position(twin.origin.at.start).line}.`,
        "Give each entry its own id.",
      );
    else if (pin.id !== undefined) ids.set(pin.id, pin);

    if ("before_cut" in pin && pin.before_cut) {
      if (pin.file?.some((file) => file !== MAIN_FILE))
        fail(
          "before_cut",
          "hosts cut only SKILL.md, and this entry names another file.",
          "Use `within_bytes` for a reference.",
        );
      else if (!someHostCuts)
        fail(
          "before_cut",
          "none of the configured hosts cuts a skill.",
          "Use `within_bytes`, or add a host in skillpin.yaml.",
        );
    }
    if (neverFailing.has(pin)) {
      fail(
        "pattern",
        "matches empty text, so it could never fail.",
        "Remove the stray `|`, or make some part of it required.",
      );
    }
    if (pin.kind === "block" && !sharedBlocks.includes(pin.name!)) {
      fail(
        "name",
        `skillpin.yaml names no shared block \`${pin.name}\`.${didYouMean(pin.name!, sharedBlocks)}`,
        "Give the block's source under `shared_blocks` in skillpin.yaml.",
      );
    }
  }
  return problems;
}

/** False where each alternative plainly needs a letter, which spares nearly every pattern a trial run. */
function mayMatchNothing(pattern: string): boolean {
  if (/\(\?<?!/.test(pattern) || !/[*?|]|\{0/.test(pattern)) return false;
  if (/\\[cpPkux]/.test(pattern)) return true;
  let outer = pattern.replace(/\\[^]|\[(?:\\[^]|[^\\\]])*\]/g, ".");
  for (let depth = 0; depth < 4; depth++) outer = outer.replace(/\([^()]*\)/g, ".");
  return outer.includes("(") || !outer.split("|").every((branch) => /[a-z](?![*?{])/i.test(branch));
}

function matchesNothingAtAll(pattern: string): boolean {
  try {
    return withinTime(100, () =>
      ["", "\0"].every((text) => compilePattern(pattern, {}).test(text)),
    );
  } catch (error) {
    if (error instanceof TimeoutError) return false;
    throw error;
  }
}
