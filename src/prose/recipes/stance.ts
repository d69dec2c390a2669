/** Whether a mechanism is prescribed to the model, and not forbidden, recalled, quoted or left to a program. */
import type { Span } from "../../text/span.js";
import { CODE } from "../masked.js";
import { isNegated, negationsAt } from "../negation.js";
import type { Sentence, Surroundings } from "../sentence.js";
import { commandSpan, type Mechanism } from "./mechanisms.js";
import * as V from "./vocabulary.js";
import { anyOf, has, matches, words } from "./search.js";

const AVOIDED = words(`${anyOf(V.AVOIDS)}[^,;:—]{0,80}$`);
const NEW_ORDER = words(`(?<=, )(?:just |so |instead )?${anyOf(V.RUNS, V.FEEDS, V.CHECKS)}`);
const DISMISSED = words(anyOf(V.DISMISSALS, V.HISTORY));
const TOPIC_AFTER = new RegExp(`^ ${anyOf(V.TOPICS)}\\b`);
const TOPIC_BEFORE = new RegExp(
  `\\b(?:pastes?|reports?|sees?|shows?) an? ${anyOf(V.TOPICS)} from $`,
);
const AVAILABILITY = words(anyOf(V.AVAILABILITY));
const OTHER_TOOLS = `(?:(?:,|,? and|,? n?or) ${CODE}+)*`;
const ABSENT = new RegExp(
  `^${OTHER_TOOLS}(?: (?:is|are|be|isn['’]t|aren['’]t|may|might|can|cannot|not))* (?:installed|(?:un)?available|missing|absent|present|found(?=[,.])|exists?|optional|on (?:the |your )?(?:PATH|${CODE}))`,
);
const NEEDED = new RegExp(
  `\\b(?:requires?|needs?|install|depends on|lacks?|has no|requirements:) (?:${CODE}+(?:,|,? and|,? or) )*$`,
  "i",
);
const COUNTEREXAMPLE = words(anyOf(V.COUNTEREXAMPLES));
const SOFTWARE = words(anyOf(V.SOFTWARE));
const WRITES_CODE = "(?:write|create) (?:an? |the )?(?:\\w+ )?(?:code|script|function|test)s?";
const AUTHORING = words(`(?:^|(?<=[:,] |should |must |to ))${anyOf(V.AUTHORING, [WRITES_CODE])}`);
const PRECONDITION = new RegExp(`\\b${anyOf(V.PRECONDITIONS)}\\b`, "i");
const SCRIPT_PATH = /(?:scripts|bin)\/[\w./-]+|\b[\w-]+\.(?:sh|py|mjs|cjs)\b/.source;
const BUNDLED_SCRIPT = new RegExp(
  `${SCRIPT_PATH}|\\b(?:bundled|helper) (?:script|checker|validator)`,
  "g",
);
const INLINE_VALUE = /^\S+ (?:--?[\w-]+ )*["']<(?![^>]*(?:file|path|dir))[^<>]+>["']/i;
const CONDITIONAL = new RegExp(`\\b${anyOf(V.CONDITIONS)}\\b[^,;:]*$`, "i");

export const isCounterexample = (label: string): boolean =>
  /[❌✗✘🚫⛔]/u.test(label) || has(label, COUNTEREXAMPLE);

/** "Never trust it until jq accepts it" and "reject it if it does not pass jq" negate something else. */
function isForbidden(sentence: Sentence, at: number): boolean {
  const { prose } = sentence;
  if (has(prose.slice(Math.max(0, at - 100), at), AVOIDED)) return true;
  const commands = negationsAt(sentence, at).filter(
    ({ start }) => !CONDITIONAL.test(prose.slice(Math.max(0, start - 80), start)),
  );
  // With no "or" to make a list of it, "do not eyeball it, run jq" is two orders.
  if (
    commands.some(
      ({ start, end }) =>
        has(prose.slice(start, at), NEW_ORDER) &&
        !/\bn?or\b/.test(prose.slice(prose.lastIndexOf(",", at), end)),
    )
  )
    return false;
  return commands.length > 0 && !PRECONDITION.test(prose.slice(commands[0]!.start, at));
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

/** "If `jq` is missing, stop" and "Requires `jq`" run nothing, but "use `jq` if it is installed" does. */
function isOnlyNeeded({ text, prose }: Sentence, { start, end }: Span): boolean {
  if (/^(?:command -v|which) \S+$/.test(text.slice(start, end))) return true;
  const before = prose.slice(prose.lastIndexOf(";", start) + 1, start);
  const after = prose.slice(end).split(";", 1)[0]!;
  const clause = `${before} ${after}`;
  if (has(clause, AVAILABILITY) && !/\b(?:if|when|whichever|whatever)\b/i.test(clause)) return true;
  // "If `jq` is there, run it on the reply."
  if (/\b(?:use|run) it\b|\b(?:with|through|into) it\b/i.test(after)) return false;
  return ABSENT.test(after) || (NEEDED.test(before) && /^(?:[,.)]|$| (?:and|or|v?\d))/.test(after));
}

export function isPrescribed(sentence: Sentence, mechanism: Mechanism): boolean {
  const { text, prose, leadIn } = sentence;
  const command = commandSpan(sentence, mechanism);
  const runByHost = prose[command.start - 1] === "!";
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
    isOnlyNeeded(sentence, command) ||
    isCounterexample(label) ||
    (leadIn !== undefined && isCounterexample(leadIn.prose))
  );
}

/** Whether some wording is about a program: one that does the check itself, or one that the model is writing. */
export function isAboutSoftware(prose: string): boolean {
  // In "before calling the API", the program is only the next step.
  // In "the webhook body you were handed", it only says what kind of value the model holds.
  const rest = prose.replace(
    /\b(?:before|otherwise)\b[^,;]*|\b\w+ \w+ (?=(?:that )?you (?:were|received)\b)/gi,
    "",
  );
  return has(rest, SOFTWARE) || has(rest, AUTHORING);
}

/** Whether the prose above a block shows it as something not to do. */
export function isDisowned({ before: [intro], heading }: Surroundings): boolean {
  if (isCounterexample(heading)) return true;
  if (!intro?.prose.endsWith(":")) return false;
  const isProhibition =
    /^(?:do not|don['’]t|never|avoid)\b/i.test(intro.prose) &&
    !/\b(?:until|unless|without|before)\b/i.test(intro.prose);
  return (
    isCounterexample(intro.prose) || (isProhibition && isNegated(intro, intro.prose.length - 2))
  );
}
