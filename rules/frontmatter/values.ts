/** Checks values that are valid YAML. */
import { isCollection, isMap } from "yaml";
import type { Document, Host, Location, Report } from "../../src/engine/rule.js";
import { HOST_LIMITS } from "../../src/project/hosts.js";
import { figure, listOf, quote } from "../../src/text/messages.js";
import type { Span } from "../../src/text/span.js";
import type { Entry, TypedValue } from "../../src/document/metadata.js";
import { NEED_DESCRIPTION, type Fault } from "./fault.js";
import { KEY_TYPES, LEVELS, NO_DESCRIPTION, SPEC_KEYS, type KeyType } from "./keys.js";

export interface Context {
  readonly document: Document;
  readonly hosts: readonly Host[];
  /** The names that the skill's folder goes by. Empty when it is a repository's root, whose name is the cloner's choice. */
  readonly folders: readonly string[];
  /** Whether the skill may have this name though its folder has another. */
  readonly mayBeNamed: (name: string) => boolean;
}

/** `<Chart>`, `</b>`, `<img src="x"/>`, but not `a < b` */
const TAG = /<\/?[A-Za-z][^<>]*>/;

const codePoints = (text: string): number =>
  /[\ud800-\udbff]/.test(text) ? [...text].length : text.length;

function describe({ type, text }: TypedValue): string {
  if (type === "text") return quote(text, 40);
  return type === "list" || type === "map" ? `a ${type}` : `the ${type} ${text}`;
}

function describeType(type: KeyType): string {
  if (type === "flag") return "true or false";
  if (type === "map") return "a map";
  if (type === "level or number") return listOf([...LEVELS, "a number"], "or");
  if (type === "text or list") return "text or a list";
  return type === "text" ? type : listOf(type, "or");
}

function tooLong(key: string, at: Location, text: string, limit: number): Fault | undefined {
  const length = codePoints(text);
  if (length <= limit) return undefined;
  return {
    at,
    harms: key === "compatibility" ? ["spec"] : ["codex", "claude-api", "spec"],
    about: `length of ${key}`,
    message: `\`${key}\` is ${figure(length)} characters, over the Agent Skills limit of ${figure(limit)}.`,
    help: `Shorten it by ${figure(length - limit)}.`,
  };
}

function checkName(value: TypedValue, context: Context): Fault | undefined {
  const { document, hosts, folders } = context;
  const name = value.text.trim().normalize("NFKC");
  const severity = hosts.includes("spec") ? "error" : "warning";
  const isValid = (text: string): boolean =>
    /^[a-z\d]+(?:-[a-z\d]+)*$/.test(text) ||
    (text === text.toLowerCase() && /^[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*$/u.test(text));
  const long = tooLong("name", document.at(value), name, HOST_LIMITS.nameLength);
  if (long) return long;
  if (!isValid(name)) {
    const better =
      folders.find(isValid) ??
      name
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .replace(/^-|-$/g, "");
    return {
      at: document.at(value),
      severity,
      about: `characters of the name ${name}`,
      message: `The name ${quote(name)} breaks the Agent Skills specification, which allows only lower-case letters, digits and single hyphens between them.`,
      help: `Write \`name: ${better}\`.`,
    };
  }
  const [folder] = folders;
  if (folder === undefined || folders.includes(name) || context.mayBeNamed(name)) return undefined;
  return {
    at: document.at(value),
    severity,
    about: `folder of the name ${name}`,
    message: `The name ${quote(name)} differs from its folder, ${quote(folder)}.`,
    help: "Make the two the same, as the Agent Skills specification requires.",
  };
}

function fits(type: KeyType, { type: actual, text }: TypedValue): boolean {
  if (type === "flag") return /^(?:true|false|yes|no|on|off|1|0)$/i.test(text);
  if (type === "level or number") return LEVELS.includes(text) || /^\d+$/.test(text);
  if (type === "text or list") return actual === "text" || actual === "list";
  return typeof type === "string" ? actual === type : type.includes(text);
}

export function checkValue(entry: Entry, value: TypedValue, context: Context): Fault | undefined {
  const { key } = entry;
  const { document } = context;
  const type = KEY_TYPES.get(key);
  if (!type) return undefined;
  if (key === "metadata" && value.type !== "map") {
    const isEmpty = value.type === "nothing";
    // Codex takes a bare `metadata:` for an empty map, but not `null` or `~`.
    if (isEmpty && /^(?:#|$)/.test(document.slice(entry.written))) return undefined;
    return {
      at: document.at(isEmpty || value.type === "list" ? entry : value),
      harms: ["codex", "spec"],
      about: "type of metadata",
      message: `\`metadata\` is ${isEmpty ? "null" : describe(value)}, not a map, so Codex skips the skill.`,
      help: "Put indented `key: value` lines under it, or remove it.",
    };
  }
  if (
    key === "metadata" &&
    isMap(value.node) &&
    isCollection(value.node.get("short-description"))
  ) {
    return {
      at: document.at(entry),
      harms: ["codex"],
      about: "type of short-description",
      message: "`short-description` under `metadata` is not text, so Codex skips the skill.",
      help: "Write it as text, in quotes.",
    };
  }
  const isNeeded = key === "name" || key === "description";
  if (value.type === "nothing" || (value.type === "text" && value.text.trim() === ""))
    return isNeeded ? missingKey(key, entry, context, "is empty") : undefined;
  if (!SPEC_KEYS.includes(key) && !context.hosts.includes("claude-code")) return undefined;
  if (!fits(type, value)) {
    const wanted = describeType(type);
    const isScalar = value.type === "number" || value.type === "boolean";
    return {
      at: document.at(value.type === "list" || value.type === "map" ? entry : value),
      severity: isNeeded && (!isScalar || context.hosts.includes("spec")) ? "error" : "warning",
      about: `type of ${key}`,
      message: `\`${key}\` must be ${wanted}, not ${describe(value)}.`,
      help: isScalar && type === "text" ? "Put it in quotes." : `Write it as ${wanted}.`,
    };
  }
  const tag = isNeeded && context.hosts.includes("claude-api") && TAG.exec(value.text)?.[0];
  if (tag) {
    return {
      at: document.at(value),
      severity: "error",
      about: `${tag} in ${key}`,
      message: `\`${key}\` holds the tag ${quote(tag, 40)}, so an upload to Claude is refused.`,
      help: "Write it without the angle brackets. Backticks do not help.",
    };
  }
  if (key === "name") return checkName(value, context);
  if (key === "description")
    return tooLong(key, document.at(entry), value.text.trim(), HOST_LIMITS.descriptionLength);
  return key === "compatibility"
    ? tooLong(key, document.at(entry), value.text.trim(), HOST_LIMITS.compatibilityLength)
    : undefined;
}

export function missingKey(
  key: string,
  span: Span,
  { document, hosts, folders }: Context,
  how: string,
): Fault {
  if (key === "description")
    return {
      at: document.at(span),
      harms: NEED_DESCRIPTION,
      about: "no description",
      message: `\`description\` ${how}, ${NO_DESCRIPTION}.`,
      help: "Say what the skill does, and when to use it.",
    };
  return {
    at: document.at(span),
    severity: hosts.includes("spec") ? "error" : "warning",
    about: "no name",
    message: `\`name\` ${how}, and Gemini CLI and the Agent Skills specification need it.`,
    help: `Write \`name: ${folders[0] ?? "the-skill"}\`.`,
  };
}

export function checkListing(
  entries: readonly Entry[],
  { document, hosts }: Context,
): Report | undefined {
  const description = entries.find((entry) => entry.key === "description");
  const when = entries.find((entry) => entry.key === "when_to_use");
  const lengthOf = (entry?: Entry): number => codePoints(entry?.value?.text.trim() ?? "");
  const total = lengthOf(description) + lengthOf(when);
  const limit = HOST_LIMITS.claudeListingCharacters;
  if (
    !when ||
    !hosts.includes("claude-code") ||
    total <= limit ||
    lengthOf(description) > HOST_LIMITS.descriptionLength
  )
    return undefined;
  return {
    at: document.at(when),
    severity: "warning",
    about: "length in the listing",
    message: `\`description\` and \`when_to_use\` are ${figure(total)} characters together, and Claude Code's listing cuts them at ${figure(limit)}.`,
    help: `Shorten them by ${figure(total - limit)}, and put the main trigger first.`,
  };
}
