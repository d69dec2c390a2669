/** Which guard sentences could be deleted with no pin failing. It finds out by deleting each. */
import { Document } from "../document/document.js";
import { evaluate, RULE_OF_PIN } from "../pins/evaluate.js";
import { findCopies } from "../pins/kinds/shared-block.js";
import { MAIN_FILE } from "../pins/load.js";
import type { PinContext, PinResult } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import { filesOf } from "../pins/scope.js";
import { sharedSource } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import { guardsOf } from "../prose/guards.js";
import type { Sentence } from "../prose/sentences.js";
import { contains, overlaps } from "../text/span.js";
import { contextOf } from "./context.js";

const isReported = (skill: Skill, pin: Pin): boolean =>
  pin.severity !== undefined || skill.level(RULE_OF_PIN[pin.kind]) !== "off";

/** A `sentence` of SKILL.md with no copy to spare fails when any is deleted, so that needs no trial. */
const needsEachMatch = ({ pin, matches, failures }: PinResult): boolean =>
  pin.kind === "phrase" &&
  pin.sentence !== undefined &&
  pin.file === undefined &&
  failures.length === 0 &&
  matches.length === (pin.count?.min ?? 1);

const withMain = (skill: Skill, main: Document): PinContext =>
  contextOf(skill, {
    verdictOnly: true,
    document: (file) => (file === MAIN_FILE ? main : skill.document(file)),
  });

export function coverageOf(
  skill: Skill,
  main: Document,
): { guards: Sentence[]; unpinned: Sentence[] } {
  const guards = guardsOf(main);
  // A pin that fails already would not show a deletion, unless it fails in one more place.
  const watching = skill.results.filter(
    ({ pin }) => isReported(skill, pin) && filesOf(pin, skill).files.includes(MAIN_FILE),
  );
  const copies = skill.project.sharedBlocks
    .filter(
      (name) =>
        skill.level("shared-block") !== "off" &&
        "at" in sharedSource(skill.project, name) &&
        skill.project.sharedSourcePath(name) !== main.path,
    )
    .flatMap((name) => findCopies(main, name).copies);

  const needed = new Set(
    watching.filter(needsEachMatch).flatMap(({ matches }) => matches.map(({ start }) => start)),
  );

  const unpinned = guards.filter((guard) => {
    if (needed.has(guard.start) || copies.some((copy) => contains(copy, guard))) return false;
    if (watching.length === 0) return true;
    const without = withMain(
      skill,
      new Document(main.path, main.text.slice(0, guard.start) + main.text.slice(guard.end)),
    );
    const isNear = ({ matches }: PinResult): number =>
      Number(matches.some((match) => match.source === main && overlaps(match, guard)));
    return !watching
      .toSorted((a, b) => isNear(b) - isNear(a))
      .some(({ pin, failures }) => evaluate(pin, without).failures.length > failures.length);
  });
  return { guards, unpinned };
}
