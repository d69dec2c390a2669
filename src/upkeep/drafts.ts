/** The entries that `init` writes for a skill's unpinned guards. */
import type { Keys } from "../config/print.js";
import type { Document } from "../document/document.js";
import { nameOfSection, sectionNameAt } from "../follow/section-names.js";
import { MAIN_FILE } from "../pins/load.js";
import { findMatches, type Haystack } from "../pins/match.js";
import type { Pin } from "../pins/schema.js";
import { findSections } from "../pins/section-name.js";
import { findSentences, quoteColumn, quoteLeadIn, quoteSentence } from "../pins/sentence.js";
import type { Skill } from "../project/skill.js";
import { nearestLeadIn, parentItem, rowNumberOf } from "../passages/lead-ins.js";
import { passagesIn, type Passage } from "../passages/passages.js";
import { oneLine, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { merge, overlaps, type Span } from "../text/span.js";
import type { FileCoverage } from "./coverage.js";

export interface Draft {
  readonly list: "required_phrases" | "required_sections";
  /** The comment that it stands under: its section, after its file if that is a reference. */
  readonly heading?: string;
  readonly entry: Keys;
}

interface Found {
  readonly keys: Keys;
  /** All that the entry holds. */
  readonly matches: readonly Span[];
}

function scopeOf({ document, start }: Passage): Haystack & { section?: string } {
  const section = sectionNameAt(document, start);
  const spans = section === undefined ? [document.body] : merge(findSections(document, section));
  return { document, spans, section };
}

/** A copy in a subsection is another rule, which needs an entry of its own. */
const inSameSection = (passage: Passage, matches: readonly Span[]): Span[] =>
  matches.filter(
    ({ start }) =>
      sectionNameAt(passage.document, start) === sectionNameAt(passage.document, passage.start),
  );

function asSentence(passage: Passage): Found | undefined {
  const scope = scopeOf(passage);
  const keys = {
    sentence: quoteSentence(passage),
    in: passage.form === "code" ? "code" : undefined,
    lead_in: quoteLeadIn(passage),
    column: quoteColumn(passage),
    section: scope.section,
  };
  const matches = findSentences(keys, scope);
  if (!matches.includes(passage)) return undefined;
  return { keys, matches: inSameSection(passage, matches) };
}

/** For a guard that a `sentence` entry would not count, such as one in an example tag. */
function asPhrase(guard: Passage): Found | undefined {
  const scope = scopeOf(guard);
  const { document, section } = scope;
  const withoutEmphasis = document.view({ marks: "emphasis", comments: true, struck: true });
  for (const view of [withoutEmphasis, document.view()]) {
    const keys = { phrase: oneLine(view.slice(guard)), whole_sentence: true, section };
    const matches = findMatches(keys, scope);
    if (matches.some((match) => overlaps(match, guard)))
      return { keys, matches: inSameSection(guard, matches) };
  }
  return undefined;
}

function asSection({ document, section }: Passage): Found | undefined {
  const name = section && nameOfSection(document, section);
  if (name === undefined) return undefined;
  const matches = findSections(document, name).map(({ heading }) => heading);
  return { keys: { section: name }, matches };
}

/** An entry holds only the nearest lead-in. These sentences above it need entries of their own to hold the rest. */
function outerContext(document: Document, sentence: Passage): Passage[] {
  const leadIn = sentence.row?.[0] ?? sentence.leadIn;
  const above = leadIn ?? parentItem(document, sentence);
  if (!above) return [];
  const isHeld = leadIn !== undefined && nearestLeadIn(leadIn) === rowNumberOf(leadIn);
  return [...outerContext(document, above), ...(isHeld ? [] : [above])];
}

/** The keys that pin one sentence where it stands. */
export const keysFor = (sentence: Passage): Keys | undefined =>
  (asSentence(sentence) ?? asPhrase(sentence))?.keys;

/** What `init` writes under `require_why`, for a person to improve. */
export const PLACEHOLDERS = {
  guard: "A guard sentence",
  context: "It governs a guard sentence",
  scope: "It judges a value from the model's context, which takes no tool",
} as const;

/** Whether a person has said why the pin matters. */
export function hasOwnWhy({ why }: Pin): boolean {
  const role = why?.replace(/(?: of ".*")?\.$/, "");
  return why !== undefined && !Object.values<string | undefined>(PLACEHOLDERS).includes(role);
}

/** `skipped` has the guards that no entry can quote. */
export function draftsFor(
  skill: Skill,
  { file, document, unpinned }: FileCoverage,
): { drafts: Draft[]; skipped: Location[] } {
  const drafts: Draft[] = [];
  const skipped: Location[] = [];
  const reference = file === MAIN_FILE ? undefined : file;
  const pinned = skill.results
    .filter(({ pin }) => "sentence" in pin)
    .flatMap(({ matches }) => matches.filter((match) => match.source === document));
  const held = new Set(pinned.flatMap((match) => passagesIn(document, match)));
  const drafted = new Set<Passage>();

  function add(sentence: Passage, { keys, matches }: Found, role: string): void {
    for (const match of matches) for (const each of passagesIn(document, match)) drafted.add(each);
    const section = sentence.section?.title;
    const why = skill.project.config.policy?.require_why
      ? `${role}${section ? ` of ${quote(section)}` : ""}.`
      : undefined;
    const heading = [reference, section].filter(Boolean).join(": ") || undefined;
    const list = sentence.form === "heading" ? "required_sections" : "required_phrases";
    drafts.push({ list, heading, entry: { ...keys, file: reference, why } });
  }

  // The entries of its cells hold the head of a column.
  const heads = new Set(unpinned.flatMap(({ column = [] }) => column));
  for (const guard of unpinned.filter((each) => !heads.has(each))) {
    for (const above of outerContext(document, guard)) {
      const found = !held.has(above) && !drafted.has(above) && asSentence(above);
      if (found) add(above, found, PLACEHOLDERS.context);
    }
    if (drafted.has(guard)) continue;
    const found =
      guard.form === "heading" ? asSection(guard) : (asSentence(guard) ?? asPhrase(guard));
    if (found) add(guard, found, PLACEHOLDERS.guard);
    else skipped.push(document.at(guard));
  }
  return { drafts, skipped };
}
