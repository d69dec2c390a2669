/** The entries that `init` writes for a skill's unpinned guards. */
import type { Document } from "../document/document.js";
import { MAIN_FILE } from "../pins/load.js";
import { findMatches } from "../pins/match.js";
import { findSentences, quoteLeadIn, quoteSentence } from "../pins/sentence.js";
import type { Skill } from "../project/skill.js";
import { nearestLeadIn, parentItem } from "../passages/lead-ins.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import { oneLine, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { overlaps, type Span } from "../text/span.js";
import type { FileCoverage } from "./coverage.js";

type Words =
  | { readonly sentence: string; readonly lead_in?: string }
  | { readonly phrase: string; readonly whole_sentence: true };

export interface Draft {
  /** The comment that it stands under: its section, after its file if that is a reference. */
  readonly heading?: string;
  readonly entry: Words & {
    readonly file?: string;
    readonly count?: number;
    readonly why?: string;
  };
}

interface Found {
  readonly words: Words;
  readonly matches: readonly Span[];
}

function asSentence(document: Document, sentence: Passage): Found | undefined {
  const words = { sentence: quoteSentence(sentence), lead_in: quoteLeadIn(sentence) };
  const matches = findSentences(words, { document, spans: [document.body] });
  return matches.includes(sentence) ? { words, matches } : undefined;
}

/** For a guard that a `sentence` entry would not count, such as one in an example tag. */
function asPhrase(document: Document, guard: Passage): Found | undefined {
  const withoutEmphasis = document.view({ marks: "emphasis", comments: true, struck: true });
  for (const view of [withoutEmphasis, document.view()]) {
    const words = { phrase: oneLine(view.slice(guard)), whole_sentence: true } as const;
    const matches = findMatches(words, { document, spans: [document.body] });
    if (matches.some((match) => overlaps(match, guard))) return { words, matches };
  }
  return undefined;
}

/** An entry holds only the nearest lead-in. These sentences above it need entries of their own to hold the rest. */
function outerContext(document: Document, sentence: Passage): Passage[] {
  const leadIn = sentence.row?.[0] ?? sentence.leadIn;
  const above = leadIn ?? parentItem(document, sentence);
  if (!above) return [];
  const isHeld = leadIn !== undefined && nearestLeadIn(leadIn) === undefined;
  return [...outerContext(document, above), ...(isHeld ? [] : [above])];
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
  const held = new Set(pinned.flatMap((match) => sentencesIn(document, match)));
  const drafted = new Set<Passage>();

  function add(sentence: Passage, { words, matches }: Found, role: string): void {
    for (const match of matches) for (const each of sentencesIn(document, match)) drafted.add(each);
    const section = sentence.section?.title;
    const why = skill.project.config.policy?.require_why
      ? `${role}${section ? ` of ${quote(section)}` : ""}.`
      : undefined;
    const count = matches.length > 1 ? matches.length : undefined;
    const heading = [reference, section].filter(Boolean).join(": ") || undefined;
    drafts.push({ heading, entry: { ...words, file: reference, count, why } });
  }

  for (const guard of unpinned) {
    for (const above of outerContext(document, guard)) {
      const found = !held.has(above) && !drafted.has(above) && asSentence(document, above);
      if (found) add(above, found, "It governs a guard sentence");
    }
    if (drafted.has(guard)) continue;
    const found = asSentence(document, guard) ?? asPhrase(document, guard);
    if (found) add(guard, found, "A guard sentence");
    else skipped.push(document.at(guard));
  }
  return { drafts, skipped };
}
