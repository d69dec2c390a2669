/** Turns a claim about files' text into pins that together are at least as strict. */
import type { Draft, Entry, TextDraft, Translation } from "../assertion.js";
import type { Claim } from "../claim.js";
import { negated, requiredBy } from "../evaluate/claims.js";
import { todayOf } from "../evaluate/needles.js";
import { BY_LINE, isWhole } from "../evaluate/slices.js";
import type { Position, Size, Text } from "../values.js";
import { guarded } from "./guards.js";
import { hasBackReference, patternOf, Untranslatable, type Sought } from "./needle.js";
import { has, occurs, ordered, textsOf } from "./search.js";
import { sectionGuards } from "./section.js";

/** `order` takes first occurrences, so a search that began further on must find the first too. */
function order(first: Position, second: Position): Draft[] {
  const earlier = [first, second].flatMap((each) =>
    each.after ? order(each.after, { ...each, after: undefined }) : [],
  );
  return [ordered(first.text, [first.needle, second.needle]), ...earlier];
}

function budget({ text }: Size, max: number): Draft {
  if (text.from || text.to || (text.part && text.part !== "body") || text.isSqueezed)
    throw new Untranslatable(
      "It limits the size of a part of a file, and a budget covers the file or its body.",
    );
  return {
    kind: "size",
    file: text.file,
    budget: { max_bytes: max, line_endings: "as_is", ...(text.part && { measure: "body" }) },
  };
}

function copies(one: Text, other: Text): Draft[] {
  if (!isWhole(one) || !isWhole(other))
    throw new Untranslatable("It compares parts of files. A shared block can say that.");
  if (one.file === other.file) return [];
  const rewrites = ["ignoresCase", "isSqueezed", "isTrimmed"] as const;
  if (rewrites.some((key) => one[key] !== other[key]))
    throw new Untranslatable("It rewrites only one of the texts that it compares.");
  return [{ kind: "copies", files: [one.file, other.file] }];
}

/** Whether `wide` holds whenever `narrow` does, as `"x" in t.lower()` does for `"X" in t`. */
function covers(wide: Claim, narrow: Claim): boolean {
  if (wide.kind !== "has" || narrow.kind !== "has") return false;
  if (wide.text.kind !== "text" || narrow.text.kind !== "text") return false;
  if (typeof wide.needle !== "string" || typeof narrow.needle !== "string") return false;
  return (
    wide.text.ignoresCase === true &&
    !narrow.text.ignoresCase &&
    wide.text.file === narrow.text.file &&
    wide.text.today === narrow.text.today.toLowerCase() &&
    narrow.needle.toLowerCase().includes(wide.needle)
  );
}

/** One of several claims, of which any may hold. */
interface Option {
  readonly draft: TextDraft;
  readonly sought: readonly Sought[];
  /** The draft's other keys. */
  readonly keys: Entry;
  /** The same for two options that can share a pin. */
  readonly scope: string;
}

/** Undefined unless the drafts are one requirement, with no count. */
function optionOf([draft, ...others]: readonly Draft[]): Option | undefined {
  if (draft?.kind !== "text" || others.length > 0) return undefined;
  if (draft.list !== "required_phrases" || "count" in draft.entry) return undefined;
  const { phrase, pattern, any_of, ...keys } = draft.entry as Sought & { any_of?: string[] };
  const sought = any_of?.map((each) => ({ phrase: each })) ?? [{ phrase, pattern }];
  return { draft, sought, keys, scope: JSON.stringify([draft.files, keys]) };
}

/** Alternatives are one pin when they are requirements in one scope. */
function alternatives(claims: readonly Claim[]): Draft[] {
  const options = claims.map(draftsOf).map(optionOf);
  const [first] = options;
  const sought = options.flatMap((option) => option?.sought ?? []);
  if (
    !first ||
    options.some((option) => option?.scope !== first.scope) ||
    sought.some((each) => hasBackReference(patternOf(each)))
  )
    throw new Untranslatable(
      "It accepts either of two different things, and `any_of` takes phrases in one scope.",
    );
  const phrases = sought.map(({ phrase }) => phrase);
  const needle = phrases.includes(undefined)
    ? { pattern: sought.map(patternOf).join("|") }
    : { any_of: phrases };
  return [{ ...first.draft, entry: { ...needle, ...first.keys } }];
}

function denial(claim: Claim): Draft[] {
  switch (claim.kind) {
    case "has":
      return has(claim.text, claim.needle, true);
    case "not":
      return draftsOf(claim.claim);
    case "before":
      return order(claim.second, claim.first);
    case "all":
    case "any":
      return draftsOf({
        kind: claim.kind === "all" ? "any" : "all",
        claims: claim.claims.map(negated),
      });
    case "occurs":
      if (claim.max === Infinity) return occurs(claim.text, claim.needle, 0, claim.min - 1);
      if (claim.min === 0) return occurs(claim.text, claim.needle, claim.max + 1, Infinity);
      throw new Untranslatable("It forbids one count, and a `count` is a range.");
    case "same":
      throw new Untranslatable("It asks for two texts to differ.");
    case "fits":
      throw new Untranslatable("It asks for a least size, and a budget is a limit.");
  }
}

function draftsOf(claim: Claim): Draft[] {
  switch (claim.kind) {
    case "has":
      return has(claim.text, claim.needle, false);
    case "before":
      return order(claim.first, claim.second);
    case "occurs":
      return occurs(claim.text, claim.needle, claim.min, claim.max);
    case "same":
      return copies(...claim.texts);
    case "fits":
      return [budget(claim.size, claim.max)];
    case "not":
      return denial(claim.claim);
    case "all":
      return claim.claims.flatMap(draftsOf);
    case "any": {
      const needed = claim.claims.filter(
        (each) => !claim.claims.some((wide) => covers(wide, each)),
      );
      return needed.length === 1 ? needed.flatMap(draftsOf) : alternatives(needed);
    }
  }
}

export function textsIn(claim: Claim): readonly Text[] {
  if (claim.kind === "not") return textsIn(claim.claim);
  if ("claims" in claim) return claim.claims.flatMap(textsIn);
  if ("text" in claim) return textsOf(claim.text);
  if (claim.kind === "before") return [claim.first.text, claim.second.text];
  return claim.kind === "fits" ? [claim.size.text] : [];
}

/** Whether `given` asks only for a match that the count in `claim` asks for already. */
const isCounted = (given: Claim, claim: Claim): boolean =>
  given.kind === "has" &&
  requiredBy(claim).some(
    (each) =>
      "min" in each && each.needle === given.needle && todayOf(each.text) === todayOf(given.text),
  );

export function translate(claim: Claim): Translation {
  const claims = new Set([claim]);
  const texts = new Set(textsIn(claim));
  if ([...texts].some(({ isLine }) => isLine)) return { kind: "skipped", reason: BY_LINE.reason };
  for (const text of texts) {
    for (const given of [...text.given, ...sectionGuards(text)]) {
      if (!isCounted(given, claim)) claims.add(given);
      for (const each of textsIn(given)) texts.add(each);
    }
  }
  try {
    const pins = [...claims].flatMap((each) =>
      draftsOf(each).flatMap((pin) => guarded(pin, textsIn(each))),
    );
    const drafts = new Map(pins.map((each) => [JSON.stringify(each), each]));
    return { kind: "drafts", drafts: [...drafts.values()] };
  } catch (error) {
    if (error instanceof Untranslatable) return { kind: "skipped", reason: error.message };
    throw error;
  }
}
