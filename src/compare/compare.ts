/** The one comparison: what became of each passage between two versions of some files. */
import type { Form, Passage } from "../passages/passages.js";
import { Entry, linkEqual, type Sides } from "./entry.js";
import { ELSEWHERE, IN_PLACE, pairExact } from "./exact.js";
import { pairByContent } from "./headings.js";
import { pairAcrossForms, pairSimilar } from "./similar.js";

/** The passages of some files, by file name. */
export type Version = ReadonlyMap<string, readonly Passage[]>;

export interface Comparison {
  readonly before: Pick<Version, "get" | "has">;
  readonly after: Pick<Version, "get" | "has">;
  /** The passage as it is now: one with the same key when unchanged, several for a split, none when gone. */
  successorsOf(old: Passage): readonly Passage[];
  /** None when it was added, and several for a merge. */
  sourcesOf(now: Passage): readonly Passage[];
  /** The file of a passage of either side. */
  fileOf(passage: Passage): string;
}

function entriesOf(version: Version, form: Form): Entry[] {
  const entries: Entry[] = [];
  for (const [file, passages] of version)
    for (const passage of passages)
      if (passage.form === form) entries.push(new Entry(passage, file, entries.length));
  return entries;
}

const together = (...forms: readonly Sides[]): Sides => ({
  before: forms.flatMap(({ before }) => before),
  after: forms.flatMap(({ after }) => after),
});

function pair(before: Version, after: Version): Sides {
  const sidesOf = (form: Form): Sides => ({
    before: entriesOf(before, form),
    after: entriesOf(after, form),
  });
  const [sentences, code] = [sidesOf("sentence"), sidesOf("code")];
  for (const sides of [sentences, code]) {
    pairExact(sides);
    pairSimilar(sides, { mayRegroup: true });
  }

  const headings = sidesOf("heading");
  pairExact(headings, IN_PLACE);
  pairByContent(headings, together(sentences, code));
  pairExact(headings, ELSEWHERE);
  pairSimilar(headings, { mayRegroup: false });

  const values = sidesOf("frontmatter");
  linkEqual(values, ({ file, passage }) => `${file}\0${passage.field}`);
  pairExact(values);
  pairSimilar(values, { mayRegroup: false });

  const all = together(sentences, code, headings, values);
  pairAcrossForms(all.before, all.after);
  return all;
}

const byPassage = (entries: readonly Entry[]): Map<Passage, Entry> =>
  new Map(entries.map((entry) => [entry.passage, entry]));

const linkedTo = (entry: Entry | undefined): Passage[] =>
  entry?.links.map(({ passage }) => passage) ?? [];

export function compare(before: Version, after: Version): Comparison {
  const sides = pair(before, after);
  const [was, is] = [byPassage(sides.before), byPassage(sides.after)];
  return {
    before,
    after,
    successorsOf: (old) => linkedTo(was.get(old)),
    sourcesOf: (now) => linkedTo(is.get(now)),
    fileOf(passage) {
      const entry = is.get(passage) ?? was.get(passage);
      if (!entry) throw new Error(`A passage of ${passage.document.path} was not compared.`);
      return entry.file;
    },
  };
}
