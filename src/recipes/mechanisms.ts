/** The first cue: what is run. */
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { CODE, type Sentence } from "../prose/sentences.js";
import { escapeRegExp } from "../text/messages.js";
import { byStart, overlaps, spanAt, type Span } from "../text/span.js";
import { possibleInstruments } from "./instruments.js";
import { CHECKERS, DESCRIBED_MECHANISMS, FEEDS, LOOKUPS, MECHANISMS, RUNS } from "./vocabulary.js";
import {
  anyOf,
  anyOfMany,
  has,
  lowerCase,
  matches,
  words,
  type Match,
  type Words,
} from "./words.js";

type Kind = keyof typeof MECHANISMS;

export interface Mechanism extends Match {
  readonly kind: Kind;
  /** Put in words ("a real parser") and not named. */
  readonly described?: boolean;
  /** A checker of any name that is given the value on its command line. */
  readonly inline?: boolean;
  /** Inline code of any name, known to be run only from the grammar around it. */
  readonly inferred?: boolean;
}

const KINDS = Object.keys(MECHANISMS) as Kind[];
const NAMED = KINDS.map((kind) => ({ kind, pattern: words(anyOf(MECHANISMS[kind])) }));
const DESCRIBED = KINDS.map((kind) => ({
  kind,
  pattern: words(anyOf(DESCRIBED_MECHANISMS[kind])),
}));
const OPERATOR =
  /=~|(?<=\s)-[ci]?(?:not)?match\b|(?<=\/[a-z]{0,3})\.test(?=\()|\bcase(?= "?[$<][^\n]{1,40} in\b)/g;
const QUOTED_VALUE = String.raw`(?:["'](?:<[^<>\n]{1,60}>|\{\{?[\w -]{1,40}\}\}?|\$\{?\w+\}?)["']|\$ARGUMENTS)`;
const INLINE_CHECKER = new RegExp(
  String.raw`(?<![a-z])${anyOf(CHECKERS)}(?![a-z])[\w.-]{0,30}"?(?: --?[\w-]{1,30}){0,3}[ =]${QUOTED_VALUE}`,
  "gi",
);
const NAMES_A_FILE = /file|path|dir|\bout|\$\{?\d/i;
const OPERAND = "(?: [\\w'’]+){0,6}";
const FED = words(
  `(?:${anyOf(FEEDS)}${OPERAND} (?:to|into|through)|${anyOf(RUNS)}${OPERAND} through) ${CODE}+`,
);
const NO_MECHANISM = new RegExp(`^${anyOf(LOOKUPS)}\\b|^[/$<]|scripts/|\\.\\w{1,4}(?:\\s|$)`);

/** A gap may hold a line break and markup, so that layout cannot hide a mechanism. */
const GAP = "[\\s*_`>-]{1,40}?";
const ANY = words(
  anyOfMany([...Object.values(MECHANISMS), ...Object.values(DESCRIBED_MECHANISMS), FEEDS].flat()),
  GAP,
);
const ANY_SYMBOL = new RegExp(
  `=~|through[\\s*_>]{1,40}\`|-[ci]?(?:not)?match\\b|\\.test\\(|case\\s+"?[$<]|${anyOf(CHECKERS)}\\S{0,30}(?:\\s+--?\\S{1,30}){0,3}(?:=|\\s+)["'$]`,
  "g",
);

export const toolsPattern = (tools: readonly string[]): Words | undefined => {
  const names = tools
    .map((tool) => escapeRegExp(lowerCase(tool.trim())).replace(/\s+/g, "\\s+"))
    .filter(Boolean);
  return names.length > 0 ? words(anyOf(names)) : undefined;
};

/** The text in one byte a character, which V8 searches faster. The vocabulary is ASCII, and offsets are kept. */
const narrowed = (text: string): string =>
  Buffer.from(
    text.replace(/[^\0-\x7f]/g, (character) =>
      character === "’" ? "'" : /\s/.test(character) ? " " : "~",
    ),
    "latin1",
  ).toString("latin1");

/** The places that may name a mechanism, by block, found without splitting any. */
export function candidates(document: Document): Map<Block, Span[]> {
  const text = narrowed(document.text).toLowerCase();
  const hits = [
    ...matches(text, ANY()),
    ...matches(text, ANY_SYMBOL),
    ...possibleInstruments(document, text),
  ].sort(byStart);
  const byBlock = new Map<Block, Span[]>();
  for (const hit of hits) {
    const block = spanAt(document.outline.blocks, hit.start);
    if (block && !byBlock.get(block)?.push(hit)) byBlock.set(block, [hit]);
  }
  return byBlock;
}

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
  // Capitalised, these are the host's search tool.
  const named = mechanismsInCode(text, tools).filter(
    (one) => !(one.text === "Grep" && one.start > 0),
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

/** The inline code around a mechanism, or else the mechanism itself. */
export function commandSpan({ prose }: Sentence, { start, end }: Span): Span {
  while (prose[start] === CODE && prose[start - 1] === CODE) start--;
  while (prose[end - 1] === CODE && prose[end] === CODE) end++;
  return { start, end };
}
