/** Whether a mechanism is prescribed to the model, and not forbidden, recalled, quoted or left to a program. */
import { isNegated, negatedSpans, negationsIn } from "../prose/negation.js";
import type { Sentence } from "../prose/sentences.js";
import { commandSpan, type Mechanism } from "./mechanisms.js";
import * as V from "./vocabulary.js";
import { anyOf, has, matches, words } from "./words.js";

const AVOIDED = words(`${anyOf(V.AVOIDS)}[^,;:—]{0,80}$`);
const NEW_ORDER = words(`(?<=, )(?:just |so |instead )?${anyOf(V.RUNS, V.FEEDS, V.CHECKS)}`);
const DISMISSED = words(anyOf(V.DISMISSALS, V.HISTORY));
const TOPIC_AFTER = new RegExp(`^ ${anyOf(V.TOPICS)}\\b`);
const TOPIC_BEFORE = new RegExp(
  `\\b(?:pastes?|reports?|sees?|shows?) an? ${anyOf(V.TOPICS)} from $`,
);
const AVAILABILITY = words(anyOf(V.AVAILABILITY));
const COUNTEREXAMPLE = words(anyOf(V.COUNTEREXAMPLES));
const SOFTWARE = words(anyOf(V.SOFTWARE));
const AUTHORING = new RegExp(
  `(?:^|[:,] |\\b(?:should|must|to) )(?:${anyOf(V.AUTHORING)}|(?:write|create) (?:an? |the )?(?:\\w+ )?(?:code|script|function|test|validator|parser)s?)\\b`,
  "i",
);
const THIRD_PERSON =
  /(?<!\b(?:skill|step|you|orchestrator|agent|model|the|these|all|two|three))\s(?:validates|verifies|checks|runs|uses|pipes|computes|calls|hashes|compares|parses|decodes|tests|feeds|lints)(?= (?:the|each|every|an?|all|any|it|them|its|that|incoming|\uE000)|(?<!parses|decodes|tests|feeds|lints))\b/i;
const OWN_WORK =
  /(?<!before )\byou (?:define|write|build|create|generate|implement)\b|\byour (?:\w+ )?(?:response|reply|output|answer|report|result)\b|\bwill be (?:validated|parsed|checked|verified)\b/i;
const BUNDLED_SCRIPT =
  /(?:scripts|bin)\/[\w./-]+|\b[\w-]+\.(?:sh|py|mjs|cjs)\b|\b(?:bundled|helper) (?:script|checker|validator)/g;
const INLINE_VALUE = /^\S+ (?:--?[\w-]+ )*["']<(?![^>]*(?:file|path|dir))[^<>]+>["']/i;
const CONDITIONAL =
  /\b(?:if|when|whenever|unless|that|which|whose|anything|whatever|any)\b[^,;:]*$/i;

export const isCounterexample = (label: string): boolean =>
  /[❌✗✘🚫⛔]/u.test(label) || has(label, COUNTEREXAMPLE);

/** "Never trust it until jq accepts it" and "reject it if it does not pass jq" negate something else. */
function isForbidden(sentence: Sentence, at: number): boolean {
  const { prose } = sentence;
  if (has(prose.slice(Math.max(0, at - 100), at), AVOIDED)) return true;
  if (!isNegated(sentence, at)) return false;
  const reaching = negatedSpans(sentence).filter(({ start, end }) => start <= at && at < end);
  const negations = negationsIn(prose);
  const commands = reaching.filter(({ start }) => {
    const word = negations.find(({ end }) => end === start);
    return !word || !CONDITIONAL.test(prose.slice(Math.max(0, word.start - 80), word.start));
  });
  // With no "or" to make a list of it, "do not eyeball it, run jq" is two orders.
  if (
    commands.some(
      ({ start, end }) =>
        has(prose.slice(start, at), NEW_ORDER) &&
        !/\bn?or\b/.test(prose.slice(prose.lastIndexOf(",", at), end)),
    )
  )
    return false;
  return (
    commands.length > 0 &&
    !/\b(?:until|unless|without|before|except|(?:has|have|did|does) ?n[o'’]t)\b/i.test(
      prose.slice(commands[0]!.start, at),
    )
  );
}

function isQuoted(prose: string, at: number): boolean {
  const before = prose.slice(0, at);
  return (
    (before.split('"').length % 2 === 0 && prose.includes('"', at)) ||
    before.lastIndexOf("“") > before.lastIndexOf("”")
  );
}

/** "The user may pass a jq filter" and "a traceback from json.loads" run nothing. */
function isTopic(text: string, { start, end }: Mechanism): boolean {
  const before = text.slice(Math.max(0, start - 40), start);
  return (
    TOPIC_BEFORE.test(before) ||
    (TOPIC_AFTER.test(text.slice(end, end + 20)) &&
      !/\b(?:with|using|through|via|run|on|if) (?:an? |the |this |any )?$/i.test(before)) ||
    text.startsWith(" --version", end)
  );
}

export function isPrescribed(sentence: Sentence, mechanism: Mechanism): boolean {
  const { text, prose, leadIn } = sentence;
  const command = commandSpan(sentence, mechanism);
  const runByHost = prose[command.start - 1] === "!";
  const clause = prose.slice(prose.lastIndexOf(";", command.start) + 1).split(";", 1)[0]!;
  const label = /^[^:]{0,30}:/.exec(prose)?.[0] ?? prose.slice(0, 2);
  const doneByScript =
    !mechanism.inline &&
    !INLINE_VALUE.test(text.slice(command.start, command.end)) &&
    matches(text, BUNDLED_SCRIPT).some(({ start }) =>
      start < mechanism.end
        ? start < command.start || start >= mechanism.start
        : /\bby\b/.test(prose.slice(mechanism.end, start)),
    );
  return !(
    runByHost ||
    doneByScript ||
    isTopic(text, mechanism) ||
    isForbidden(sentence, command.start) ||
    isQuoted(prose, command.start) ||
    has(prose, DISMISSED) ||
    (has(clause, AVAILABILITY) && !/\b(?:if|when|whichever|whatever)\b/i.test(clause)) ||
    isCounterexample(label) ||
    (leadIn !== undefined && isCounterexample(leadIn.prose))
  );
}

/** Whether some wording is about a program: one that does the check itself, or one that the model is writing. */
export function isAboutSoftware(prose: string, mechanismStart = prose.length): boolean {
  const before = prose.slice(0, mechanismStart);
  const acts = matches(prose, SOFTWARE).some(({ start, end }) => {
    const lead = prose.slice(Math.max(0, start - 40), start);
    const isModifier = /^ (?:name|id|key|token|argument|slug)/.test(prose.slice(end, end + 10));
    const isNextStep = /\b(?:before|then|otherwise)\b[^,;]*$/i.test(lead);
    const isThrowaway = /\b(?:tiny|small|short|quick|scratch|throwaway|one-off) (?:\w+ )?$/i.test(
      lead,
    );
    return (
      !isModifier &&
      !isThrowaway &&
      !isNextStep &&
      (start < mechanismStart ||
        /\b(?:in|inside|by|within) (?:the|your|an?|each|every) (?:\w+ )?$/i.test(lead))
    );
  });
  return acts || AUTHORING.test(before) || THIRD_PERSON.test(before) || OWN_WORK.test(prose);
}
