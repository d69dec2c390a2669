/** New YAML, laid out as a person would write it. */
import { scalar } from "./edit.js";

export type Keys = Readonly<Record<string, unknown>>;

/** An item of a list, under a comment. Neighbours with the same comment share it. */
export class Commented {
  constructor(
    readonly comment: string | undefined,
    readonly value: unknown,
  ) {}

  toJSON(): unknown {
    return this.value;
  }
}

const WIDTH = 100;
/** As many whole words as fit the width, or one that does not. */
const FOLDED_LINE = new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)|\\S+`, "g");
/** Several lines, which a literal block gives back as they are. */
const LITERAL = /^\S.*\n[^]*(?<=\S)$/;
const UNPRINTABLE = /(?![\n\t])[\p{C}\u2028\u2029]|[ \t]\n/u;

export const isKeys = (value: unknown): value is Keys =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const definedKeys = (keys: Keys): [string, unknown][] =>
  Object.entries(keys).filter(([, value]) => value !== undefined);

const indented = (line: string): string => (line === "" ? "" : `  ${line}`);

function inline(value: unknown, inFlow = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => inline(item, true)).join(", ")}]`;
  if (!isKeys(value)) return typeof value === "string" ? scalar(value, inFlow) : String(value);
  const pairs = definedKeys(value).map(([key, each]) => `${key}: ${inline(each, true)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** A long text is folded, which needs no quotes whatever it holds. */
function textLines(key: string, text: string): string[] {
  if (LITERAL.test(text) && !UNPRINTABLE.test(text))
    return [`${key}: |-`, ...text.split("\n").map(indented)];
  const line = `${key}: ${scalar(text)}`;
  if (line.length <= WIDTH || line.startsWith(`${key}: "`)) return [line];
  const parts = text.match(FOLDED_LINE) ?? [];
  // A fold reads as one space, so it cannot stand for two.
  return parts.join(" ") === text ? [`${key}: >-`, ...parts.map(indented)] : [line];
}

export function keyLines(key: string, value: unknown): string[] {
  if (typeof value === "string") return textLines(key, value);
  if (!Array.isArray(value)) return [`${key}: ${inline(value)}`];
  const line = value.some(isKeys) ? undefined : `${key}: ${inline(value)}`;
  if (line !== undefined && line.length <= WIDTH) return [line];
  return [`${key}:`, ...listLines(value).map(indented)];
}

function itemLines(value: unknown): string[] {
  if (isKeys(value)) return definedKeys(value).flatMap(([key, each]) => keyLines(key, each));
  const line = inline(value);
  return Array.isArray(value) && line.length > WIDTH ? listLines(value) : [line];
}

export function listLines(items: readonly unknown[]): string[] {
  const lines: string[] = [];
  let above: string | undefined;
  for (const item of items) {
    const { comment, value } = item instanceof Commented ? item : new Commented(above, item);
    if (comment !== above) {
      if (lines.length > 0) lines.push("");
      lines.push(`# ${(comment ?? "").replace(/[\0-\x1f\x7f-\x9f]/g, " ")}`.trimEnd());
    }
    above = comment;
    itemLines(value).forEach((line, index) =>
      lines.push(index === 0 ? `- ${line}` : indented(line)),
    );
  }
  return lines;
}
