/** Where some wording says that a value is from. */
import { anyOf, has, matches, words, type Match } from "./search.js";
import { judges } from "./verdict.js";
import * as V from "./vocabulary.js";

const SOURCE = words(anyOf(V.SOURCES));
const STATED_SOURCE = words(anyOf(V.STATED_SOURCES));
const SOURCE_NAME = words(anyOf(V.SOURCE_NAMES));
const TERSE_SOURCE = words(anyOf(V.TERSE_SOURCES, V.SOURCE_NAMES));
/** A `$1` in here is awk's own field. */
const AWK_PROGRAM = /\b[gm]?awk\b[^']{0,40}'[^']*'/g;
/** What the host fills in. `$1.50` is a price. */
const SUBSTITUTED = /\$\{?ARGUMENTS\b\}?|(?<![\w{])\$[1-9](?![\d.,}])/g;
const STORED = words(anyOf(V.STORED, V.LOCATIONS));
const FILE_NAME = /[\w>}*]\.(?:jsonl?|ya?ml|toml|md|txt|xml|csv|log|env|[jt]s)\b(?![.(]\w)/;
const LOOKUP = new RegExp(`\\b${anyOf(V.LOOKUPS)} [^|]*\\|`);
/** What follows these is the next step, and not what is checked. */
const NEXT_STEP = /\b(?:before|then (?:write|save|store))\b[^,;:]*/gi;
const SCALAR = words(anyOf(V.SCALARS));
const STRUCTURED = words(anyOf(V.STRUCTURED));

/** Whether it speaks of a file or a command's output, which a tool reads with no retyping. */
export function isStored(text: string): boolean {
  const rest = text.replace(NEXT_STEP, "");
  return has(rest, STORED) || FILE_NAME.test(rest) || LOOKUP.test(rest);
}

/** The words that put a value in the model's context. */
export const sourcesIn = (text: string, wanted = SOURCE): Match[] => [
  ...matches(text, wanted),
  ...matches(
    text.replace(AWK_PROGRAM, (program) => " ".repeat(program.length)),
    SUBSTITUTED,
  ),
];

/** The first of them. "The file that the user gave" is still a file. */
export function sourceIn(text: string, wanted = SOURCE): string | undefined {
  const [source] = sourcesIn(text, wanted);
  return source && !isStored(text) ? source.text : undefined;
}

export const statedSourceIn = (text: string): string | undefined => sourceIn(text, STATED_SOURCE);

/** Whether a placeholder stands for a value from the context, by its own words or by the prose that leads to it. */
export function isFilledFromContext(placeholder: string, intro: readonly string[]): boolean {
  if (isStored(placeholder)) return false;
  if (has(placeholder, SOURCE_NAME) || statedSourceIn(placeholder)) return true;
  const name = placeholder.toLowerCase().match(/[a-z]{2,}/g) ?? [];
  const explains = (text: string): boolean =>
    name.some((word) => text.toLowerCase().split(/\W+/).includes(word));
  return intro.some((text) => explains(text) && statedSourceIn(text));
}

/** `callerReply`, `$CALLER_REPLY` and `<caller-reply>` are all "caller reply". */
const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/[a-z][a-z'’]*/g) ?? [];

/** Whether a variable or placeholder suggests a value from the context, when it is read as words and with its lead-in. */
export function suggestsContext(name: string, leadIn = ""): boolean {
  const parts = wordsOf(name);
  const phrase = parts.join(" ");
  if (isStored(phrase) || FILE_NAME.test(name)) return false;
  if (has(phrase, TERSE_SOURCE) || sourceIn(phrase)) return true;
  const said = wordsOf(leadIn);
  const isMentioned = parts.some((word) => word.length > 2 && said.includes(word));
  return isMentioned && sourceIn(leadIn) !== undefined;
}

export const isScalar = (text: string): boolean => has(text, SCALAR) && !has(text, STRUCTURED);

const INTAKE_HEADING = words(
  "^(?:[^:]{0,12}[:.] )?(?:(?:the|user|parse|parsing|read|validate|check) )*(?:arguments?|args|inputs?)(?: (?:parsing|validation|handling|triage|contract))?$",
);
const TAKES_IN = words("pars(?:e|es|ing)|receives?|takes?|expects?");

/** Whether a heading announces a value from the context, or a sentence takes one in or judges it. */
export function takesInValue(text: string, isHeading: boolean): boolean {
  if (text.includes("$ARGUMENTS") || (isHeading && has(text, INTAKE_HEADING))) return true;
  return sourceIn(text) !== undefined && (judges(text) || has(text, TAKES_IN));
}
