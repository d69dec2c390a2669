/** The quick fixes for one pin: what `update` and `init` would write, and its words put back. */
import type { Position, Range } from "vscode-languageserver";
import { isSameFile, relativePath } from "../files/files.js";
import { explainFailure } from "../follow/explain.js";
import { fateOf } from "../follow/fate.js";
import { Trail } from "../follow/trail.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import { MAIN_FILE } from "../pins/load.js";
import type { Failure } from "../pins/result.js";
import type { Skill } from "../project/skill.js";
import { hasBrokenPinsFile, type Subject } from "../project/subject.js";
import { isGuard } from "../passages/guard.js";
import { sentencesIn } from "../passages/sentences.js";
import { inert } from "../report/terminal.js";
import { quote } from "../text/messages.js";
import { lineOf, type Location } from "../text/source.js";
import { overlaps } from "../text/span.js";
import { spanOfNode } from "../text/yaml.js";
import { planPin } from "../upkeep/init.js";
import type { Pinned } from "../upkeep/pinned.js";
import { planRestore } from "../upkeep/restore.js";
import { failingEntries, nameOf, type Entry } from "../upkeep/step.js";
import { planEntry } from "../upkeep/update.js";
import type { History } from "./history.js";
import type { Offer } from "./offer.js";
import { toOffset, toRange } from "./places.js";

interface Broken {
  readonly entry: Entry;
  readonly base: Subject | undefined;
  /** As they are reported. */
  readonly failures: readonly Failure[];
  /** What the pinned text has become. */
  readonly successors: readonly Location[];
}

export function brokenPins(subject: Subject, history: History): Broken[] {
  const failing = subject.results.flatMap((result, index) =>
    result.failures.length > 0 ? { ...result, index } : [],
  );
  const base = failing.length > 0 ? history.baseOf(subject) : undefined;
  return failing.map((entry) => {
    const { pin } = entry;
    const failures = entry.failures.map((each) => explainFailure(each, pin, subject, () => base));
    const trail = new Trail(pin, subject, base);
    const places = [
      ...entry.failures.flatMap(({ searched }) => {
        if (!searched || pin.kind !== "phrase") return [];
        const fate = fateOf({ trail: new Trail(pin, subject, base), searched });
        return fate.kind === "gone" ? [] : fate.place;
      }),
      ...trail.origins.flatMap((origin) => trail.successorsOf(origin)),
    ];
    return {
      entry,
      base,
      failures,
      successors: places.map(({ document, span }) => document.at(span)),
    };
  });
}

function placeOfEntry({ pin: { origin } }: Entry): Location {
  const { source } = origin.at;
  const written = spanOfNode(origin.node);
  return source.at({ ...written, end: written.start + source.slice(written).trimEnd().length });
}

/** @param isOwn Whether the entry speaks for this subject alone, and so may be edited. */
function mendsOf(subject: Pinned, { entry, base, failures }: Broken, isOwn: boolean): Offer[] {
  const { pin, index } = entry;
  const mends = failures.map(({ rule = RULE_OF_PIN[pin.kind], at }) => ({
    rule,
    line: lineOf(at),
  }));
  const offer = (title: string, plan?: Pick<Offer, "path" | "text">): Offer[] =>
    plan
      ? [{ title: inert(title), kind: "quickfix", mends, path: plan.path, text: plan.text }]
      : [];
  const restored = planRestore(subject, base, entry);
  const over = restored?.replaced ? `, over ${quote(restored.replaced)}` : "";
  const restore = offer(`Restore the pinned words: ${nameOf(pin)}${over}`, restored);
  if (!isOwn) return restore;
  const repointed = planEntry(subject, base, index, "repoint");
  const taken = repointed ? undefined : planEntry(subject, base, index, "accept");
  return [
    ...restore,
    ...offer(`Take the new words: ${taken?.message}`, taken),
    ...offer(`Repoint the pin: ${repointed?.message}`, repointed),
    ...offer(`Retire the pin: ${nameOf(pin)}`, planEntry(subject, base, index, "retire")),
  ];
}

/** Offered on a failing pin's finding, on what its words have become, and on its entry. */
export function mendOffers(
  subject: Pinned,
  path: string,
  range: Range,
  broken: readonly Broken[],
): Offer[] {
  const { files } = subject.workspace;
  const isAsked = (at: Location): boolean => {
    if (!isSameFile(files, at.source.path, path)) return false;
    const { start, end } = toRange(at);
    return start.line <= range.end.line && range.start.line <= end.line;
  };
  const own = new Set(failingEntries(subject).map(({ index }) => index));
  return broken
    .filter(({ entry, failures, successors }) =>
      [placeOfEntry(entry), ...failures.map(({ at }) => at), ...successors].some(isAsked),
    )
    .flatMap((each) => mendsOf(subject, each, own.has(each.entry.index)));
}

export function pinOffers(
  skill: Skill,
  path: string,
  position: Position,
  { guardsOnly, broken }: { guardsOnly: boolean; broken: readonly Broken[] },
): Offer[] {
  const file = path === skill.mainPath ? MAIN_FILE : relativePath(skill.folder, path);
  const document = skill.markdownPaths.includes(file) ? skill.document(file) : undefined;
  if (!document || hasBrokenPinsFile(skill)) return [];
  const offset = toOffset(document, position);
  // On a list's marker or between two sentences, the next one is meant. At the line's end, the last.
  const onLine = sentencesIn(document, document.lineAt(offset));
  const sentence = onLine.find(({ end }) => offset < end) ?? onLine.at(-1);
  if (!sentence || (guardsOnly && !isGuard(sentence))) return [];
  // A second pin would leave the first one failing.
  const successors = broken.flatMap((each) => each.successors);
  if (successors.some((at) => at.source === document && overlaps(at, sentence))) return [];
  const plan = planPin(skill, file, document, sentence);
  if (!plan) return [];
  return [{ title: "Pin this sentence", kind: "quickfix", path: plan.path, text: plan.text }];
}
