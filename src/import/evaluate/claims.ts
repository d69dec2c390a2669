/** Logic over truths. A truth is a boolean, a `Fact` or `Unknown`. */
import type { Claim } from "../claim.js";
import {
  fact,
  is,
  isCompound,
  list,
  regex,
  unknown,
  type Joined,
  type Needle,
  type Position,
  type Text,
  type Value,
} from "../values.js";
import { locate, todayOf } from "./needles.js";

/** What a text has when it is true as a condition. */
export const NOT_EMPTY = regex("\\S");

export const negated = (claim: Claim): Claim =>
  claim.kind === "not" ? claim.claim : { kind: "not", claim };

export function truthOf(value: Value, isEmptyFalse: boolean): Value {
  if (!isCompound(value)) return Boolean(value);
  switch (value.kind) {
    case "fact":
    case "unknown":
      return value;
    case "list":
      return !isEmptyFalse || value.items.length > 0;
    case "record":
      return !isEmptyFalse || value.fields.size > 0;
    case "match":
    case "matches":
      return fact({ kind: "has", text: value.text, needle: value.needle, isMarker: true });
    case "text":
      return fact({ kind: "has", text: value, needle: NOT_EMPTY, isMarker: true });
    case "count":
      return value.offset === 0
        ? fact({ kind: "has", text: value.text, needle: value.needle })
        : unknown("a count", value);
    case "sieve":
      return value.isLength || isEmptyFalse ? fact({ kind: "any", claims: value.claims }) : true;
    case "regex":
    case "native":
    case "closure":
      return true;
    default:
      return unknown("a number used as a condition", value);
  }
}

export function not(truth: Value): Value {
  if (is(truth, "fact")) return fact(negated(truth.claim));
  return typeof truth === "boolean" ? !truth : truth;
}

function combined(kind: "all" | "any", truths: readonly Value[]): Value {
  const decisive = kind === "any";
  if (truths.includes(decisive)) return decisive;
  const open = truths.filter((truth) => truth !== !decisive);
  if (!open.every((truth) => is(truth, "fact"))) return unknown("a condition", ...open);
  if (open.length <= 1) return open[0] ?? !decisive;
  return fact({ kind, claims: open.map((truth) => truth.claim) });
}

export const all = (truths: readonly Value[]): Value => combined("all", truths);

export const any = (truths: readonly Value[]): Value => combined("any", truths);

/** The items whose truth, at the same index, holds. */
export function filter(items: readonly Value[], truths: readonly Value[]): Value {
  if (truths.every((truth) => typeof truth === "boolean"))
    return list(items.filter((_, i) => truths[i]));
  const open = truths.filter((truth) => truth !== false);
  if (!open.every((truth) => is(truth, "fact")))
    return unknown("a filtered list", ...truths, ...items);
  return { kind: "sieve", claims: open.map((truth) => truth.claim) };
}

export const startOf = ({ today, offset }: Position): number => today + offset;

/** Undefined for the kinds of claim that are never used to choose a branch. */
export function holdsToday(claim: Claim): boolean | undefined {
  switch (claim.kind) {
    case "has":
      return locate(todayOf(claim.text), claim.needle) !== undefined;
    case "before":
      return startOf(claim.first) < startOf(claim.second);
    case "not": {
      const holds = holdsToday(claim.claim);
      return holds === undefined ? undefined : !holds;
    }
    case "all":
    case "any": {
      const each = claim.claims.map(holdsToday);
      if (each.includes(undefined)) return undefined;
      return claim.kind === "all" ? each.every(Boolean) : each.some(Boolean);
    }
    default:
      return undefined;
  }
}

interface Required {
  readonly text: Text | Joined;
  readonly needle: Needle;
}

/** What is sure to be in the text while the claim is as `holds` says. */
export function requiredBy(claim: Claim, holds = true): Required[] {
  switch (claim.kind) {
    case "has":
      return holds ? [claim] : [];
    case "occurs":
      return (holds ? claim.min > 0 : claim.min === 0) ? [claim] : [];
    case "before":
      return [claim.first, claim.second].flatMap((each) => [each, each.after ?? each]);
    case "not":
      return requiredBy(claim.claim, !holds);
    case "all":
    case "any": {
      const needsEach = holds === (claim.kind === "all") || claim.claims.length === 1;
      return needsEach ? claim.claims.flatMap((each) => requiredBy(each, holds)) : [];
    }
    default:
      return [];
  }
}

/** Whether it only asks if markers are in place, as a helper does before it cuts. */
export function isAboutMarkers(claim: Claim): boolean {
  if (claim.kind === "not") return isAboutMarkers(claim.claim);
  if ("claims" in claim) return claim.claims.every(isAboutMarkers);
  return claim.kind === "before" || (claim.kind === "has" && claim.isMarker === true);
}
