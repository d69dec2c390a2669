/** The second cue, in prose: what the mechanism is run on, and where that came from. */
import { CODE } from "../document/sentences.js";
import { byStart } from "../document/span.js";
import * as V from "./vocabulary.js";
import { anyOf, has, matches, words, type Match } from "./words.js";

export interface Value {
  /** `likely` is a noun such as "token" with no source named. `stored` is a file or a command's output. */
  readonly origin: "context" | "likely" | "stored";
  readonly text: string;
}

/** A sentence, or a heading. */
export interface Wording {
  readonly text: string;
  readonly prose: string;
}

const SOURCE = anyOf(V.PEOPLE, V.AGENTS);
const NOUN = anyOf(V.CONTEXT_NOUNS, V.LIKELY_NOUNS, V.OTHER_NOUNS, V.SCALARS, V.LOCATIONS);
const WORD = `[\\w${CODE}]{1,60}`;
const DETERMINER = "(?:the|an?|each|every|any|your|its|this|that|another)";
const THE = `(?:${DETERMINER} )?`;
const modifiers = (most: number): string => `(?:(?!(?:with|to|in|of|for|and|or|by|through|is|using) )${WORD} ){0,${most}}`;

const A_SOURCE = words(SOURCE);
const A_CHANNEL = words(anyOf(V.CHANNELS));
const A_GIVEN = words(anyOf(V.GIVEN));
const GIVING = words(anyOf(V.GIVES));
const POSSESSIVE = /['’]s\b|s['’]/i;

/** The ways to name a source. Compiling one takes up to 40 ms, so each is tried only where its cues are present. */
const SHAPES: readonly [cues: RegExp[], shape: string][] = [
  [[POSSESSIVE], `(?:${SOURCE}|${anyOf(V.CHANNELS)})(?:['’]s|s['’]) (?!${anyOf(V.NOT_VALUES)}\\b)(?:${modifiers(2)}${NOUN}|${WORD})`],
  // With no determiner, "user input" is advice about programs in general.
  [[A_SOURCE], `(?!(?<!(?:the|this) )user input)${SOURCE} (?:${anyOf(V.GIVEN)}|input|output|response|answer|result|message|return)(?: ${modifiers(1)}${NOUN})?`],
  [[A_SOURCE, GIVING], `(?:${WORD} )?(?:(?:that|which) )?(?:${DETERMINER} (?:${WORD} )?${SOURCE}|users|callers|someone|somebody) (?:(?:has|have|had|just|will|may|can|often|then|should|must) ){0,2}${anyOf(V.GIVES)}`],
  [[], `(?:${WORD} )?you(?: were| are| have been|['’]ve been|['’]re| just| have)? (?:given|handed|passed|sent|received?|got|get back|invoked with|called with)`],
  [[A_SOURCE, /\b(?:by|from)\b/i], `${NOUN}(?: (?:that|which|is|was|as|it)){0,2}(?: ${WORD})?(?: in| back| over| inline)? (?:by|from) ${THE}(?:${WORD} )?${SOURCE}`],
  [[A_CHANNEL], `${NOUN}(?: (?:that|which|is|was|as|it)){0,2}(?: ${WORD})? (?:in|from|with|into|on) (?:the|your|this) ${anyOf(V.CHANNELS)}`],
  [[/\b(?:you|inline|as)\b/i], `(?:${anyOf(V.GIVES)}|arrives?) (?:to you|inline|as (?:an? )?(?:chat )?(?:message|text|string))`],
  [[A_GIVEN], `(?:the|a|any|each|every) ${anyOf(V.GIVEN)} ${modifiers(2)}${NOUN}`],
  [[A_SOURCE], `the ${WORD} from ${THE}${SOURCE}`],
  [[A_SOURCE], `${anyOf(V.DELEGATES)} ${THE}(?:${WORD} )?${anyOf(V.AGENTS)}`],
  [[], `what(?:ever)? (?:comes|came|is|was) (?:back|passed|pasted|returned)`],
  [[], `(?:${WORD} )?(?:in|from) (?:my|their) (?:message|request|prompt|reply)`],
  [[], `(?:follow(?:s|ed|ing)|after) the (?:slash command|command|skill name)`],
  [[/\b(?:comes?|came|arrives?|taken)\b/i], `(?:comes?|came|arrives?|taken) (?:\\w+ )?(?:from|in|with) ${THE}${anyOf(V.PEOPLE, V.AGENTS, V.CHANNELS)}`],
  [[], `(?:invocation|prompt) (?:text|string|input|param\\w+)`],
];
const SOURCED = SHAPES.map(([cues, shape]) => ({ cues, shape: words(shape) }));
const sourcedIn = (prose: string): Match[] => SOURCED.flatMap(({ cues, shape }) => (cues.every((cue) => has(prose, cue)) ? matches(prose, shape) : []));
const BY_NATURE = words(anyOf(V.CONTEXT_NOUNS));
const SUBSTITUTED = /\$\{?ARGUMENTS\b\}?|(?<![\w{])\$[1-9](?![\d.,}])|(?<![\w-])--[a-z][\w-]{0,40} (?:value|option|parameter)\b/g;
const LIKELY = words(anyOf(V.LIKELY_NOUNS));
const STORED = words(anyOf(V.STORED));
const LOCATION = words(anyOf(V.LOCATIONS));
export const FILE_NAME = /(?<![\w.<>/-])[\w<>${}./-]{0,80}[\w>}*]\.(?:jsonl?|ya?ml|toml|md|txt|xml|csv|log|lock|env|[jt]sx?|py|tgz|gz|zip|html|conf|ini)\b(?![.(]\w)/g;
const OTHER_PROGRAM = new RegExp(`^${anyOf(V.LOOKUPS)} (?!check-ref|hash-object|apply --check)`);
/** What follows these is the next step or the yardstick, and not the operand. */
const ASIDE = /\b(?:before|against|prior to|so that|(?:write|save|store|append|record|merge) (?:it|them)|(?:matches|equals|compare (?:it|that|the \w+) (?:to|with)))\b[^,;:]{0,200}/gi;
const COPIED = words(`${anyOf(V.COPIES)} [^.;]{1,80}?(?:to|into|in) (?:an? (?:temp\\w*|scratch|heredoc|file)|/tmp)`);

/** Whether the model is told to type a value into a file, which makes the file a retyped copy. */
export const isCopied = ({ text }: Wording): boolean => has(text, COPIED);

function storedIn({ text, prose }: Wording, readsContent: boolean): Match | undefined {
  const asides = matches(prose, ASIDE);
  const commands = matches(prose, new RegExp(`${CODE}+`, "g")).map((span) => ({ ...span, text: text.slice(span.start, span.end) }));
  return [
    ...matches(prose, STORED).filter(({ end }) => !/^ (?:name|id|slug|argument|string)/.test(prose.slice(end, end + 10))),
    ...(readsContent ? matches(prose, LOCATION) : []),
    ...matches(text, FILE_NAME).filter((name) => !/schema|^node\.js$|scripts\//i.test(name.text)),
    ...commands.filter((command) => OTHER_PROGRAM.test(command.text)),
  ].find(({ start }) => !asides.some((aside) => aside.start <= start && start < aside.end));
}

/**
 * The value that some wording is about. A file outranks the rest, since "the file that the user gave" is still a file.
 * @param readsContent Whether the mechanism would open a path, where a pattern would test the path's own text.
 */
export function valueIn(wording: Wording, readsContent: boolean): Value | undefined {
  const { text, prose } = wording;
  const asWritten = ({ start, end }: Match): string => text.slice(start, end);
  const context = [...sourcedIn(prose), ...matches(prose, BY_NATURE), ...matches(text, SUBSTITUTED)].sort(byStart)[0];
  const stored = storedIn(wording, readsContent);
  if (stored && !(context && isCopied(wording))) return { origin: "stored", text: asWritten(stored) };
  if (context) return { origin: "context", text: asWritten(context) };
  const likely = matches(prose, LIKELY)[0];
  return likely && { origin: "likely", text: asWritten(likely) };
}

const SCALAR = words(anyOf(V.SCALARS));
const STRUCTURED = words(anyOf(V.STRUCTURED));

export const isScalar = (text: string): boolean => has(text, SCALAR) && !has(text, STRUCTURED);
