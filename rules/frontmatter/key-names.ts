/** Checks which keys are there: misspelt, unknown or missing. */
import { distance } from "fastest-levenshtein";
import { isMap, visit } from "yaml";
import { nearest } from "../../src/text/messages.js";
import type { Span } from "../../src/text/span.js";
import type { Entry } from "../../src/document/metadata.js";
import { NEED_DESCRIPTION, type Fault } from "./fault.js";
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

function* bracketedList(entry: Entry, { document }: Context): Generator<Fault> {
  let isFound = false;
  visit(entry.value?.node ?? null, { Seq: (_, list) => void (isFound ||= list.flow === true) });
  if (!isFound) return;
  yield {
    at: document.at(entry),
    severity: "error",
    about: `brackets in ${entry.key}`,
    message: `\`${entry.key}\` holds a list in brackets, which the Agent Skills validator rejects.`,
    help: "Write the items as text, with spaces between them.",
  };
}

/** A one-word key such as `model` may be the project's own, and a flag at its default loses nothing. */
function isMeantForHost(key: string, value: string): boolean {
  if (key === "context") return value === "fork";
  if (key === "user-invocable") return value !== "true";
  if (key === "disable-model-invocation") return value !== "false";
  return KEY_TYPES.has(key) && /[-_]/.test(key);
}

function* buriedKeys(
  metadata: Entry,
  isAbsent: (key: string) => boolean,
  { document }: Context,
): Generator<Fault> {
  const map = metadata.value?.node;
  for (const pair of isMap(map) ? map.items : []) {
    const key = String(pair.key);
    if (!isAbsent(key) || !isMeantForHost(key, String(pair.value))) continue;
    const start = metadata.written.start + document.slice(metadata.written).indexOf(`${key}:`);
    yield {
      at: document.at(
        start < metadata.written.start ? metadata : { start, end: start + key.length },
      ),
      severity: "warning",
      about: `${key} under metadata`,
      message: `\`${key}\` is under \`metadata\`, where Claude Code does not read it.`,
      help: "Move it to the top level of the frontmatter.",
    };
  }
}

/**
 * @param wellFormed The entries that have no error of syntax or quoting.
 * @param opening Where to report a missing key. Undefined when part of the block could not be read.
 */
export function* checkKeys(
  entries: readonly Entry[],
  wellFormed: readonly Entry[],
  opening: Span | undefined,
  context: Context,
): Generator<Fault> {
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
        harms: meant === "description" ? NEED_DESCRIPTION : ["spec"],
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
        help: KEY_TYPES.has(key)
          ? "Remove it, or take `spec` out of `hosts`. Claude Code reads it only at the top level."
          : "Move it under `metadata`, or remove it.",
      };
    } else if (value && wellFormed.includes(entry)) {
      const report = checkValue(entry, value, context);
      if (report) yield report;
      else if (isStrict) yield* bracketedList(entry, context);
      else if (key === "metadata" && hosts.includes("claude-code"))
        yield* buriedKeys(entry, isAbsent, context);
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
