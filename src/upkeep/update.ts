/** Works out how a skill's pins follow what became of their phrases. */
import { isMap, isScalar, isSeq, visit, type Node } from "yaml";
import { pairOf, replaceScalar, setKeys } from "../config/edit.js";
import { Document } from "../document/document.js";
import { evaluate } from "../pins/evaluate.js";
import { describeWords } from "../pins/kinds/phrase.js";
import { MAIN_FILE } from "../pins/load.js";
import { findMatches } from "../pins/match.js";
import { wordDiff } from "../pins/near-match.js";
import { hasDeadline } from "../pins/requirement.js";
import type { Fate } from "../pins/result.js";
import type { PhrasePin, Pin } from "../pins/schema.js";
import { filesOf } from "../pins/scope.js";
import { describeLeadInChange } from "../pins/sentence-fate.js";
import { findSentences, isSentence } from "../pins/sentence.js";
import { driftedCopies } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import { isNegated, negationsIn } from "../prose/negation.js";
import { sentencesIn } from "../prose/sentences.js";
import { findTerm } from "../prose/terms.js";
import { quote } from "../text/messages.js";
import type { Location, Source } from "../text/source.js";
import type { Edit } from "../text/view.js";

/** A change to make, or with no edits, one that was not made and why. */
export interface Step {
  readonly at: Location;
  readonly message: string;
  readonly edits: readonly Edit[];
}

type Keys = Record<string, string | undefined>;

export function refreshSteps(skill: Skill): Step[] {
  return driftedCopies(skill).map(({ name, document, copy, source }) => ({
    at: document.at(copy.opening),
    message: `refreshed shared block \`${name}\` from ${skill.workspace.show(source.at.source.path)}`,
    edits: [{ ...copy.content, text: source.at.source.slice(source.at) }],
  }));
}

function holds(skill: Skill, pin: PhrasePin, keys: Keys): boolean {
  const { file, ...rest } = keys;
  return (
    evaluate({ ...pin, ...rest, ...(file !== undefined && { file: [file] }) }, skill).failures
      .length === 0
  );
}

/** The fewest changes of scope that make the pin hold at its new place. `in` is kept: it says what kind of text counts. */
function repoint(
  skill: Skill,
  pin: PhrasePin,
  { file, at }: { file: string; at: Location },
): Keys | undefined {
  const moves: Keys =
    filesOf(pin, skill).files.includes(file) && !filesOf(pin, skill).failure ? {} : { file };
  const section =
    at.source instanceof Document ? at.source.sectionAt(at.start)?.title || undefined : undefined;
  const sections: Keys[] = pin.section === undefined ? [{}] : [{}, { section }];
  const markers: Keys[] =
    pin.between === undefined
      ? [{}]
      : [{}, { between: undefined, ...(section !== undefined && { section }) }];
  return markers
    .flatMap((marker) => sections.map((each) => ({ ...moves, ...each, ...marker })))
    .find((keys) => holds(skill, pin, keys));
}

/** The word that each negation bears on. */
const negatedWords = (text: string): string[] =>
  negationsIn(text).flatMap(({ end }) => /[\w-]+/.exec(text.slice(end).toLowerCase())?.[0] ?? []);

/** A sentence under "Do not:" says the opposite, unless that lead-in is pinned too and so came with it. */
function isUnderNewNegation(skill: Skill, { source, ...span }: Location): boolean {
  const sentence = source instanceof Document ? sentencesIn(source, span)[0] : undefined;
  if (!sentence?.leadIn || !isNegated(sentence, 0)) return false;
  const leadIn = { document: source as Document, spans: [sentence.leadIn] };
  const isWhole = (pin: PhrasePin): boolean | undefined =>
    isSentence(pin)
      ? findSentences(pin, leadIn).length > 0
      : pin.whole_sentence && findMatches(pin, leadIn).length > 0;
  return !skill.pins.some((pin) => pin.kind === "phrase" && isWhole(pin));
}

/** A negation just outside the words that matched turns the rule round as surely as one inside them. */
function changesNegation(was: string, now: string, at?: Location): boolean {
  const exceptions = (text: string): number => text.match(/\b(?:unless|except)\b/gi)?.length ?? 0;
  if (negationsIn(was).length !== negationsIn(now).length || exceptions(was) !== exceptions(now))
    return true;
  const [before, after] = [was, now].map(negatedWords) as [string[], string[]];
  const isIn = (text: string, word: string): boolean => findTerm(word, text).length > 0;
  if (
    before.some((word) => !after.includes(word) && isIn(now, word)) &&
    after.some((word) => !before.includes(word) && isIn(was, word))
  )
    return true;
  if (!(at?.source instanceof Document)) return false;
  const sentence = sentencesIn(at.source, at)[0];
  return (
    sentence !== undefined &&
    negationsIn(was).length === 0 &&
    isNegated(sentence, at.source.reading.fromSource(at).start - sentence.offset)
  );
}

type Rewording = Extract<Fate, { kind: "reworded" }>;

/** A `sentence` entry states its lead-in, so that is compared, and not the text around it. */
function isTurned(pin: PhrasePin, { was, now, at, leadIn }: Rewording): boolean {
  if (!isSentence(pin)) return changesNegation(was, now, at);
  return changesNegation(was, now) || changesNegation(leadIn?.was ?? "", leadIn?.now ?? "");
}

function describeRewording({ was, now, leadIn }: Rewording): string {
  const diff = wordDiff(was, now);
  return leadIn ? `${diff} (it ${describeLeadInChange(leadIn.was, leadIn.now)})` : diff;
}

function isShared(node: Node): boolean {
  let anchored = false;
  visit(node, { Node: (_, each) => void (anchored ||= each.anchor !== undefined) });
  return anchored;
}

function isInFlow(skill: Skill, { origin }: Pin): boolean {
  const root = skill.pinsFile?.value?.origin.node;
  const list = isMap(root) ? pairOf(root, origin.path.replace(/\[.*/, ""))?.value : undefined;
  return isSeq(list) && list.flow === true;
}

function rewordingEdits(
  source: Source,
  { any_of, origin }: PhrasePin,
  was: string,
  now: string,
): Edit[] {
  const list = any_of && isMap(origin.node) ? pairOf(origin.node, "any_of")?.value : undefined;
  const item = any_of && isSeq(list) ? list.items[any_of.indexOf(was)] : undefined;
  return isSeq(list) && isScalar(item)
    ? [replaceScalar(source, item, now, list.flow === true)]
    : [];
}

function stepFor(
  skill: Skill,
  pin: PhrasePin,
  fate: Exclude<Fate, { kind: "gone" }>,
  isAccepted: boolean,
): Step {
  const { at, node } = pin.origin;
  const name = pin.id === undefined ? describeWords(pin) : `\`${pin.id}\``;
  const left = (reason: string): Step => ({ at, message: `left ${name}: ${reason}`, edits: [] });
  const hasMoved = fate.kind === "moved" || !fate.inScope;
  if (fate.obstacle) return left(`it ${fate.obstacle}`);
  if (pin.each) return left("with `each`, every scope needs the words");
  if (hasMoved && hasDeadline(pin) && !(pin.file ?? [MAIN_FILE]).includes(fate.file))
    return left(`it must come early in its own file, and is now in ${fate.file}`);

  if (fate.kind === "moved" && pin.whole_sentence && isUnderNewNegation(skill, fate.at))
    return left(`it is now under a negation in ${fate.file}`);

  let wanted = pin;
  const wording: Keys = {};
  if (fate.kind === "reworded") {
    const diff = describeRewording(fate);
    if (isTurned(pin, fate))
      return left(`its rewording gains or loses a negation, so it is never taken: ${diff}`);
    if (!isAccepted)
      return left(
        `it was reworded, which \`--accept ${pin.id ?? at.source.position(at.start).line}\` takes: ${diff}`,
      );
    if (isSentence(pin)) wording.sentence = fate.now;
    else if (!pin.any_of) wording.phrase = fate.now;
    if (fate.leadIn) wording.lead_in = fate.leadIn.now;
    wanted = pin.any_of
      ? { ...pin, any_of: pin.any_of.map((each) => (each === fate.was ? fate.now : each)) }
      : { ...pin, ...wording };
  }
  const scope = repoint(skill, wanted, fate);
  if (!scope) return left(`it is in ${fate.file}, but would not hold there`);
  if (isShared(node)) return left("its entry has a YAML anchor, so other entries may share it");

  const place = `${scope.section === undefined ? "" : `section ${quote(scope.section)} of `}${fate.file}`;
  const changes = [
    fate.kind === "reworded" &&
      `reworded ${pin.id === undefined ? "" : `${name} `}to ${describeRewording(fate)}`,
    hasMoved && `repointed ${name} to ${place}`,
  ];
  return {
    at,
    message: changes.filter(Boolean).join(", and "),
    edits: [
      ...setKeys(at.source, node, "phrase", { ...wording, ...scope }, isInFlow(skill, pin)),
      ...(fate.kind === "reworded" ? rewordingEdits(at.source, pin, fate.was, fate.now) : []),
    ],
  };
}

/** Only the skill's own pins follow it. A default in skillpin.yaml speaks for other skills too. */
export function pinSteps(skill: Skill, isAccepted: (pin: Pin) => boolean): Step[] {
  return skill.results.flatMap(({ pin, failures }) => {
    const fate = failures[0]?.fate;
    return pin.kind === "phrase" &&
      fate &&
      fate.kind !== "gone" &&
      skill.pinsFile?.pins.includes(pin)
      ? [stepFor(skill, pin, fate, isAccepted(pin))]
      : [];
  });
}
