/** The quick fixes that edit a skill's pins: what `update` and `init` would write, for one pin. */
import type { Position, Range } from "vscode-languageserver";
import { relativePath } from "../files/files.js";
import { explainFailure } from "../follow/explain.js";
import { RULE_OF_PIN } from "../pins/evaluate.js";
import { MAIN_FILE } from "../pins/load.js";
import type { Failure } from "../pins/result.js";
import type { Skill } from "../project/skill.js";
import { hasBrokenPinsFile } from "../project/subject.js";
import { isGuard } from "../passages/guard.js";
import { sentencesIn } from "../passages/sentences.js";
import { inert } from "../report/terminal.js";
import type { Location } from "../text/source.js";
import { spanOfNode } from "../text/yaml.js";
import { planPin } from "../upkeep/init.js";
import { failingEntries } from "../upkeep/step.js";
import { planRepoint } from "../upkeep/update.js";
import type { Offer } from "./offer.js";
import { toOffset, toRange } from "./places.js";

/** Gives a skill as it is at HEAD, if git has it. */
export type Committed = (skill: Skill) => Skill | undefined;

/** Where its finding is, and where that says the words are now. */
const placesOf = ({ at, fate, related = [] }: Failure): Location[] =>
  fate?.kind === "moved" ? [at, ...related.map((each) => each.at)] : [at];

/** Offered on a failing pin's finding, on its words in their new place, and on its entry. */
export function repointOffers(
  skill: Skill,
  path: string,
  range: Range,
  committed: Committed,
): Offer[] {
  const { files } = skill.workspace;
  const isAsked = (at: Location): boolean => {
    if (files.realPath(at.source.path) !== files.realPath(path)) return false;
    const { start, end } = toRange(at);
    return start.line <= range.end.line && range.start.line <= end.line;
  };
  const asked = failingEntries(skill).flatMap(({ index, pin, failures: verdicts }) => {
    const failures = verdicts.map((failure) => explainFailure(failure, pin, skill));
    const { source } = pin.origin.at;
    const written = spanOfNode(pin.origin.node);
    const end = written.start + source.slice(written).trimEnd().length;
    const entry = source.at({ start: written.start, end });
    const places = [entry, ...failures.flatMap(placesOf)];
    return places.some(isAsked) ? [{ index, pin, failures }] : [];
  });
  const before = asked.length > 0 ? committed(skill) : undefined;
  return asked.flatMap(({ index, pin, failures }): Offer[] => {
    const plan = planRepoint(skill, before, index);
    if (!plan) return [];
    const mends = failures.map(({ rule = RULE_OF_PIN[pin.kind], at }) => ({
      rule,
      line: at.source.position(at.start).line,
    }));
    const title = inert(`Update the pin: ${plan.message}`);
    return [{ title, kind: "quickfix", mends, path: plan.path, text: plan.text }];
  });
}

export function pinOffers(
  skill: Skill,
  path: string,
  position: Position,
  { guardsOnly }: { guardsOnly: boolean },
): Offer[] {
  const file = path === skill.mainPath ? MAIN_FILE : relativePath(skill.folder, path);
  const document = skill.markdownPaths.includes(file) ? skill.document(file) : undefined;
  if (!document || hasBrokenPinsFile(skill)) return [];
  const offset = toOffset(document, position);
  // On a list's marker or between two sentences, the next one is meant. At the line's end, the last.
  const onLine = sentencesIn(document, document.lineAt(offset));
  const sentence = onLine.find(({ end }) => offset < end) ?? onLine.at(-1);
  if (!sentence || (guardsOnly && !isGuard(sentence))) return [];
  const plan = planPin(skill, file, document, sentence);
  if (!plan) return [];
  return [{ title: "Pin this sentence", kind: "quickfix", path: plan.path, text: plan.text }];
}
