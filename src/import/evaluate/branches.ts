/** Conditions on the text. A helper's check that its markers exist is followed as it goes today; any other leaves doubt. */
import type { Claim } from "../claim.js";
import { is, isAboutText, unknown, untranslatable, type Unknown, type Value } from "../values.js";
import { holdsToday, isAboutMarkers, negated } from "./claims.js";
import { isAnyHeading, isLineBreak } from "./needles.js";

const CONDITIONAL = untranslatable(
  "It depends on a condition on the text. A pin always applies, so pin the case that holds today.",
);

/** Why the code under this condition is in doubt. */
export const causeOf = (truth: Value): Unknown =>
  is(truth, "fact") ? CONDITIONAL : unknown("a condition", truth);

/** The simplest claims that give `claim` the truth that it has today. */
function reasonsFor(claim: Claim, holds: boolean): Claim[] {
  if (claim.kind === "not") return reasonsFor(claim.claim, !holds);
  if (!("claims" in claim)) return [holds ? claim : negated(claim)];
  return claim.claims
    .filter((each) => holdsToday(each) === holds)
    .flatMap((each) => reasonsFor(each, holds));
}

/** The heading that was looked for in vain, because the section is the file's last. */
const lastSection = (claim: Claim): (Claim & { kind: "has" }) | undefined =>
  claim.kind === "not" && claim.claim.kind === "has" && isAnyHeading(claim.claim.needle)
    ? claim.claim
    : undefined;

/** Which way a check for markers goes today, and what must stay true for it to go that way. */
export function todaysBranch(truth: Value): { holds: boolean; given: Claim[] } | undefined {
  if (!is(truth, "fact") || !isAboutMarkers(truth.claim)) return undefined;
  const holds = holdsToday(truth.claim);
  if (holds === undefined) return undefined;
  const given = reasonsFor(truth.claim, holds);
  return given.every((claim) => claim.kind !== "not" || lastSection(claim))
    ? { holds, given }
    : undefined;
}

/** A value that was reached by taking `given` to hold. */
export function assuming(value: Value, given: readonly Claim[]): Value {
  if (given.length === 0 || is(value, "unknown")) return value;
  const end = given.map(lastSection).find(Boolean);
  // The search for the next heading is part of the section that it ends, and needs no pin.
  const kept = given.filter(
    (claim) => !lastSection(claim) && !(claim.kind === "has" && isAnyHeading(claim.needle)),
  );
  if (is(value, "text")) {
    const to = value.to ?? (end && { needle: end.needle, isInside: false });
    return { ...value, to, given: [...value.given, ...kept] };
  }
  const isLength = is(value, "size") || (is(value, "count") && isLineBreak(value.needle));
  if (isLength && value.text.kind === "text" && end)
    return { kind: "position", text: value.text, needle: end.needle, offset: 0, today: -1 };
  if (is(value, "position") && !end)
    return { ...value, text: { ...value.text, given: [...value.text.given, ...kept] } };
  if (is(value, "fact") && !end)
    return { kind: "fact", claim: { kind: "all", claims: [value.claim, ...kept] } };
  return isAboutText(value)
    ? CONDITIONAL
    : untranslatable("It uses a value that the text decides.");
}
