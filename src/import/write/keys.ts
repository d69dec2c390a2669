/** Tells whether two pins ask for the same thing, however they are written. */
import { isKeys } from "../../config/print.js";
import { kindOf, type Pin } from "../../pins/kinds/index.js";
import { filesOf, isEach } from "../../pins/scope.js";
import { oneLine } from "../../text/messages.js";
import type { Home } from "./addition.js";

/** The keys that do not change what a pin asks of one file. */
const ASIDES = new Set([
  "origin",
  "member",
  "isInherited",
  "id",
  "why",
  "severity",
  "enforced_by",
  "each",
]);

function canonical(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(canonical);
  if (!isKeys(value)) return value;
  const tidy = (key: string, each: unknown): unknown =>
    key === "phrase" && !value.raw ? oneLine(String(each)) : canonical(each);
  return Object.entries(value)
    .filter(([key, each]) => !ASIDES.has(key) && each !== undefined && each !== false)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, each]) => [key, tidy(key, each)]);
}

/** One key for each thing that the pin asks by itself: a ban on two phrases in two files gives four. */
export function keysOf(pin: Pin, home: Home): string[] {
  const kind = kindOf(pin);
  const files = filesOf(pin, home).files.toSorted();
  const isNarrowed = pin.section !== undefined || pin.between !== undefined;
  const holdsInEach = isEach(pin) || (kind.isBan && !isNarrowed);
  const groups = holdsInEach ? files.map((file) => [file]) : [files];
  return (kind.split?.(pin) ?? [pin]).flatMap((part) =>
    groups.map((file) =>
      JSON.stringify(canonical({ ...part, file, in: pin.in ?? kind.defaultPart })),
    ),
  );
}

/** What a home's pins ask for. A pin that only warns does not replace a test. */
export function heldKeys(home: Home): Set<string> {
  const errors = home.pins.filter(({ severity }) => severity !== "warning");
  return new Set(errors.flatMap((pin) => keysOf(pin, home)));
}
