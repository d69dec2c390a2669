/** The comparison of a subject with its base. It parses only the files that differ, until it is asked about another. */
import { compare, type Comparison, type Version } from "../compare/compare.js";
import { passagesOf, type Passage } from "../passages/passages.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { whyInactive } from "../prose/live.js";
import { Memo } from "../text/memo.js";

/** The markdown that the rules read, with each file's text where it can be read. */
function markdownOf(subject: Subject | undefined): Map<string, string | undefined> {
  if (subject instanceof Skill)
    return new Map(subject.markdownPaths.map((file) => [file, subject.text(file)]));
  if (!subject || (subject.main && subject.documents.length === 0)) return new Map();
  return new Map([[subject.mainName, subject.main?.saved]]);
}

function passagesOfFile(
  subject: Subject | undefined,
  file: string,
): readonly Passage[] | undefined {
  const document = subject?.has(file) ? subject.document(file) : undefined;
  return document && passagesOf(document);
}

const versionOf = (subject: Subject | undefined, files: readonly string[]): Version =>
  new Map(files.map((file) => [file, passagesOfFile(subject, file) ?? []]));

export const allOf = (version: Version): Passage[] => [...version.values()].flat();

export const sentencesOf = (version: Version): Passage[] =>
  allOf(version).filter(({ form }) => form === "sentence");

export const isLive = ({ document, start }: Passage): boolean => !whyInactive(document, start);

const filesOf = (subject: Subject | undefined): Comparison["before"] => ({
  has: (file) => subject?.has(file) ?? false,
  get: (file) => passagesOfFile(subject, file),
});

export class SubjectComparison extends Memo implements Comparison {
  readonly before: Comparison["before"];
  readonly after: Comparison["after"];
  /** The markdown files that differ. One that either side cannot read is left out of both. */
  readonly changed: { readonly before: Version; readonly after: Version };
  /** Whether the change left a file that cannot be read, and that may hold anything. */
  readonly hasUnreadable: boolean;
  /** The comparison that answers for each file. */
  readonly #parts = new Map<string, Comparison>();
  /** The name of each file that either side has loaded. */
  readonly #files = new Map<object, string>();

  constructor(
    readonly was: Subject | undefined,
    readonly is: Subject | undefined,
  ) {
    super();
    [this.before, this.after] = [filesOf(was), filesOf(is)];
    const [old, now] = [markdownOf(was), markdownOf(is)];
    const differing = [...new Set([...old.keys(), ...now.keys()])].filter(
      (file) => old.has(file) !== now.has(file) || old.get(file) !== now.get(file),
    );
    const isUnreadableNow = (file: string): boolean => now.has(file) && !is?.document(file);
    const readable = differing.filter(
      (file) => !isUnreadableNow(file) && !(old.has(file) && !was?.document(file)),
    );
    const among = (side: Map<string, unknown>): string[] =>
      readable.filter((file) => side.has(file));
    this.hasUnreadable = differing.some(isUnreadableNow);
    this.changed = { before: versionOf(was, among(old)), after: versionOf(is, among(now)) };
    this.#add(this.changed.before, this.changed.after);
  }

  #add(before: Version, after: Version): Comparison {
    const part = compare(before, after);
    for (const file of [...before.keys(), ...after.keys()]) this.#parts.set(file, part);
    return part;
  }

  /** A file that both sides have is compared with itself. Any other, such as a script, may have been renamed. */
  #partFor(passage: Passage): Comparison {
    const { was, is } = this;
    const file = this.fileOf(passage);
    const known = this.#parts.get(file);
    if (known) return known;
    if (was?.has(file) && is?.has(file))
      return this.#add(versionOf(was, [file]), versionOf(is, [file]));
    const onlyIn = (one: Subject | undefined, other: Subject | undefined): Version => {
      const files = one?.paths.filter((each) => !other?.has(each) && !this.#parts.has(each));
      return versionOf(one, files ?? []);
    };
    return this.#add(onlyIn(was, is), onlyIn(is, was));
  }

  successorsOf(old: Passage): readonly Passage[] {
    return this.#partFor(old).successorsOf(old);
  }

  sourcesOf(now: Passage): readonly Passage[] {
    return this.#partFor(now).sourcesOf(now);
  }

  fileOf({ document }: Pick<Passage, "document">): string {
    if (!this.#files.has(document))
      for (const [file, loaded] of [...(this.was?.loaded ?? []), ...(this.is?.loaded ?? [])])
        this.#files.set(loaded, file);
    const file = this.#files.get(document);
    if (file === undefined) throw new Error(`${document.path} is a file of neither side.`);
    return file;
  }
}

const byOtherSide = (): Map<Subject | undefined, SubjectComparison> => new Map();

/**
 * Made once for a pair.
 * @param before Undefined when the subject is new.
 * @param after Undefined when it was deleted.
 */
export function comparisonOf(
  before: Subject | undefined,
  after: Subject | undefined,
): SubjectComparison {
  const known = before?.once(byOtherSide);
  const comparison = known?.get(after) ?? new SubjectComparison(before, after);
  known?.set(after, comparison);
  return comparison;
}
