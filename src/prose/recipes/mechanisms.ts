/** Finds what a sentence or a line of code runs. */
import { CODE, CODE_RUN } from "../masked.js";
import type { Sentence } from "../sentence.js";
import { escapeRegExp } from "../../text/messages.js";
import { byStart, overlaps, type Span } from "../../text/span.js";
import { sequence } from "../../text/regex.js";
import {
  CHECKER_NAMES,
  CHECKERS,
  CHECKS,
  DESCRIBED_MECHANISMS,
  FEEDS,
  LOOKUPS,
  MECHANISMS,
  RUNS,
} from "./vocabulary.js";
import { anyOf, has, lowerCase, matches, words, type Match, type Words } from "./search.js";

type Kind = keyof typeof MECHANISMS;

export interface Mechanism extends Match {
  readonly kind: Kind;
  /** Put in words ("a real parser") and not named. */
  readonly described?: boolean;
  /** A checker of any name that is given the value on its command line. */
  readonly inline?: boolean;
}

const KINDS = Object.keys(MECHANISMS) as Kind[];
const NAMED = KINDS.map((kind) => ({ kind, pattern: words(anyOf(MECHANISMS[kind])) }));
const DESCRIBED = KINDS.map((kind) => ({
  kind,
  pattern: words(anyOf(DESCRIBED_MECHANISMS[kind])),
}));
/** `=~`, PowerShell's `-match`, `/a/.test(` and `case "$1" in`. */
const OPERATOR = sequence(
  [
    anyOf([
      /=~|(?<=\s)-[ci]?(?:not)?match\b/.source,
      /(?<=\/[a-z]{0,3})\.test(?=\()/.source,
      /\bcase(?= "?[$<][^\n]{1,40} in\b)/.source,
    ]),
  ],
  "g",
);
/** `<id>`, `{id}` or `{{id}}`. */
export const PLACEHOLDER = /<[^<>\n]{1,60}>|\{\{?[\w -]{1,40}\}\}?/;
const QUOTED_VALUE = String.raw`(?:["'](?:${PLACEHOLDER.source}|\$\{?\w+\}?)["']|\$ARGUMENTS)`;
const FLAGS = /(?: --?[\w-]{1,30}){0,3}/.source;
/** `check.sh --strict "<id>"` */
const INLINE_CHECKER = new RegExp(
  String.raw`(?<![a-z])${anyOf(CHECKERS)}(?![a-z])[\w.-]{0,30}"?${FLAGS}[ =]${QUOTED_VALUE}`,
  "gi",
);
const NAMES_A_FILE = /file|path|dir|\bout|\$\{?\d/i;
const OPERAND = "(?: [\\w'’]+){0,6}";
const FED = words(
  `(?:${anyOf(FEEDS)}${OPERAND} (?:to|into|through)|${anyOf(RUNS)}${OPERAND} through) ${CODE}+`,
);
const NO_MECHANISM = new RegExp(`^${anyOf(LOOKUPS)}\\b|^[/$<]|scripts/|\\.\\w{1,4}(?:\\s|$)`);

export const toolsPattern = (tools: readonly string[]): Words | undefined => {
  const names = tools
    .map((tool) => escapeRegExp(lowerCase(tool.trim())).replace(/\s+/g, "\\s+"))
    .filter(Boolean);
  return names.length > 0 ? words(anyOf(names)) : undefined;
};

function distinct(found: Mechanism[]): Mechanism[] {
  const kept: Mechanism[] = [];
  for (const one of found.sort(byStart)) {
    const last = kept.at(-1);
    if (!last || !overlaps(last, one)) kept.push(one);
    else if (last.described && !one.described) kept[kept.length - 1] = one;
  }
  return kept;
}

/** `--jq`, `ast-grep` and `bin/jq.md` are not the tool. */
const standsAlone = (text: string, { start, end }: Span): boolean =>
  !/(?:[-$]|\w_)$/.test(text.slice(Math.max(0, start - 2), start)) &&
  !/^(?:[/=]|_\w|\.(?:md|sh|py|js|txt)\b|-filter)/.test(text.slice(end, end + 8));

/** `parse_one` is reported as `sqlglot.parse_one`. */
function withReceiver(code: string, { start, end }: Span): Match {
  const from =
    start - (/(?:\w+\.)+$/.exec(code.slice(Math.max(0, start - 40), start))?.[0].length ?? 0);
  return { start: from, end, text: code.slice(from, end) };
}

export function mechanismsInCode(code: string, tools?: Words): Mechanism[] {
  const named = (tools ? [...NAMED, { kind: "parser" as const, pattern: tools }] : NAMED).flatMap(
    ({ kind, pattern }) =>
      matches(code, pattern)
        .filter((match) => standsAlone(code, match))
        .map((match) => ({ ...withReceiver(code, match), kind })),
  );
  const operators = matches(code, OPERATOR).map((match): Mechanism => ({
    ...match,
    kind: "pattern",
  }));
  const checkers = matches(code, INLINE_CHECKER)
    .filter(({ text }) => !has(text, NAMES_A_FILE))
    .flatMap(({ start, text }): Mechanism[] => {
      const from = start - /[\w./-]*$/.exec(code.slice(Math.max(0, start - 80), start))![0].length;
      const end = start + text.search(/[" =]/);
      const name = code.slice(from, end);
      // A flag such as `--verify`, or a shell function, is no program of its own.
      return /^-|^\w+_\w+$/.test(name)
        ? []
        : [{ start: from, end, text: name, kind: "interpreter", inline: true }];
    });
  return distinct([...named, ...operators, ...checkers]);
}

export function mechanismsIn({ text, prose }: Sentence, tools?: Words): Mechanism[] {
  // "Grep" in mid-sentence is the host's search tool, and "RG" or "WC" stands for other words.
  const named = mechanismsInCode(text, tools).filter(
    (one) => !(one.text === "Grep" && one.start > 0) && !/^(?:RG|WC)$/.test(one.text),
  );
  const described = DESCRIBED.flatMap(({ kind, pattern }) =>
    matches(text, pattern).map((match) => ({ ...match, kind, described: true })),
  );
  const fed = matches(prose, FED).flatMap(({ start, end, text: phrase }): Mechanism[] => {
    const span = { start: start + phrase.indexOf(CODE), end };
    const command = text.slice(span.start, end);
    return NO_MECHANISM.test(command) || named.some((one) => overlaps(one, span))
      ? []
      : [{ ...span, text: command, kind: "interpreter", described: true }];
  });
  return distinct([...named, ...described, ...fed]);
}

/** `acme-lint`, `semver valid` or `codes.verify()`, but not a flag, a path or a field such as `is_valid: true`. */
const CHECKER = new RegExp(
  `^(?:npx |uvx )?(?:[\\w.:]+[ -])?[\\w.:]*?${anyOf(CHECKER_NAMES)}[\\w.-]*(?=\\(| [-<"'a-z]|$)`,
  "i",
);

const CHECKS_BY_FLAG = /^[\w-]+(?= --(?:check|validate|verify|lint|parse)\b)/;
const TOOL = /^(?:npx |uvx |python3? -m )?(?:[a-z][a-z\d-]+(?= |$)|[\w.]+(?=\()|\w+\.[\w.]{5,}$)/;
/** "Validate it with", "must survive". "Check" and "verify" also look things up, so they need a tool that takes options. */
export const APPLIES_TOOL =
  /\b(?:(?:validate|lint|parse|(check|verify|confirm))\b[^`,;:\n]{1,80} (?:with|using|via|through)|(?:must|should|has to) (?:pass|survive))\s+/i;
const APPLIED = new RegExp(`${APPLIES_TOOL.source}$`, "i");

/** Whether a command's name, subcommand or first flag says that it checks, as in `msgfmt --check`. */
export const checkerName = (command: string): string | undefined =>
  NO_MECHANISM.test(command.split(" ", 1)[0]!)
    ? undefined
    : (CHECKER.exec(command) ?? CHECKS_BY_FLAG.exec(command))?.[0];

/** The program or function that some code starts with. */
export const toolName = (command: string): string | undefined =>
  NO_MECHANISM.test(command) ? undefined : TOOL.exec(command)?.[0];

/** Inline code that a checking verb applies, or whose own name says that it checks something. It may as well be a field or a skill. */
export function checkersIn({ text, prose }: Sentence): Mechanism[] {
  return matches(prose, CODE_RUN).flatMap(({ start, end }): Mechanism[] => {
    const command = text.slice(start, end);
    const verb = APPLIED.exec(prose.slice(0, start));
    const tool = verb && (!verb[1] || /[(.]| -/.test(command)) && toolName(command);
    if (tool) return [{ start, end: start + tool.length, text: tool, kind: "parser" }];
    const name = checkerName(command);
    const isCalled =
      /\(| -/.test(command) ||
      /\b(?:with|through|using|via|run|into|to|past|under|by) $/i.test(prose.slice(0, start));
    return name && isCalled && !NO_MECHANISM.test(command)
      ? [{ start, end: start + name.length, text: name, kind: "interpreter" }]
      : [];
  });
}

/** The inline code around a mechanism, or else the mechanism itself. */
export function commandSpan({ prose }: Sentence, { start, end }: Span): Span {
  while (prose[start] === CODE && prose[start - 1] === CODE) start--;
  while (prose[end - 1] === CODE && prose[end] === CODE) end++;
  return { start, end };
}

const TAKES_CHECKSUM = words(
  `(?:${anyOf(RUNS, CHECKS)}|with|via|through|by|and|then)(?<!validation|verification)[^,;]{0,50}$`,
);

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
