/** Checks which keys are there: misspelt, unknown or missing. */
import { distance } from "fastest-levenshtein";
import type { Report } from "../../src/engine/rule.js";
import { nearest } from "../../src/text/messages.js";
import type { Span } from "../../src/text/span.js";
import type { Entry } from "../../src/document/metadata.js";
import { KEY_TYPES, SPEC_KEYS } from "./keys.js";
import { checkListing, checkValue, missingKey, type Context } from "./values.js";

const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, "");

/** Projects keep keys of their own here, so a short key must match all but letter for letter: `mode` is no slip for `model`. */
function meantKey(key: string, absent: readonly string[]): string | undefined {
  const meant = nearest(key, absent);
  if (meant === undefined) return undefined;
  const typed = lettersOf(key);
  const right = lettersOf(meant);
  const isShuffled = [...typed].sort().join() === [...right].sort().join();
  const isClose = right.length > 6 && distance(typed, right) <= (right.length > 9 ? 2 : 1);
  return isShuffled || isClose || meant === "name" ? meant : undefined;
}

/** `arguments` holds names, such as `issue branch`. Other text describes them. */
const isHint = ({ value }: Entry): boolean =>
  value?.type === "text" && !/^[a-z_][\w-]*(?: [a-z_][\w-]*)?$/.test(value.text);

/**
 * @param wellFormed The entries that have no error of syntax or quoting.
 * @param opening Where to report a missing key. Undefined when part of the block could not be read.
 */
export function* checkKeys(
  entries: readonly Entry[],
  wellFormed: readonly Entry[],
  opening: Span | undefined,
  context: Context,
): Generator<Report> {
  const { document, hosts } = context;
  const isAbsent = (key: string): boolean => !entries.some((entry) => entry.key === key);
  const isStrict = hosts.includes("spec");
  const misspelt = new Set<string>();
  for (const entry of entries) {
    const { key, value } = entry;
    const near = KEY_TYPES.has(key)
      ? undefined
      : meantKey(key, [...KEY_TYPES.keys()].filter(isAbsent));
    const meant = near === "arguments" && isHint(entry) ? "argument-hint" : near;
    if (meant !== undefined) {
      misspelt.add(meant);
      yield {
        at: document.at(entry),
        severity: isStrict || meant === "description" ? "error" : "warning",
        about: `misspelt key ${key}`,
        message: `\`${key}\` is not a key of ${SPEC_KEYS.includes(meant) ? "the Agent Skills specification" : "Claude Code"}. Did you mean \`${meant}\`?`,
        help: isAbsent(meant) ? `Rename it to \`${meant}\`.` : `Merge it into \`${meant}\`.`,
      };
    } else if (isStrict && !SPEC_KEYS.includes(key)) {
      yield {
        at: document.at(entry),
        severity: "error",
        about: `unknown key ${key}`,
        message: `The Agent Skills specification has no key \`${key}\`, and strict clients reject it.`,
        help: "Move it under `metadata`, or remove it.",
      };
    } else if (value && wellFormed.includes(entry)) {
      const report = checkValue(entry, value, context);
      if (report) yield report;
    }
  }
  const listing = checkListing(wellFormed, context);
  if (listing) yield listing;
  if (!opening) return;
  // An empty block is one cause.
  const needed = entries.length === 0 ? ["description"] : ["description", "name"];
  for (const key of needed) {
    if (isAbsent(key) && !misspelt.has(key)) yield missingKey(key, opening, context, "is missing");
  }
}
