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

/** Each pattern is made on first use, since a run on English text needs few of them. */
class Language {
  readonly #lists: WordLists;
  readonly #letter: string;
  readonly foreign: RegExp;
  #guard?: RegExp;
  #ban?: RegExp;
  #abbreviation?: RegExp;
  #own?: RegExp;

  constructor(lists: WordLists) {
    this.#lists = lists;
    this.#letter = `[\\wÀ-ɏ${lists.letters ?? ""}-]`;
    this.foreign = new RegExp(`[${lists.foreignLetters ?? ""}]`);
  }

  #any(entries: readonly string[] = []): string {
    const sources = entries.map((one) => sourceOf(one, this.#letter, this.#lists.spaces ?? true));
    return sources.length > 0 ? anyOf(...sources) : "[]";
  }

  /** A phrase of `notGuards` is matched too, in no group, which uses up the guard word in it. */
  get guard(): RegExp {
    if (this.#guard) return this.#guard;
    const { guards, lookalikes, notGuards, spaces = true } = this.#lists;
    const word = anyOf(
      this.#any(notGuards),
      `(${this.#any(guards)})`,
      `(${this.#any(lookalikes)})`,
    );
    const whole = spaces ? `(?<!${this.#letter})${word}(?!${this.#letter})` : word;
    return (this.#guard = new RegExp(whole, "gi"));
  }

  get ban(): RegExp {
    return (this.#ban ??= sequence([`^${MARK}*`, this.#any(this.#lists.bans), `${MARK}*$`], "i"));
  }

  get abbreviation(): RegExp {
    return (this.#abbreviation ??= sequence(
      [/(?:^|[\s(])/, this.#any(this.#lists.abbreviations), /$/],
      "i",
    ));
  }

  /** One of its letters or common words. */
  get own(): RegExp {
    const { letters = "", commonWords } = this.#lists;
    return (this.#own ??= sequence(
      [`[${letters}]|`, /(?<![^\s(])/, this.#any(commonWords), /(?![^\s,.:]|\.\w)/],
      "gi",
    ));
  }
}

const ENGLISH = new Language(english);
const OTHERS = OTHER_LANGUAGES.map((lists) => new Language(lists));

/** A word in capitals, such as "MIT" or "OS", is a name in any language. */
const ownSigns = ({ own }: Language, text: string): number =>
  (text.match(own) ?? []).filter((sign) => !/^[A-Z]+$/.test(sign)).length;

/** What is quoted, such as a user's words, says nothing of the language around it. */
const QUOTED = /"[^"]{0,400}"|“[^”]{0,400}”/g;

const ENGLISH_WORD = sequence([/(?:^| )/, anyWord(english.commonWords), / /], "i");
const OTHER_LETTER = /[À-\u1fff\u3040-\ud7ff]/;
/** Settles most English text before any other list is compiled. */
const isPlainEnglish = (text: string): boolean =>
  ENGLISH_WORD.test(text) && !OTHER_LETTER.test(text);

/** The other languages that a text may be in. One with no common English word may be in any. */
function languagesOf(text: string): Language[] {
  if (isPlainEnglish(text)) return [];
  const englishWords = ownSigns(ENGLISH, text);
  return OTHERS.filter(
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
  [ENGLISH, ...languagesOf(title)].some(({ ban }) => ban.test(title));

/** Whether `before` ends in an abbreviation of the language, other than English, of the text `around` it. */
export const endsInForeignAbbreviation = (before: string, around: string): boolean =>
  !isPlainEnglish(around) &&
  OTHERS.some(
    (language) =>
      language.abbreviation.test(before) &&
      ownSigns(language, around) > 2 * ownSigns(ENGLISH, around),
  );
