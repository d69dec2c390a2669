/** Makes patterns of the word lists in this folder, whose notation docs/languages.md explains. */
import { anyOf, sequence } from "../../text/regex.js";
import english from "./en.json" with { type: "json" };
import { OTHER_LANGUAGES } from "./index.js";
import { anyWord, literal } from "../tokens.js";

interface WordLists {
  readonly name: string;
  /** The letters that English lacks, as in a character class. */
  readonly letters?: string;
  /** Letters which show that a text is in another language with the same script. */
  readonly foreignLetters?: string;
  /** False where a listed word may stand inside a run of letters. */
  readonly spaces?: boolean;
  readonly commonWords?: readonly string[];
  readonly guards: readonly string[];
  /** Guard words that English text may hold too, such as "Immer", the library. */
  readonly lookalikes?: readonly string[];
  readonly notGuards?: readonly string[];
  readonly bans: readonly string[];
  readonly abbreviations?: readonly string[];
}

const STOPS = ".,;:!?。，、；：！？";
const GAP = `[^${STOPS}]{1,60}?`;
/** What may stand around a title or before a clause: numbers, punctuation, emoji. */
const MARK = "[^a-zÀ-ɏͰ-\\u1fff\\u3040-\\ud7ff\\uE000]";

function sourceOf(entry: string, letter: string, spaces: boolean): string {
  const space = spaces ? "\\s+" : "\\s*";
  const notation: Record<string, string> = {
    "^": `(?<=(?:^|[${STOPS}(（—–→]|\\s-)${MARK}{0,6})`,
    $: `(?=\\s*(?:$|[${STOPS}(（)）—–]|-\\s))`,
    "*": `${letter}{0,30}`,
    " … ": `\\s(?:${GAP}\\s)?`,
    "…": GAP,
    " ": space,
    "(": "(?:",
    "|": "|",
    ")": ")",
  };
  return entry.replace(/ … |[^]/g, (sign) => notation[sign] ?? literal(sign));
}

function patternsOf({ letters = "", foreignLetters = "", spaces = true, ...lists }: WordLists) {
  const letter = `[\\wÀ-ɏ${letters}-]`;
  const [start, end] = spaces ? [`(?<!${letter})`, `(?!${letter})`] : ["", ""];
  const any = (entries: readonly string[] = []): string =>
    entries.length > 0 ? anyOf(...entries.map((one) => sourceOf(one, letter, spaces))) : "[]";
  return {
    /** A phrase of `notGuards` is matched too, in no group, which uses up the guard word in it. */
    guard: sequence(
      [
        start,
        anyOf(any(lists.notGuards), `(${any(lists.guards)})`, `(${any(lists.lookalikes)})`),
        end,
      ],
      "gi",
    ),
    ban: sequence([`^${MARK}*`, any(lists.bans), `${MARK}*$`], "i"),
    abbreviation: sequence([/(?:^|[\s(])/, any(lists.abbreviations), /$/], "i"),
    own: sequence(
      [anyOf(`[${letters}]`, `(?<![^\\s(])${any(lists.commonWords)}(?![^\\s,.:]|\\.\\w)`)],
      "gi",
    ),
    foreign: new RegExp(`[${foreignLetters}]`),
  };
}

type Patterns = ReturnType<typeof patternsOf>;
let compiled: { english: Patterns; others: Patterns[] } | undefined;
/** Made on first use, since many runs ask for none. */
const patterns = () =>
  (compiled ??= { english: patternsOf(english), others: OTHER_LANGUAGES.map(patternsOf) });

/** A word in capitals, such as "MIT" or "OS", is a name in any language. */
const ownSigns = ({ own }: Patterns, text: string): number =>
  (text.match(own) ?? []).filter((sign) => !/^[A-Z]+$/.test(sign)).length;

/** What is quoted, such as a user's words, says nothing of the language around it. */
const QUOTED = /"[^"]{0,400}"|“[^”]{0,400}”/g;

const ENGLISH_WORD = sequence([/(?:^| )/, anyWord(english.commonWords), / /], "i");
const OTHER_LETTER = /[À-\u1fff\u3040-\ud7ff]/;
/** Settles most English text before any other list is compiled. */
const isPlainEnglish = (text: string): boolean =>
  ENGLISH_WORD.test(text) && !OTHER_LETTER.test(text);

/** The other languages that a text may be in. One with no common English word may be in any. */
function languagesOf(text: string): Patterns[] {
  if (isPlainEnglish(text)) return [];
  const englishWords = ownSigns(patterns().english, text);
  return patterns().others.filter(
    (language) =>
      (englishWords === 0 || ownSigns(language, text) > 2 * englishWords) &&
      !language.foreign.test(text),
  );
}

/** Whether it has a guard word of a language other than English, and is not English. */
export function hasForeignGuardWord(prose: string): boolean {
  const text = prose.replace(QUOTED, '""');
  return languagesOf(text).some((language) =>
    Array.from(text.matchAll(language.guard)).some(
      ([, word, lookalike]) => word ?? (lookalike && ownSigns(language, text) > 0),
    ),
  );
}

/** Whether the whole title is in a language's list of bans. */
export const isListedBan = (title: string): boolean =>
  [patterns().english, ...languagesOf(title)].some(({ ban }) => ban.test(title));

/** Whether `before` ends in an abbreviation of the language, other than English, of the text `around` it. */
export const endsInForeignAbbreviation = (before: string, around: string): boolean =>
  !isPlainEnglish(around) &&
  patterns().others.some(
    (language) =>
      language.abbreviation.test(before) &&
      ownSigns(language, around) > 2 * ownSigns(patterns().english, around),
  );
