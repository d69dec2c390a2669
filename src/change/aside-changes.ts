/** What a change did to the text that is in no passage. */
import type { Version } from "../compare/compare.js";
import type { SubjectComparison } from "../follow/comparison.js";
import { passagesOf, type Passage } from "../passages/passages.js";
import type { Subject } from "../project/subject.js";
import { groupBy } from "../text/groups.js";
import { firstEnding, lastStarting } from "../text/span.js";
import { asidesOf, type Aside } from "./markup.js";
import type { PlacedSentence, SentenceChange } from "./sentence-change.js";

function asidesIn(subject: Subject | undefined, version: Version): Aside[] {
  const documents = [...version.keys()].flatMap((file) => subject?.document(file) ?? []);
  return documents.flatMap(asidesOf);
}

const above = ({ document, start }: Aside): Passage | undefined =>
  lastStarting(passagesOf(document), start - 1);

const below = ({ document, end }: Aside): Passage | undefined =>
  firstEnding(passagesOf(document), end);

export function asideChanges(comparison: SubjectComparison): SentenceChange[] {
  const { was, is, changed } = comparison;
  const [before, after] = [asidesIn(was, changed.before), asidesIn(is, changed.after)];
  const heirOf = (old: Passage | undefined): Passage | undefined =>
    old && comparison.successorsOf(old).at(-1);
  const [pairs, added] = [new Map<Aside, Aside>(), new Set(after)];

  const text = (aside: Aside): string => aside.text;
  const sort = (aside: Aside): string => aside.text.slice(0, 2).replace(/\w/, "");
  const file = (aside: Aside): string => comparison.fileOf(aside);
  const place = (aside: Aside): unknown =>
    (added.has(aside) ? above(aside) : heirOf(above(aside)))?.start;
  for (const traits of [[text, file, place], [text, file], [text], [sort, file, place]]) {
    const left = [...before.filter((old) => !pairs.has(old)), ...added];
    for (const alike of groupBy(left, (aside) => traits.map((trait) => trait(aside)).join("\0"))) {
      const written = alike.filter((aside) => added.has(aside));
      written.slice(0, alike.length - written.length).forEach((now, index) => {
        pairs.set(alike[index]!, now);
        added.delete(now);
      });
    }
  }

  /** Whether it went past a neighbour, as a tag does that now encloses other text. */
  function hasMoved(old: Aside, now: Aside): boolean {
    const [previous, next] = [above(old), below(old)];
    const isOvertaken =
      previous && previous.end <= old.start && (heirOf(previous)?.start ?? -1) >= now.end;
    const hasOvertaken =
      next && next.start >= old.end && (heirOf(next)?.end ?? Infinity) <= now.start;
    return file(old) !== file(now) || Boolean(isOvertaken || hasOvertaken);
  }
  const placed = (aside: Aside): PlacedSentence => ({
    file: file(aside),
    at: aside.document.at(aside),
    text: aside.text,
  });
  const change = (fate: SentenceChange["fate"], { start, document }: Aside): SentenceChange => ({
    form: start < document.body.start ? "frontmatter" : "sentence",
    kind: "prose",
    fate,
    signals: [],
    after: [],
    isLostGuard: false,
  });
  return [
    ...before.flatMap((old) => {
      const now = pairs.get(old);
      if (!now) return { ...change("gone", old), before: placed(old) };
      const isSame = now.text === old.text;
      if (isSame && !hasMoved(old, now)) return [];
      return {
        ...change(isSame ? "moved" : "reworded", old),
        before: placed(old),
        after: [placed(now)],
      };
    }),
    ...[...added].map((now) => ({ ...change("added", now), after: [placed(now)] })),
  ];
}
