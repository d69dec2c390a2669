/** What an expression is worth. Whatever comes from a file keeps where it came from, beside what it is today. */
import type { Claim } from "./claim.js";
import type { FunctionExpression, Primitive } from "./program.js";

/** In JavaScript's syntax. */
export interface Regex {
  readonly kind: "regex";
  readonly source: string;
  readonly flags: string;
}

export type Needle = string | Regex;

/** A language changes a list or record only through `Context`, which knows whether the change is sure to happen. */
export interface List {
  readonly kind: "list";
  readonly items: Value[];
  /** What it has become, since a change that could not be followed. */
  became?: Unknown | Sieve;
}

export interface Fields {
  readonly kind: "record";
  readonly fields: Map<string, Value>;
  became?: Unknown;
}

export type Named = Readonly<Record<string, Value>>;

/** A function or an object that a language supplies. */
export interface Native {
  readonly kind: "native";
  readonly call?: (args: readonly Value[], named: Named) => Value;
  readonly member?: (name: string) => Value;
  /** Set when it stands for a path, as Python's `Path` does. */
  readonly path?: string;
}

export interface Closure {
  readonly kind: "closure";
  readonly code: FunctionExpression;
  readonly call: (args: readonly Value[], named: Named) => Value;
}

export interface Unknown {
  readonly kind: "unknown";
  /** Whether it comes, or may come, from the text of a project's file. */
  readonly isText: boolean;
  /** It comes from the code under test, a process or a parser. What a call of it returns is no file's text. */
  readonly isOutside?: boolean;
  /** Getting it throws nothing, as with a module of the standard library. Using it still may. */
  readonly cannotFail?: boolean;
  /** A sentence for the person who has to port the assertion by hand. */
  readonly reason: string;
}

/** One end of a slice. */
export interface Marker {
  readonly needle: Needle;
  /** Whether the marker's own text is in the slice. */
  readonly isInside: boolean;
}

/** The text of one file, or a stretch of it. */
export interface Text {
  readonly kind: "text";
  readonly file: string;
  /** The whole file today. */
  readonly whole: string;
  readonly today: string;
  readonly part?: "frontmatter" | "description" | "body";
  /** It stands for any one line, while a callback over the lines is followed. */
  readonly isLine?: boolean;
  readonly from?: Marker;
  readonly to?: Marker;
  readonly ignoresCase?: boolean;
  /** Each run of white space has become one space. */
  readonly isSqueezed?: boolean;
  readonly isTrimmed?: boolean;
  /** What must hold for this to be the stretch that the test means. */
  readonly given: readonly Claim[];
}

export interface Joined {
  readonly kind: "joined";
  readonly parts: readonly (Text | string)[];
}

/** Where a needle first stands, plus `offset`. */
export interface Position {
  readonly kind: "position";
  readonly text: Text;
  readonly needle: Needle;
  /** Where the search began. */
  readonly after?: Position;
  readonly offset: number;
  /** Without the offset, and -1 when it is missing. */
  readonly today: number;
  /** The test throws when it is missing. */
  readonly isRequired?: boolean;
}

/** A needle's first match, all its matches, or the pieces around them. */
export interface Search {
  readonly kind: "match" | "matches" | "pieces";
  readonly text: Text | Joined;
  readonly needle: Needle;
  /** For pieces: how many cuts are made at most. `Infinity` when later pieces are dropped instead. */
  readonly cuts?: number;
  /** For matches: there is no list when there is no match, so taking its length throws. */
  readonly mayBeNull?: boolean;
}

/** How often a needle occurs, plus `offset`. */
export interface Count {
  readonly kind: "count";
  readonly text: Text | Joined;
  readonly needle: Needle;
  readonly offset: number;
}

export interface Size {
  readonly kind: "size";
  readonly text: Text;
  readonly unit: "bytes" | "characters";
}

/** A list with an item for each claim that holds, such as the phrases that are missing; or the length of that list. */
export interface Sieve {
  readonly kind: "sieve";
  readonly claims: readonly Claim[];
  readonly isLength?: boolean;
  /** The list that became this, and can still grow. */
  readonly list?: List;
}

/** A truth that depends on a file's text. */
export interface Fact {
  readonly kind: "fact";
  readonly claim: Claim;
}

export type Compound =
  | Regex
  | List
  | Fields
  | Native
  | Closure
  | Unknown
  | Text
  | Joined
  | Position
  | Search
  | Count
  | Size
  | Sieve
  | Fact;

export type Value = Primitive | Compound;

export const isCompound = (value: Value): value is Compound =>
  typeof value === "object" && value !== null;

export function is<Kind extends Compound["kind"]>(
  value: Value,
  ...kinds: Kind[]
): value is Compound & { kind: Kind } {
  return isCompound(value) && kinds.some((kind) => kind === value.kind);
}

export const isNeedle = (value: Value): value is Needle =>
  typeof value === "string" || is(value, "regex");

export const list = (items: readonly Value[]): List => ({ kind: "list", items: [...items] });

export const record = (fields: Named): Fields => ({
  kind: "record",
  fields: new Map(Object.entries(fields)),
});

export const regex = (source: string, flags = ""): Regex => ({ kind: "regex", source, flags });

export const native = (call: NonNullable<Native["call"]>): Native => ({ kind: "native", call });

export const fact = (claim: Claim): Fact => ({ kind: "fact", claim });

/** A list or record as it now stands. */
export const settled = (value: Value): Value =>
  is(value, "list", "record") ? (value.became ?? value) : value;

/** The items of a list, or the fields of a record. */
export function contentsOf(value: Value): readonly Value[] {
  if (is(value, "list")) return value.items;
  return is(value, "record") ? [...value.fields.values()] : [];
}

/** Whether a value comes, or may come, from a file's text. */
export function isAboutText(value: Value, seen = new Set<Value>()): boolean {
  const now = settled(value);
  if (!isCompound(now) || seen.has(now)) return false;
  seen.add(now);
  if (now.kind === "unknown") return now.isText;
  if (is(now, "list", "record")) return contentsOf(now).some((each) => isAboutText(each, seen));
  return !is(now, "regex", "native", "closure");
}

/** Something about a file's text that no pin can say. */
export const untranslatable = (reason: string): Unknown => ({
  kind: "unknown",
  isText: true,
  reason,
});

/** The result of `what`, a noun phrase, on these values. The first cause is the one to report, so it is kept. */
export function unknown(what: string, ...from: readonly Value[]): Unknown {
  const causes = from.map(settled).filter((value) => is(value, "unknown"));
  const cause = causes.find((each) => each.isText);
  if (cause) return cause;
  const isText = from.some((value) => isAboutText(value));
  const reason = causes[0]?.reason ?? `It depends on ${what}, which import cannot follow.`;
  return { kind: "unknown", isText, isOutside: causes[0]?.isOutside, reason };
}

export const harmless = (value: Unknown): Unknown => ({ ...value, cannotFail: true });

/** Code that is no part of the tests. `what` is a noun phrase. */
export const outside = (what: string): Unknown => ({ ...unknown(what), isOutside: true });
