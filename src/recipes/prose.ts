/** Relates the three cues for a mechanism that a sentence names. */
import type { Document } from "../document/document.js";
import type { Sentence } from "../prose/sentences.js";
import { overlaps } from "../text/span.js";
import { instrumentsIn } from "./instruments.js";
import { commandSpan, mechanismsIn, type Mechanism } from "./mechanisms.js";
import { operandOf } from "./operands.js";
import { recipeAt, type Recipe } from "./recipe.js";
import { isAboutSoftware, isCounterexample, isPrescribed } from "./stance.js";
import { surroundingsOf, type Surroundings } from "./surroundings.js";
import { isCopied, valueIn, type Value, type Wording } from "./values.js";
import {
  announcesCheck,
  hangsOnResult,
  isRunAsTest,
  isTestOnly,
  judges,
  onlyTransforms,
  refuses,
  statesVerdict,
} from "./verdict.js";
import { CHECKS, RUNS } from "./vocabulary.js";
import { anyOf, has, words } from "./words.js";

/** No instruction is this long, and the cost of reading one grows faster than its length. */
const LONGEST_SENTENCE = 1500;

/** A word that sends the reader back for the operand. */
const POINTS_BACK =
  /\b(?:it|its|them|this|that|these|those|each|both|one|the (?:whole |raw |exact |same |full )?(?:value|string|text|json|yaml|object|block|input|message|result|response|answer|output|list|line))\b/i;

const TAKES_CHECKSUM = words(
  `(?:${anyOf(RUNS, CHECKS)}|with|via|through|by|and|then)(?<!validation|verification)[^,;]{0,50}$`,
);

const plain = (text: string): Wording => ({ text, prose: text });

/** The value that the wording around a mechanism is about: the nearest one whose origin is known. */
export function valueAround(
  { before, row, heading }: Surroundings,
  readsContent: boolean,
): Value | undefined {
  const values = [...row, ...before, plain(heading)].flatMap(
    (wording) => valueIn(wording, readsContent) ?? [],
  );
  return values.find(({ origin }) => origin !== "likely") ?? values[0];
}

function commandText(sentence: Sentence, mechanism: Mechanism): string {
  const { start, end } = commandSpan(sentence, mechanism);
  return sentence.text.slice(start, end);
}

const isVagueIn = (sentence: Sentence, mechanism: Mechanism): boolean =>
  mechanism.described === true || /^grep$/i.test(commandText(sentence, mechanism));

function valueOf(
  sentence: Sentence,
  mechanism: Mechanism,
  around: Surroundings,
): Value | undefined {
  const { start, end } = commandSpan(sentence, mechanism);
  const readsContent =
    mechanism.kind !== "pattern" || /^(?:grep|rg)$/i.test(sentence.text.slice(start, end));
  // An inferred mechanism spans its arguments too, and the operand is among them.
  const nameEnd = mechanism.inferred
    ? mechanism.start + mechanism.text.search(/[ (]|$/)
    : mechanism.end;
  const operand = operandOf(
    sentence.text.slice(start, end),
    { ...mechanism, start: mechanism.start - start, end: nameEnd - start },
    "",
  );
  const own = valueIn(sentence, readsContent);
  const copied = [sentence, ...around.before.slice(0, 1)].find(isCopied);
  if (copied) return valueIn(copied, readsContent);
  if (operand?.origin === "stored") return undefined;
  // Any command has placeholders, so an unknown one's must say where the value is from.
  const isBarePlaceholder =
    mechanism.inferred === true &&
    operand !== undefined &&
    valueIn(plain(operand.text), false)?.origin !== "context";
  if (operand?.origin === "context" && !isBarePlaceholder && own?.origin !== "stored")
    return { origin: "context", text: operand.text };
  if (own && own.origin !== "likely") return own;
  const near = valueAround(around, readsContent);
  if (own)
    return near?.origin === "stored"
      ? near
      : near?.origin === "context"
        ? { ...own, origin: "context" }
        : own;
  const namesAnother =
    /\b(?:validate|verify|check|parse|run|pipe|feed|hash|grep|confirm) (?:the|each|every|all|your) (\w+)/i.exec(
      sentence.prose,
    )?.[1];
  const isNamedNear = (noun: string): boolean =>
    [...around.before.map(({ text }) => text), around.heading].some((text) =>
      text.toLowerCase().includes(noun.toLowerCase()),
    );
  // With no word that points back, another list item or paragraph is about something else.
  const passage = {
    ...around,
    before: around.before.filter((one) => one.block === sentence.block || one === sentence.leadIn),
  };
  const found =
    POINTS_BACK.test(sentence.prose) || (namesAnother && isNamedNear(namesAnother))
      ? near
      : namesAnother
        ? undefined
        : valueAround(passage, readsContent);
  return found?.origin === "context" ? found : undefined;
}

function hasVerdict(
  sentence: Sentence,
  { before, after, row, heading }: Surroundings,
  isVague: boolean,
): boolean {
  return (
    statesVerdict(sentence) ||
    hangsOnResult(sentence.prose) ||
    isTestOnly(sentence.text) ||
    announcesCheck(heading) ||
    row.some(({ prose }) => judges(prose)) ||
    after
      .slice(0, 1)
      .some(
        ({ prose }) => refuses(prose) || (!isVague && (judges(prose) || hangsOnResult(prose))),
      ) ||
    [...before.slice(0, 1), sentence.leadIn].some(
      (one) => one && (announcesCheck(one.prose) || refuses(one.prose)),
    )
  );
}

/** "Grep for the name" searches files, and "byte for byte" is as often about copying. */
export function isRun({ text, prose }: Sentence, mechanism: Mechanism): boolean {
  if (/^(?:grep|rg|ripgrep)$/i.test(mechanism.text))
    return !/^(?: for\b|\/| (?:the )?(?:code|source|project))/.test(text.slice(mechanism.end));
  if (/^byte/i.test(mechanism.text)) return /\b(?:compar|check|verif|match|diff)/i.test(prose);
  const isNoun =
    mechanism.described === true &&
    mechanism.kind === "checksum" &&
    !/^(?:hash|re|comp|calc|take)/i.test(mechanism.text);
  return (
    !isNoun ||
    mechanism.start === 0 ||
    has(prose.slice(0, mechanism.start), TAKES_CHECKSUM) ||
    /^[^,;]{0,60}\b(?:must|equals?|match(?:es)?|differs)\b/.test(prose.slice(mechanism.end))
  );
}

export function recipeInSentence(document: Document, sentence: Sentence): Recipe | undefined {
  if (sentence.text.length > LONGEST_SENTENCE) return undefined;
  const listed = mechanismsIn(sentence);
  const inferred = instrumentsIn(sentence).filter(
    (one) => !listed.some((other) => overlaps(one, other)),
  );
  const mechanisms = [...listed.filter((one) => isRun(sentence, one)), ...inferred].slice(0, 8);
  if (mechanisms.length === 0) return undefined;
  const around = surroundingsOf(document, sentence.block, sentence);
  if (
    isCounterexample(around.heading) ||
    !hasVerdict(
      sentence,
      around,
      mechanisms.every((one) => isVagueIn(sentence, one)),
    )
  )
    return undefined;
  for (const mechanism of mechanisms.sort(
    (a, b) => Number(a.described ?? false) - Number(b.described ?? false),
  )) {
    if (mechanism.inferred && !isRunAsTest(sentence, around.after[0]?.prose ?? "", mechanism.end))
      continue;
    if (
      !isPrescribed(sentence, mechanism) ||
      isAboutSoftware(sentence.prose, mechanism.start) ||
      onlyTransforms(sentence, mechanism.start)
    )
      continue;
    const value = valueOf(sentence, mechanism, around);
    if (!value || value.origin === "stored" || (mechanism.inferred && value.origin !== "context"))
      continue;
    // A heading such as "Webhook replay" names a topic, which a source named below it outweighs.
    const near = [...around.before.slice(0, 1), ...around.row];
    const setting = near.some((one) => valueIn(one, false)?.origin === "context")
      ? near
      : [plain(around.heading), ...near];
    const isSourcedHere = valueIn(sentence, false)?.origin === "context";
    if (!isSourcedHere && setting.some((wording) => isAboutSoftware(wording.prose))) continue;
    if (
      value.origin === "likely" &&
      !(isVagueIn(sentence, mechanism) ? refuses(sentence.prose) : statesVerdict(sentence))
    )
      continue;
    return recipeAt(sentence, mechanism, value.text, `${value.text} ${sentence.prose}`);
  }
  return undefined;
}
