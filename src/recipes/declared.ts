/** The declared mode, where a prescribed mechanism is enough, whatever it is run on. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import type { Passage } from "../passages/sentences.js";
import {
  commandSpan,
  isRun,
  mechanismsIn,
  mechanismsInCode,
  type Mechanism,
} from "../prose/recipes/mechanisms.js";
import { has, type Words } from "../prose/recipes/search.js";
import { isCounterexample, isDisowned, isPrescribed } from "../prose/recipes/stance.js";
import { surroundingsOf } from "./surroundings.js";
import {
  complains,
  isTestOnly,
  judges,
  onlyTransforms,
  statesVerdict,
} from "../prose/recipes/verdict.js";
import { codeOf } from "./recipe.js";

export interface Tools {
  readonly added?: Words;
  readonly allowed?: Words;
}

const CUTS = /^(?:[jy]q -r|grep -\w*o|sed|awk|tr)\b/;
const EXITS = /\b(?:exit|return) [1-9]|\bexit\((?!0)|\b(?:throw|raise|die|assert)\b/i;
const LONGEST_LINE = 1000;
const MOST_PER_SENTENCE = 32;

interface Command {
  readonly text: string;
  readonly mechanisms: readonly Mechanism[];
  /** Where it starts in its block's code. */
  readonly start: number;
}

/** The lines that run a mechanism, less comments and what the host runs. */
function commandsIn(code: string, tools?: Words): Command[] {
  return Array.from(code.matchAll(/^.+$/gm)).flatMap((line) => {
    const text = line[0]
      .slice(0, LONGEST_LINE)
      .replace(/(?:^|\s)(?:#|\/\/)\s.*|!`[^`]*`|\b(?:command -v|which) \S+/g, "");
    const mechanisms = mechanismsInCode(text, tools);
    return mechanisms.length > 0 ? [{ text, mechanisms, start: line.index }] : [];
  });
}

/** Whether the command is a test, and the lines after it turn the value away. */
function rejectsOnResult(code: string, command: Command): boolean {
  const following = code
    .slice(command.start, command.start + 600)
    .split("\n", 4)
    .join("\n");
  const branches =
    /\b(?:if|try)\b|\|\||&&|\bcase\b/.test(command.text) ||
    /^[^\n]*\n\s*(?:if|except|\} catch)\b/.test(following);
  return branches && (EXITS.test(following) || complains(following));
}

const isAllowed = ({ text }: Mechanism, { allowed }: Tools): boolean =>
  allowed !== undefined && has(text, allowed);

export function declaredInSentence(
  document: Document,
  sentence: Passage,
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
  const code = codeOf(document, block).replace(/\\\n|(?<=\|)\n/g, " ");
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
        !isAllowed(one, tools) &&
        !isScriptCall(one) &&
        (decides || !CUTS.test(command.text.slice(one.start))),
    );
    if (found) return found;
  }
  return undefined;
}
