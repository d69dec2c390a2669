/** What `skillpin pins` prints. */
import { groupBy } from "../text/groups.js";
import { figure, listOf, oneLine, plural } from "../text/messages.js";
import { inert, paint, type Terminal } from "./terminal.js";
import { widthOf, wrap } from "./width.js";

export interface Place {
  readonly path: string;
  readonly line: number;
}

/** The place is where it is declared. */
export interface PinRow extends Place {
  readonly id?: string;
  readonly why?: string;
  readonly rule: string;
  readonly description: string;
  readonly role: keyof typeof ROLES;
  readonly status: "holds" | "fails" | "off";
  readonly matches: readonly Place[];
  readonly failures: readonly (Place & { readonly message: string })[];
}

export interface LimitRow {
  readonly kind: keyof typeof LIMIT_NAMES;
  readonly unit: "bytes" | "tokens";
  readonly size: number;
  readonly max: number;
}

export interface PinsReport {
  readonly pins: readonly PinRow[];
  readonly limits: readonly LimitRow[];
}

const ROLES = {
  matches: undefined,
  bans: undefined,
  fails: undefined,
  declared: undefined,
  "lead-in": "This line is its lead-in.",
  scope: "This line bounds its scope, as a heading or a marker.",
  names: "It needs this file to exist.",
  copy: "Make the same edit in every copy.",
};

const LIMIT_NAMES = {
  budget: "its budget",
  policy: "the project's ceiling",
  host: "the host's cut",
  ratchet: "its entry in over_budget",
};

const MOST_FILES = 6;

/** Such as "a.md:3, 9; b.md:1". */
function formatPlaces(places: readonly Place[]): string {
  const files = groupBy(places, ({ path }) => path).map((group) => {
    const lines = new Set(group.map(({ line }) => line));
    return `${group[0].path}:${[...lines].join(", ")}`;
  });
  const more = files.length > MOST_FILES ? [plural(files.length - MOST_FILES, "more file")] : [];
  return [...files.slice(0, MOST_FILES), ...more].join("; ");
}

function formatPin(pin: PinRow, terminal: Terminal): string {
  const { id, why, description, role, status, matches, failures } = pin;
  const details = [
    why !== undefined && `why: ${why}`,
    matches.length > 0 && `${role === "copy" ? "copies" : "matches"}: ${formatPlaces(matches)}`,
    ROLES[role],
    ...failures.map(({ path, line, message }) => `fails at ${path}:${line}: ${message}`),
    status === "off" && `The rule ${pin.rule} is off, so no failure is reported.`,
  ].filter((detail) => typeof detail === "string");
  const place = paint(terminal, inert(`${pin.path}:${pin.line}`), "bold");
  const name = id === undefined ? "" : ` [${inert(id)}]`;
  const mark = status === "fails" ? ` ${paint(terminal, "failing", "red")}` : "";
  const used = widthOf(`${pin.path}:${pin.line} [${id ?? ""}] failing: `);
  const fitted = (text: string, taken: number): string =>
    wrap(inert(oneLine(text)), terminal.columns, taken, 4);
  const lines = details.map((text) => `  ${fitted(text, 2)}\n`);
  return `${place}${name}${mark}: ${fitted(description, used)}\n${lines.join("")}`;
}

function formatLimit({ kind, unit, size, max }: LimitRow): string {
  const room = size > max ? `${figure(size - max)} over` : `${figure(max - size)} to spare`;
  return `Size: ${figure(size)} ${unit}, and ${LIMIT_NAMES[kind]} is ${figure(max)} (${room}).\n`;
}

function summaryOf(pins: readonly PinRow[], asked: string): string {
  if (pins.length === 0) return `No pin holds ${asked}.`;
  const verb = pins.every(({ role }) => role === "declared") ? "declared in" : "on";
  const bans = pins.filter(({ role }) => role === "bans").length;
  const kinds = [
    ...(pins.length > bans ? [plural(pins.length - bans, "pin")] : []),
    ...(bans > 0 ? [plural(bans, "ban")] : []),
  ];
  const failing = pins.filter(({ status }) => status === "fails").length;
  return `${listOf(kinds)} ${verb} ${asked}${failing > 0 ? `, ${figure(failing)} failing` : ""}.`;
}

/** @param asked The PATH or PATH:LINE. */
export function formatPins(
  { pins, limits }: PinsReport,
  asked: string,
  terminal: Terminal,
): string {
  const closing = `${summaryOf(pins, inert(asked))}\n${limits.map(formatLimit).join("")}`;
  const bans = pins.filter(({ role }) => role === "bans");
  const others = pins.filter(({ role }) => role !== "bans");
  const parts = [others, bans].map((some) => some.map((pin) => formatPin(pin, terminal)).join(""));
  return [...parts, closing].filter(Boolean).join("\n");
}
