/** Takes a draft apart into single pins, each with its home. */
import { isKeys } from "../../config/print.js";
import type { Entry, TextDraft } from "../assertion.js";
import { Refusal, type Wanted } from "./addition.js";
import type { Homes } from "./homes.js";

/** The most matches that an entry allows. */
export function mostOf({ count }: Entry): number {
  if (typeof count === "number") return count;
  return isKeys(count) && typeof count.max === "number" ? count.max : Infinity;
}

/** The key whose phrases each stand by themselves. */
export const PHRASES_KEY: Partial<Record<TextDraft["list"], string>> = {
  required_phrases: "all_of",
  forbidden_phrases: "any_of",
};

function singleEntries({ list, entry }: TextDraft): Entry[] {
  const key = PHRASES_KEY[list];
  if (key === undefined) return [entry];
  const { [key]: phrases, ...rest } = entry;
  return Array.isArray(phrases) ? phrases.map((phrase) => ({ phrase, ...rest })) : [entry];
}

/** Throws a Refusal. */
export function wantedBy(draft: TextDraft, homes: Homes): Wanted[] {
  const { list } = draft;
  const places = draft.files.map((path) => homes.placeOf(path));
  const [first] = places;
  if (!first) throw new Refusal("It reads no file.");
  const entries = singleEntries(draft);
  if (list === "forbidden_phrases" || mostOf(draft.entry) === 0)
    return places.flatMap(({ home, file }) =>
      entries.map((entry) => ({ home, files: [file], list, entry })),
    );
  const { home } = first;
  if (places.some((place) => place.home !== home))
    throw new Refusal("It is met by any of several files that are not in one skill.");
  const files = [...new Set(places.map(({ file }) => file))];
  if (files.length > 1 && mostOf(draft.entry) < Infinity)
    throw new Refusal("It counts across several files, and a pin counts in each.");
  return entries.map((entry) => ({ home, files, list, entry }));
}
