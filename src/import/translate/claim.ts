/** Turns a claim about files' text into pins that together are at least as strict. */
import type { Draft, Entry, TextDraft, Translation } from "../assertion.js";
import { negated } from "../evaluate/claims.js";
import { locate } from "../evaluate/needles.js";
import { isWhole } from "../evaluate/slices.js";
import type { Claim, Joined, Needle, Position, Size, Text } from "../values.js";
import {
  grouped,
  hasBackReference,
  patternOf,
  soughtOf,
  Untranslatable,
  type Sought,
} from "./needle.js";
import { stretchOf } from "./scope.js";

const ANYTHING = "[\\s\\S]*";

const draft = (list: TextDraft["list"], text: Text, entry: Entry): TextDraft => ({
  kind: "text",
  files: [text.file],
  list,
  entry,
});

/** The test also sees the frontmatter, where an extra occurrence would fail it. */
const wholeFile = (text: Text): Entry =>
  isWhole(text) && text.whole.startsWith("---") ? { in: "file" } : {};

const itemOf = (needle: Needle, text: Text): Sought | string => {
  const sought = soughtOf(needle, text, false);
  return Object.keys(sought).length === 1 ? (sought.phrase ?? sought) : sought;
};

function ordered(text: Text, needles: readonly Needle[]): TextDraft {
  const { keys, after, before } = stretchOf(text, false);
  const all = new Set(
    [after?.needle, ...needles, before?.needle].filter((needle) => needle !== undefined),
  );
  const items = [...all].map((needle) => itemOf(needle, text));
  if (items.length < 2)
    throw new Untranslatable(
      "It compares two occurrences of one phrase, and `order` takes the first of each.",
    );
  return draft("order", text, { items, ...wholeFile(text), ...keys });
}

/** The needle somewhere after a marker, as one pattern. */
function following(text: Text, marker: Needle, needle: Needle, isBan: boolean): Sought {
  const first = soughtOf(marker, text, false);
  const { phrase, ...rest } = soughtOf(needle, text, isBan);
  const pattern = patternOf({ phrase, ...rest });
  if (hasBackReference(pattern))
    throw new Untranslatable("Its pattern has a back reference, and its slice no end marker.");
  const flags = { ...first, phrase: undefined, ...rest };
  return { ...flags, pattern: grouped(patternOf(first)) + ANYTHING + grouped(pattern) };
}

const defined = (entry: object): Entry =>
  Object.fromEntries(Object.entries(entry).filter(([, value]) => value !== undefined));

function search(text: Text, needle: Needle, isBan: boolean): Draft[] {
  const list = isBan ? "forbidden_phrases" : "required_phrases";
  // That a slice is not empty says only that its markers are there.
  const isAnything = !isBan && typeof needle !== "string" && needle.source === "\\S";
  if (isAnything && text.from)
    return search({ ...text, from: undefined, to: undefined }, text.from.needle, false).concat(
      text.to ? search(text, text.from.needle, false) : [],
    );
  const { keys, after, before } = stretchOf(text, isBan);
  if (before && isBan)
    throw new Untranslatable(
      "It bans text before a marker, and `between` needs a start marker too.",
    );
  if (before) return [ordered(text, [needle])];
  if (after) {
    const marker = draft("required_phrases", text, {
      ...soughtOf(after.needle, text, false),
      ...keys,
    });
    if (after.needle === needle && !isBan) return [marker];
    const entry = draft(
      list,
      text,
      defined({ ...following(text, after.needle, needle, isBan), ...keys }),
    );
    return isBan ? [entry, marker] : [entry];
  }
  const start = text.from?.isInside === false ? text.from.needle : undefined;
  if (!isBan && typeof start === "string" && locate(start, needle))
    throw new Untranslatable(
      "Its start marker, which `between` includes, would satisfy the pin by itself.",
    );
  return [draft(list, text, { ...soughtOf(needle, text, isBan), ...keys })];
}

const textsOf = (text: Text | Joined): Text[] =>
  text.kind === "text" ? [text] : text.parts.filter((part) => typeof part !== "string");

function searchJoined(joined: Joined, needle: Needle, isBan: boolean): Draft[] {
  const texts = textsOf(joined);
  if (isBan) {
    if (
      typeof needle !== "string" &&
      (needle.flags.includes("s") || /\[\\s\\S\]|\[\^\]/.test(needle.source))
    )
      throw new Untranslatable("Its pattern may reach from one of the joined files into the next.");
    return texts.flatMap((text) => search(text, needle, true));
  }
  const [first] = texts;
  if (first && texts.every(isWhole)) {
    const files = [...new Set(texts.map(({ file }) => file))];
    return [{ ...draft("required_phrases", first, { ...soughtOf(needle, first, false) }), files }];
  }
  // One pin has one scope, so it takes the part that holds the text today.
  const holder = texts.find((text) => locate(text.today, needle));
  if (!holder)
    throw new Untranslatable("What it looks for is in no single one of the joined texts.");
  return search(holder, needle, false);
}

const has = (text: Text | Joined, needle: Needle, isBan: boolean): Draft[] =>
  text.kind === "text" ? search(text, needle, isBan) : searchJoined(text, needle, isBan);

function occurs(text: Text | Joined, needle: Needle, min: number, max: number): Draft[] {
  if (max < min) throw new Untranslatable("No count can satisfy it.");
  if (max === 0 || (min === 1 && max === Infinity)) return has(text, needle, max === 0);
  if (min === 0 && max === Infinity) throw new Untranslatable("Any count satisfies it.");
  if (text.kind === "joined")
    throw new Untranslatable("It counts across several files, and a `count` is for one.");
  const { keys, after, before } = stretchOf(text, max < Infinity);
  if (after || before)
    throw new Untranslatable("It counts in a slice with one end, and `between` needs two.");
  const count = min === max ? min : { min, ...(max < Infinity && { max }) };
  return [
    draft("required_phrases", text, {
      ...soughtOf(needle, text, false),
      count,
      ...(max < Infinity && wholeFile(text)),
      ...keys,
    }),
  ];
}

/** `order` takes first occurrences, so a search that began further on must find the first too. */
function order(first: Position, second: Position): Draft[] {
  const earlier = [first, second].flatMap((each) =>
    each.after ? order(each.after, { ...each, after: undefined }) : [],
  );
  return [ordered(first.text, [first.needle, second.needle]), ...earlier];
}

function budget({ text }: Size, max: number): Draft {
  if (text.from || text.to || text.part === "frontmatter" || text.isSqueezed)
    throw new Untranslatable(
      "It limits the size of a part of a file, and a budget covers the file or its body.",
    );
  return {
    kind: "size",
    file: text.file,
    budget: { max_bytes: max, line_endings: "as_is", ...(text.part && { measure: "body" }) },
  };
}

/** Alternatives are one pin when they are requirements in one scope. */
function alternatives(claims: readonly Claim[]): Draft[] {
  const options = claims.map(draftsOf).map((drafts) => {
    const [only] = drafts;
    if (
      drafts.length !== 1 ||
      only?.kind !== "text" ||
      only.list !== "required_phrases" ||
      "count" in only.entry
    )
      return undefined;
    const { phrase, pattern, any_of, ...keys } = only.entry as Sought & { any_of?: string[] };
    const sought: Sought[] = any_of?.map((each) => ({ phrase: each })) ?? [{ phrase, pattern }];
    return { only, keys, sought, scope: JSON.stringify([only.files, keys]) };
  });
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
  return [{ ...first.only, entry: { ...needle, ...first.keys } }];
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
      if (!claim.texts.every(isWhole))
        throw new Untranslatable("It compares parts of files. A shared block can say that.");
      if (claim.texts[0].file === claim.texts[1].file) return [];
      return [{ kind: "copies", files: claim.texts.map(({ file }) => file) }];
    case "fits":
      return [budget(claim.size, claim.max)];
    case "not":
      return denial(claim.claim);
    case "all":
      return claim.claims.flatMap(draftsOf);
    case "any":
      return claim.claims.length === 1
        ? claim.claims.flatMap(draftsOf)
        : alternatives(claim.claims);
  }
}

/** What the texts in a claim take to hold. */
function givenIn(claim: Claim): readonly Claim[] {
  if (claim.kind === "not") return givenIn(claim.claim);
  if ("claims" in claim) return claim.claims.flatMap(givenIn);
  if ("text" in claim) return textsOf(claim.text).flatMap(({ given }) => given);
  if (claim.kind === "before") return [...claim.first.text.given, ...claim.second.text.given];
  return claim.kind === "fits" ? claim.size.text.given : [];
}

export function translate(claim: Claim): Translation {
  const claims = new Set([claim]);
  for (const each of claims) for (const given of givenIn(each)) claims.add(given);
  try {
    const drafts = new Map(
      [...claims].flatMap(draftsOf).map((each) => [JSON.stringify(each), each]),
    );
    return { kind: "drafts", drafts: [...drafts.values()] };
  } catch (error) {
    if (error instanceof Untranslatable) return { kind: "skipped", reason: error.message };
    throw error;
  }
}
