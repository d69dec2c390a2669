/** What an approval records of a pin or a setting. Both sides are written alike, so that approvals chain. */
import { MAIN_FILE } from "../pins/keys.js";
import { kindOf, type Pin } from "../pins/kinds/index.js";
import { withoutMarkup } from "../pins/sentence.js";
import { plain } from "../pins/strictness.js";
import { oneLine } from "../text/messages.js";

export type Value = Pin | string | number | boolean | readonly string[];

/** Not the content, so that one approval holds whatever was edited before the skill went. */
export const WHOLE_SKILL = { was: "the whole skill", now: "" };

/** The keys of a pin that do not change what it asks for. */
export const NOTES = ["origin", "member", "isInherited", "id", "why"];
const WORDS = ["sentence", "phrase", "any_of", "items", "when", "then", "never", "reference"];

type Tidy = (text: string) => string;

/** Takes off what the key ignores when it is matched. A path or a pattern is exact. */
function tidyFor(key: string): Tidy | undefined {
  if (["sentence", "lead_in", "column"].includes(key))
    return (text) => oneLine(withoutMarkup(text));
  return ["file", "reference", "enforced_by", "pattern"].includes(key) ? undefined : plain;
}

function written(value: unknown, tidy: Tidy | undefined): string {
  if (typeof value === "string") return tidy ? `"${tidy(value)}"` : JSON.stringify(value);
  if (!Array.isArray(value)) return value instanceof Object ? `(${keysOf(value)})` : String(value);
  const items = value.map((each) => written(each, tidy)).join(", ");
  return value.length === 1 ? items : `[${items}]`;
}

/** The words come first, and the order in which the keys were typed does not show. */
function keysOf(entry: object): string {
  const isExact = ("raw" in entry && entry.raw) || ("in" in entry && entry.in === "code");
  const rank = (key: string): string => (WORDS.includes(key) ? ` ${WORDS.indexOf(key)}` : key);
  return Object.entries(entry)
    .filter(
      ([key, value]) =>
        !NOTES.includes(key) && key !== "kind" && value !== undefined && value !== false,
    )
    .sort(([a], [b]) => (rank(a) < rank(b) ? -1 : 1))
    .map(([key, value]) => `${key} ${written(value, isExact ? undefined : tidyFor(key))}`)
    .join(", ");
}

/** Such as `sentence "Never guess.", section "Rules"`. A key that has its default is left out. */
export function stateOfPin(pin: Pin): string {
  const keys = keysOf({
    ...pin,
    file: pin.file?.join() === MAIN_FILE ? undefined : pin.file?.toSorted(),
    in: pin.in === kindOf(pin).defaultPart ? undefined : pin.in,
  });
  return pin.kind === "phrase" || pin.kind === "section" ? keys : `${pin.kind} (${keys})`;
}

/** @param of The name of the setting, unless it is a pin. */
export function stateOf(of: Pin | string, value: Value | undefined): string {
  if (value === undefined) return "";
  if (typeof value === "object" && "kind" in value) return stateOfPin(value);
  return `${of as string}: ${[value].flat().join(", ")}`;
}
