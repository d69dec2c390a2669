/** Says what became of a required phrase that is missing. It runs only for a pin that has failed. */
import { isMarkdown } from "../document/document.js";
import { sentencesIn } from "../passages/sentences.js";
import { TimeoutError } from "../text/limits.js";
import { oneLine, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { HIDDEN_TEXT } from "./hidden-text.js";
import { MAIN_FILE } from "./keys.js";
import type { PhrasePin } from "./kinds/phrase.js";
import { findMatches, type MatchOptions } from "./match.js";
import { quotingView, wordDiff, type NearMatch } from "./near-match.js";
import { phrasesOf, type Needle } from "./needle.js";
import type { Failure, Fate, Help, PinContext, SkillFiles } from "./result.js";
import { compareRewording, describeSignals } from "./rewording.js";
import type { Scope } from "./scope.js";
import { findUnheldNearMatch } from "./siblings.js";

export function bodiesOf(skill: SkillFiles): Scope[] {
  const main = skill.mainName ?? MAIN_FILE;
  const files = [main, ...skill.paths.filter((path) => path !== main && isMarkdown(path))];
  return files.flatMap((file) => {
    const document = skill.document(file);
    return document ? [{ file, document, spans: [document.body] }] : [];
  });
}

function firstMatch(
  needle: Needle,
  scopes: readonly Scope[],
  options?: MatchOptions,
): { file: string; at: Location } | undefined {
  for (const scope of scopes) {
    try {
      const [match] = findMatches(needle, scope, options);
      if (match) return { file: scope.file, at: scope.document.at(match) };
    } catch (error) {
      if (error instanceof TimeoutError) return undefined;
      throw error;
    }
  }
  return undefined;
}

function asWholeSentences(near: NearMatch, { document }: Scope): NearMatch | undefined {
  const sentences = sentencesIn(document, near);
  const [first, last] = [sentences[0], sentences.at(-1)];
  if (!first || !last) return undefined;
  const span = { start: first.start, end: last.end };
  return { ...span, cost: near.cost, text: oneLine(quotingView(document).slice(span)) };
}

function reworded(
  pin: PhrasePin,
  skill: PinContext,
  scopes: readonly Scope[],
  inScope: boolean,
): Fate | undefined {
  const isWholeSentence = pin.whole_sentence === true;
  let best: { near: NearMatch; scope: Scope; was: string } | undefined;
  for (const was of phrasesOf(pin)) {
    for (const scope of scopes) {
      const found = findUnheldNearMatch(was, scope, skill, { isWholeSentence });
      const near = found && isWholeSentence ? asWholeSentences(found, scope) : found;
      if (near && near.text !== oneLine(was) && near.cost < (best?.near.cost ?? Infinity))
        best = { near, scope, was };
    }
  }
  return (
    best && {
      kind: "reworded",
      file: best.scope.file,
      at: best.scope.document.at(best.near),
      was: best.was,
      now: best.near.text,
      inScope,
    }
  );
}

function fateOf(pin: PhrasePin, skill: PinContext, scopes: readonly Scope[]): Fate {
  const bodies = bodiesOf(skill);
  const own = new Set([...scopes.map((scope) => scope.file), ...(pin.file ?? [])]);
  const moved = firstMatch(pin, [
    ...bodies.filter((body) => own.has(body.file)),
    ...bodies.filter((body) => !own.has(body.file)),
  ]);
  if (moved) return { kind: "moved", ...moved };
  return (
    reworded(pin, skill, scopes, true) ?? reworded(pin, skill, bodies, false) ?? { kind: "gone" }
  );
}

export const WRITE_IT_BACK: Help = {
  help: "Write it back",
  entryHelp: ". If the rule was dropped on purpose, remove its entry in the same change.",
};

/** Completes a failure with the phrase's fate. `scopes` is empty when the scope itself is gone. */
export function explainMissing(
  pin: PhrasePin,
  skill: PinContext,
  scopes: readonly Scope[],
  failure: Failure,
): Failure {
  const fate = skill.verdictOnly ? ({ kind: "gone" } as const) : fateOf(pin, skill, scopes);
  return explainFate(pin, fate, scopes, failure);
}

/** A requirement looks at the body unless it has `in`, which surprises whoever pins a description. */
export function withFrontmatterHint(
  pin: PhrasePin,
  scopes: readonly Scope[],
  failure: Failure,
): Failure {
  // No section reaches into the frontmatter.
  if (pin.in !== undefined || pin.section !== undefined || pin.between) return failure;
  const heads = scopes.flatMap((scope) => {
    const { frontmatter } = scope.document;
    return frontmatter ? [{ ...scope, spans: [frontmatter.yaml] }] : [];
  });
  const needle = { ...pin, phrase: pin.phrase ?? pin.sentence, whole_sentence: false };
  const found = firstMatch(needle, heads);
  if (!found) return failure;
  const advice = pin.sentence === undefined ? "add" : "make it a `phrase` and add";
  return {
    ...failure,
    entryHelp: `${failure.entryHelp ?? ""} If the words in the frontmatter are the ones to pin, ${advice} \`in: frontmatter\`.`,
    related: [
      ...(failure.related ?? []),
      { at: found.at, message: "it is in the frontmatter, where this pin does not look" },
    ],
  };
}

export const placeOf = ({ file, at }: { file: string; at: Location }): string =>
  `${file}:${at.source.position(at.start).line}`;

export function explainFate(
  needle: Needle,
  fate: Fate,
  scopes: readonly Scope[],
  { at, message, help, entryHelp }: Failure,
): Failure {
  if (fate.kind === "gone") {
    const hidden = firstMatch({ ...needle, whole_sentence: false }, scopes, { hidden: true });
    const scope = scopes.find(({ document }) => document === hidden?.at.source);
    const cause = hidden && scope?.document.whyHidden(hidden.at.start);
    if (cause) {
      const advice = HIDDEN_TEXT[cause];
      return { at: hidden.at, fate, message: `${message} ${advice.reason}`, help: advice.help };
    }
    return { at, fate, message, help, entryHelp };
  }
  const place = placeOf(fate);
  if (fate.kind === "moved") {
    return {
      at,
      fate,
      message: `${message} It has moved to ${place}.`,
      help: "Move it back",
      entryHelp: ". If it belongs there now, point the entry at its new place.",
      related: [{ at: fate.at, message: "it is now here" }],
    };
  }
  const { signals } = compareRewording(fate);
  const stop = /[.!?]$/.test(fate.now) ? "" : ".";
  const marked = signals.length === 0 ? "" : `${stop} The change has ${describeSignals(signals)}.`;
  return {
    at: fate.inScope ? fate.at : at,
    fate,
    message: `${message} It was reworded${fate.inScope ? "" : ` in ${place}`}: ${wordDiff(fate.was, fate.now)}${marked}`,
    help: `Restore the wording ${quote(fate.was.replace(/\.$/, ""), 60)}`,
    entryHelp: ". If the new words mean the same, pin those instead.",
    related: fate.inScope ? [] : [{ at: fate.at, message: "the near match is here" }],
  };
}
