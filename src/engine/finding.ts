export interface RelatedPlace {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
}

/** Paths are from the working directory, with `/`. Lines and columns start at 1, and columns count UTF-16 units. */
export interface Finding {
  readonly rule: string;
  readonly severity: "error" | "warning";
  /** The name of the skill's folder. A finding about a document or the whole project has none. */
  readonly skill?: string;
  /** The `id` of the pin. */
  readonly id?: string;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** The column after the last character. */
  readonly endColumn: number;
  readonly message: string;
  readonly help: string;
  /** The `why` of the pin. */
  readonly why?: string;
  /** What became of a required phrase. */
  readonly fate?: "moved" | "reworded" | "gone";
  /** For `removed-guard`, the sentence as it stood in the base. */
  readonly before?: { readonly path: string; readonly line: number; readonly text: string };
  /** For a pin, the first is its own entry. */
  readonly related: readonly RelatedPlace[];
}

export interface Summary {
  readonly skills: number;
  /** The files that `documents` in skillpin.yaml names. They are among `files` too. */
  readonly documents: number;
  readonly files: number;
  readonly pins: number;
  readonly errors: number;
  readonly warnings: number;
  /** The findings that skillpin-accepted.yaml covers, which are left out. */
  readonly accepted: number;
  /** The skills in test and fixture folders that were not linted. */
  readonly skipped: number;
}

/** What `check --format json` prints. */
export interface LintResult {
  readonly version: 1;
  readonly findings: readonly Finding[];
  readonly summary: Summary;
}

/** A replacement in a file's saved text, whose offsets count its BOM and CRs. */
interface TextFix {
  readonly title: string;
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** The other kind names a script to make executable. */
export type Fix = TextFix | { readonly script: string };

export interface ExcerptLine {
  readonly text: string;
  /** How many characters of the line come before `text`. */
  readonly skipped: number;
}

/** What a finding is known by. It is never its line or its message. */
export interface Fingerprint {
  /** The folder of its project. */
  readonly root: string;
  readonly rule: string;
  /** From `root`. */
  readonly file: string;
  /** What it is about, on one line. Empty when that is the whole file. */
  readonly text: string;
}

/** What an approval of a change records. Both are written alike, so that one step's `now` is the next one's `was`. */
export interface Step {
  readonly was: string;
  /** Empty for what was removed. */
  readonly now: string;
}

/** What the command line needs to know of a finding, and the public result leaves out. */
interface Details {
  /** The finding's first lines. Of a very long line, only the part around the finding. */
  readonly excerpt: readonly ExcerptLine[];
  readonly fix?: Fix;
  /** Where the pin is written, for a finding about one. */
  readonly entry?: RelatedPlace;
  /** The help, without any advice to change the pin instead of the text. */
  readonly textHelp: string;
  /** Whether it is about an entry of a skill's own pins file. `update` edits no other. */
  readonly isOwnPin: boolean;
  /** Whether it is of a kind that a comment may silence. */
  readonly canSuppress: boolean;
  readonly fingerprint: Fingerprint;
  /** Whether it is of a kind that skillpin-accepted.yaml may cover. */
  readonly canAccept: boolean;
  /** Whether it comes from comparing with a base. */
  readonly isAboutChange?: boolean;
  readonly approval?: Step;
  /** For a finding about a change: the file that an approval names, and then its other paths. All are absolute. */
  readonly changedFiles?: readonly string[];
}

export interface DetailedFinding extends Finding {
  readonly details: Details;
}

/** A finding that was left out by an approval or an entry that the base did not have. An entry has no `was` or `now`. */
export interface NewlyAccepted extends Partial<Step> {
  readonly path: string;
  readonly rule: string;
  readonly text: string;
  readonly reason: string;
}

export interface DetailedResult extends LintResult {
  readonly findings: readonly DetailedFinding[];
  /** Whether any of its projects has a skillpin-accepted.yaml. */
  readonly hasAcceptedFile?: boolean;
  readonly newlyAccepted?: readonly NewlyAccepted[];
}

export function publicResult({ version, findings, summary }: DetailedResult): LintResult {
  const plain = (finding: DetailedFinding): Finding =>
    Object.fromEntries(
      Object.entries(finding).filter(([key, value]) => key !== "details" && value !== undefined),
    ) as unknown as Finding;
  return { version, findings: findings.map(plain), summary };
}
