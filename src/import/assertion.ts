/** What reading a test file gives: each assertion, with the pins that say the same or the reason that none do. */

/** The keys of an entry as they are written in YAML, without `file` and `why`. */
export type Entry = Readonly<Record<string, unknown>>;

/** One pin on the text of files, which are named by absolute path. */
export interface TextDraft {
  readonly kind: "text";
  /** Several when the test joined their text, so that a match in any one counts. */
  readonly files: readonly string[];
  readonly list: "required_phrases" | "forbidden_phrases" | "required_sections" | "order";
  readonly entry: Entry;
}

/** Files that must be the same. */
export interface CopiesDraft {
  readonly kind: "copies";
  readonly files: readonly string[];
}

export interface SizeDraft {
  readonly kind: "size";
  readonly file: string;
  /** The keys of `budget`. */
  readonly budget: Entry;
}

export type Draft = TextDraft | CopiesDraft | SizeDraft;

export type Translation =
  /** All the drafts together are as strict as the assertion. A loop gives several. */
  | { readonly kind: "drafts"; readonly drafts: readonly Draft[] }
  /** It is, or may be, about a file's text, and no pin says the same. */
  | { readonly kind: "skipped"; readonly reason: string }
  /** It is about something else, such as what a function returns. */
  | { readonly kind: "other" };

/** One assertion as a test reaches it. One in a helper or a loop is reached several times. */
export interface Assertion {
  readonly line: number;
  /** The title of the test that reached it, in words. */
  readonly title: string;
  readonly translation: Translation;
}

/** What can fail a test besides its assertions. */
export type Reliance =
  /** A call, a fixture or a base class, as a noun phrase. */
  | { readonly kind: "unfollowed"; readonly line: number; readonly what: string }
  /** A value that was not worked out, with the reason as a sentence. Whatever gave it may throw. */
  | { readonly kind: "unknown"; readonly line: number; readonly reason: string }
  /** A phrase or a pattern without which its code throws. */
  | { readonly kind: "words"; readonly line: number; readonly words: string }
  /** A file that it reads or looks for, one that it only asserts to exist, or a helper that it imports. */
  | { readonly kind: "file" | "presence" | "module"; readonly line: number; readonly path: string };

export interface TestFile {
  readonly path: string;
  /** Every assertion of the file is here at least once, reached or not. */
  readonly assertions: readonly Assertion[];
  readonly reliances?: readonly Reliance[];
  /** Set when it cannot be read or does not parse. */
  readonly problem?: { readonly line: number; readonly cause: string };
}
