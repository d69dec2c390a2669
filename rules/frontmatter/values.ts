/** Faults of keys and values that are valid YAML. */
import { distance } from "fastest-levenshtein";
import type { Host } from "../../src/project/config.js";
import { HOST_LIMITS } from "../../src/project/hosts.js";
import { figure, listOf, nearest, quote } from "../../src/text/messages.js";
import type { Span } from "../../src/text/span.js";
import type { Entry, Value } from "./entries.js";
import type { Fault } from "./fault.js";
import { KEY_TYPES, SPEC_KEYS, type KeyType } from "./keys.js";

export interface Setting {
  readonly hosts: readonly Host[];
  /** The names that the skill's folder goes by. Empty when it is a repository's root, whose name is the cloner's choice. */
  readonly folders: readonly string[];
}

const codePoints = (text: string): number =>
  /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;
const describe = ({ type, text }: Value): string =>
  type === "text"
    ? quote(text, 40)
    : type === "list" || type === "map"
      ? `a ${type}`
      : `the ${type} ${text}`;

function tooLong(key: string, span: Span, text: string, limit: number): Fault | undefined {
  const length = codePoints(text);
  if (length <= limit) return undefined;
  return {
    span,
    severity: "error",
    message: `\`${key}\` is ${figure(length)} characters, over the limit of ${figure(limit)}.`,
    help: `Shorten it by ${figure(length - limit)}.`,
  };
}

function nameFault(value: Value, { hosts, folders }: Setting): Fault | undefined {
  const name = value.text.trim().normalize("NFKC");
  const severity = hosts.includes("spec") ? "error" : "warning";
  const isValid = (text: string): boolean =>
    /^[a-z\d]+(?:-[a-z\d]+)*$/.test(text) ||
    (text === text.toLowerCase() && /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(text));
  const long = tooLong("name", value, name, HOST_LIMITS.nameLength);
  if (long) return long;
  if (!isValid(name)) {
    const better =
      folders.find(isValid) ??
      name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "");
    return {
      span: value,
      severity,
      message: `The name ${quote(name)} may hold only lower-case letters, digits and single hyphens between them.`,
      help: `Write \`name: ${better}\`.`,
    };
  }
  if (folders.length === 0 || folders.includes(name)) return undefined;
  return {
    span: value,
    severity,
    message: `The name ${quote(name)} differs from its folder, ${quote(folders[0]!)}.`,
    help: "Make the two the same: strict hosts refuse the skill otherwise.",
  };
}

function fits(type: KeyType, { type: actual, text }: Value): boolean {
  if (type === "flag") return /^(?:true|false|yes|no|on|off|1|0)$/i.test(text);
  if (type === "text or list") return actual === "text" || actual === "list";
  return typeof type === "string" ? actual === type : type.includes(text);
}

function valueFault(span: Entry, value: Value, setting: Setting): Fault | undefined {
  const { key } = span;
  const type = KEY_TYPES.get(key)!;
  const isNeeded = key === "name" || key === "description";
  if (value.type === "nothing" || (value.type === "text" && value.text.trim() === ""))
    return isNeeded ? missingKey(key, span, setting, "is empty") : undefined;
  if (!SPEC_KEYS.includes(key) && !setting.hosts.includes("claude-code")) return undefined;
  if (!fits(type, value)) {
    const wanted =
      type === "flag"
        ? "true or false"
        : type === "map"
          ? "a map"
          : typeof type === "string"
            ? type.replace("list", "a list")
            : listOf(type, "or");
    const isScalar = value.type === "number" || value.type === "boolean";
    return {
      span: value.type === "list" || value.type === "map" ? span : value,
      severity: isNeeded ? "error" : "warning",
      message: `\`${key}\` must be ${wanted}, not ${describe(value)}.`,
      help: isScalar && type === "text" ? "Put it in quotes." : `Write it as ${wanted}.`,
    };
  }
  if (key === "name") return nameFault(value, setting);
  if (key === "description")
    return tooLong(key, span, value.text.trim(), HOST_LIMITS.descriptionLength);
  return key === "compatibility"
    ? tooLong(key, span, value.text.trim(), HOST_LIMITS.compatibilityLength)
    : undefined;
}

function missingKey(key: string, span: Span, { hosts, folders }: Setting, how: string): Fault {
  if (key === "description")
    return {
      span,
      severity: "error",
      message: `\`description\` ${how}, so hosts drop the skill or never trigger it.`,
      help: "Say what the skill does, and when to use it.",
    };
  return {
    span,
    severity: hosts.includes("spec") ? "error" : "warning",
    message: `\`name\` ${how}, and some hosts need it.`,
    help: `Write \`name: ${folders[0] ?? "the-skill"}\`.`,
  };
}

/** Projects keep keys of their own here, so a short key must match all but letter for letter: `mode` is no slip for `model`. */
function meantKey(key: string, absent: readonly string[]): string | undefined {
  const meant = nearest(key, absent);
  if (meant === undefined) return undefined;
  const [typed, right] = [key, meant].map((each) => each.toLowerCase().replace(/[-_ ]/g, "")) as [
    string,
    string,
  ];
  const isShuffled = [...typed].sort().join() === [...right].sort().join();
  return isShuffled ||
    meant === "name" ||
    (right.length > 6 && distance(typed, right) <= (right.length > 9 ? 2 : 1))
    ? meant
    : undefined;
}

function listingFault(entries: readonly Entry[], { hosts }: Setting): Fault | undefined {
  const [description, when] = ["description", "when_to_use"].map((key) =>
    entries.find((entry) => entry.key === key),
  );
  const [first, second] = [description, when].map((entry) =>
    codePoints(entry?.value?.text.trim() ?? ""),
  ) as [number, number];
  const limit = HOST_LIMITS.claudeListingCharacters;
  if (
    !when ||
    !hosts.includes("claude-code") ||
    first + second <= limit ||
    first > HOST_LIMITS.descriptionLength
  )
    return undefined;
  return {
    span: when,
    severity: "warning",
    message: `\`description\` and \`when_to_use\` are ${figure(first + second)} characters together, and Claude Code's listing cuts them at ${figure(limit)}.`,
    help: `Shorten them by ${figure(first + second - limit)}, and put the main trigger first.`,
  };
}

/** @param sound The entries that have no fault of syntax or quoting. */
export function keyFaults(
  entries: readonly Entry[],
  sound: readonly Entry[],
  opening: Span | undefined,
  setting: Setting,
): Fault[] {
  const isAbsent = (key: string): boolean => !entries.some((entry) => entry.key === key);
  const isStrict = setting.hosts.includes("spec");
  const misspelt = new Set<string>();
  const faults = entries.map((entry): Fault | undefined => {
    const { key, value } = entry;
    const meant = KEY_TYPES.has(key)
      ? undefined
      : meantKey(key, [...KEY_TYPES.keys()].filter(isAbsent));
    if (meant !== undefined) {
      misspelt.add(meant);
      const severity = isStrict || meant === "description" ? "error" : "warning";
      return {
        span: entry,
        severity,
        message: `Hosts ignore the key \`${key}\`. Did you mean \`${meant}\`?`,
        help: `Rename it to \`${meant}\`.`,
      };
    }
    if (isStrict && !SPEC_KEYS.includes(key)) {
      return {
        span: entry,
        severity: "error",
        message: `The Agent Skills specification has no key \`${key}\`, and strict clients reject it.`,
        help: "Move it under `metadata`, or remove it.",
      };
    }
    return KEY_TYPES.has(key) && value && sound.includes(entry)
      ? valueFault(entry, value, setting)
      : undefined;
  });
  const needed = opening
    ? ["description", "name"].filter((key) => isAbsent(key) && !misspelt.has(key))
    : [];
  // An empty block is one cause.
  const missing = needed
    .slice(0, entries.length === 0 ? 1 : 2)
    .map((key) => missingKey(key, opening!, setting, "is missing"));
  return [...faults, listingFault(sound, setting), ...missing].filter(
    (fault) => fault !== undefined,
  );
}
