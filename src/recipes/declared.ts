/** The declared mode, where a prescribed mechanism is enough, whatever it is run on. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Sentence } from "../prose/sentences.js";
import { codeOf, commandsIn, isDisowned, rejectsOnResult } from "./code.js";
import { commandSpan, mechanismsIn, type Mechanism } from "./mechanisms.js";
import { isRun } from "./prose.js";
import { isCounterexample, isPrescribed } from "./stance.js";
import { surroundingsOf } from "./surroundings.js";
import { isTestOnly, judges, onlyTransforms, statesVerdict } from "./verdict.js";
import { has, type Words } from "./words.js";

export interface Tools {
  readonly added?: Words;
  readonly allowed?: Words;
}

const CUTS = /^(?:[jy]q -r|grep -\w*o|sed|awk|tr)\b/;
const MOST_PER_SENTENCE = 32;

const isAllowed = ({ text }: Mechanism, { allowed }: Tools): boolean =>
  allowed !== undefined && has(text, allowed);

export function declaredInSentence(
  document: Document,
  sentence: Sentence,
  tools: Tools,
): Mechanism | undefined {
  const all = mechanismsIn(sentence, tools.added).slice(0, MOST_PER_SENTENCE);
  if (all.length === 0 || isCounterexample(document.sectionAt(sentence.start)?.title ?? ""))
    return undefined;
  // In "a real parser (`jq`)" the description stands for the tool, and is allowed with it.
  const named = all.filter(({ described }) => !described);
  const prescribed = (one: Mechanism): boolean => {
    const { start, end } = commandSpan(sentence, one);
    const cuts =
      onlyTransforms(sentence, one.start) && !isTestOnly(sentence.text.slice(start, end));
    const isPassingWord =
      one.described === true && one.kind === "interpreter" && !statesVerdict(sentence);
    return (
      !isAllowed(one, tools) &&
      isRun(sentence, one) &&
      isPrescribed(sentence, one) &&
      !cuts &&
      !isPassingWord
    );
  };
  return (named.length > 0 ? named : all).find(prescribed);
}

export function declaredInCode(
  document: Document,
  block: Block,
  tools: Tools,
): Mechanism | undefined {
  const code = codeOf(document, block);
  const commands = commandsIn(code, tools.added);
  if (commands.length === 0) return undefined;
  const around = surroundingsOf(document, block, block);
  if (isDisowned(around)) return undefined;
  const isIntroducedAsCheck = around.before.slice(0, 1).some(({ prose }) => judges(prose));
  for (const command of commands) {
    const decides =
      isIntroducedAsCheck || isTestOnly(command.text) || rejectsOnResult(code, command);
    const isScriptCall = (one: Mechanism): boolean =>
      !one.inline && /(?:scripts|bin)\/\S*$/.test(command.text.slice(0, one.end));
    const found = command.mechanisms.find(
      (one) =>
        !one.inferred &&
        !isAllowed(one, tools) &&
        !isScriptCall(one) &&
        (decides || !CUTS.test(command.text.slice(one.start))),
    );
    if (found) return found;
  }
  return undefined;
}
