/** The second cue, in prose: what the mechanism is run on, and where that came from. */
import { CODE_RUN } from "../prose/sentences.js";
import { byStart } from "../text/span.js";
import { sourcedIn } from "./origins.js";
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

const BY_NATURE = words(anyOf(V.CONTEXT_NOUNS));
const SUBSTITUTED =
  /\$\{?ARGUMENTS\b\}?|(?<![\w{])\$[1-9](?![\d.,}])|(?<![\w-])--[a-z][\w-]{0,40} (?:value|option|parameter)\b/g;
const LIKELY = words(anyOf(V.LIKELY_NOUNS));
const STORED = words(anyOf(V.STORED));
const LOCATION = words(anyOf(V.LOCATIONS));
export const FILE_NAME =
  /(?<![\w.<>/-])[\w<>${}./-]{0,80}[\w>}*]\.(?:jsonl?|ya?ml|toml|md|txt|xml|csv|log|lock|env|[jt]sx?|py|tgz|gz|zip|html|conf|ini)\b(?![.(]\w)/g;
const OTHER_PROGRAM = new RegExp(`^${anyOf(V.LOOKUPS)} (?!check-ref|hash-object|apply --check)`);
/** What follows these is the next step, the yardstick or a contrast, and not the operand. */
const ASIDE =
  /\b(?:not (?:on|in|from|as)|rather than|before|against|prior to|so that|(?:write|save|store|append|record|merge) (?:it|them)|(?:matches|equals|compare (?:it|that|the \w+) (?:to|with)))\b[^,;:]{0,200}/gi;
const COPIED = words(
  `${anyOf(V.COPIES)} [^.;]{1,80}?(?:to|into|in) (?:an? (?:temp\\w*|scratch|heredoc|file)|/tmp)`,
);

/** Whether the model is told to type a value into a file, which makes the file a retyped copy. */
export const isCopied = ({ text }: Wording): boolean => has(text, COPIED);

function storedIn({ text, prose }: Wording, readsContent: boolean): Match | undefined {
  const asides = matches(prose, ASIDE);
  const commands = matches(prose, CODE_RUN).map((span) => ({
    ...span,
    text: text.slice(span.start, span.end),
  }));
  return [
    ...matches(prose, STORED).filter(
      ({ end }) => !/^ (?:name|id|slug|argument|string)/.test(prose.slice(end, end + 10)),
    ),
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
  const context = [
    ...sourcedIn(prose),
    ...matches(prose, BY_NATURE),
    ...matches(text, SUBSTITUTED),
  ].sort(byStart)[0];
  const stored = storedIn(wording, readsContent);
  if (stored && !(context && isCopied(wording)))
    return { origin: "stored", text: asWritten(stored) };
  if (context) return { origin: "context", text: asWritten(context) };
  const likely = matches(prose, LIKELY)[0];
  return likely && { origin: "likely", text: asWritten(likely) };
}

const SCALAR = words(anyOf(V.SCALARS));
const STRUCTURED = words(anyOf(V.STRUCTURED));

export const isScalar = (text: string): boolean => has(text, SCALAR) && !has(text, STRUCTURED);
