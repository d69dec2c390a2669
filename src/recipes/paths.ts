/** The paths that a document's shell commands name, and what each command does with them. */
import { parse, type Command, type SyntaxNode, type Word } from "unbash";
import type { Document } from "../document/document.js";
import type { Block } from "../document/outline.js";
import { perKey } from "../text/per-key.js";
import type { Span } from "../text/span.js";

/**
 * `executes` is `./a.sh`, and `interprets` is `sh a.sh` or `source a.sh`. `changes` covers writing, removing and `chmod`.
 * `names` is any other argument, and code that may be no command at all.
 */
type Use = "executes" | "interprets" | "reads" | "changes" | "tests" | "names";

export interface CommandPath extends Span {
  /** Without quotes. A variable is spelt `${NAME}`, and a placeholder `{name}`. */
  readonly path: string;
  readonly use: Use;
  /** The command's name, which is empty in `[[ -f a ]]`. */
  readonly program: string;
  /** Whether a `cd` comes before it in the same code, so that a relative path starts elsewhere. */
  readonly isAfterCd: boolean;
}

export const isProgram = ({ use }: CommandPath): boolean =>
  use === "executes" || use === "interprets";

const SHELL = /^(?:(?:ba|z)?sh|shell|console|shell-?session|terminal)$/i;
const WRAPPER = /^(?:sudo|env|exec|nohup|command|timeout|\d+[smh]?|\w+=.*)$/;
const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|python[\d.]*|node|bun|deno|tsx|ruby|perl|uv|nu)$/;
const USES: readonly (readonly [RegExp, Use])[] = [
  [/^(?:cat|head|tail|less|more|wc)$/, "reads"],
  [/^(?:chmod|mkdir|touch|tee|rm)$/, "changes"],
  [/^(?:test|\[|ls|stat)$/, "tests"],
];
/** What stands before inline code that is to be run: an order, or the host's `!`. */
const ORDER = /(?:\b(?:run|execute|invoke|call):?\s+[*_]*|(?:^|\s)!)$/i;
const STARTS_AS_COMMAND = /^[ \t]*(?:\$ |\.\/|"?\$\{)/m;
const LONGEST_CODE = 20_000;

const blank = (text: string): string => " ".repeat(text.length);

/** Takes out fences, quote marks, prompts and a transcript's output, and keeps every offset. */
function shellOf(written: string, isInline: boolean): string {
  const code = written.replace(
    isInline ? /^`+|`+$|\n/g : /^[ \t>]*(?:```|~~~).*|^[ \t]*>[ >]*/gm,
    blank,
  );
  const typed = /^ *\$ /m.test(code) ? code.replace(/^(?! *\$ )(?<!\\\n).+|^ *\$ /gm, blank) : code;
  // A shell would take `<file name>` for two redirections.
  return typed.replace(/(?<!<)<([a-z][^<>\n]{0,60}?)(?<! )>/gi, (_, name: string) => {
    return `{${name.replace(/\W/g, "_")}}`;
  });
}

/** Every node, in the order of the text. */
function nodesIn(value: unknown, found: SyntaxNode[] = []): SyntaxNode[] {
  if (typeof value !== "object" || value === null) return found;
  const node = value as SyntaxNode;
  // Its positions are in a text of its own.
  if (node.type === "Script" && node.source !== undefined) return found;
  if (!Array.isArray(value)) found.push(node);
  for (const inner of childrenOf(node)) nodesIn(inner, found);
  return found;
}

/** The parser works some fields out on demand, so that they are not among a node's own values. */
function childrenOf(node: SyntaxNode): readonly unknown[] {
  if (node.type === "Word") return node.parts ?? [];
  if (node.type === "Command") return [node.prefix, node.name, node.suffix];
  if (node.type === "Assignment") return [node.value];
  if (node.type === "CommandExpansion" || node.type === "ProcessSubstitution") return [node.script];
  return node.type === "HereDoc" ? [] : Object.values(node);
}

function usesIn(command: Command): { program: string; uses: [Word, Use][] } {
  const words = [command.name, ...command.args].filter((word) => word?.type === "Word");
  const own = words.findIndex(({ value }) => !WRAPPER.test(value));
  const [name, ...args] = words.slice(Math.max(0, own));
  if (!name) return { program: "", uses: [] };
  const program = name.value;
  const script = INTERPRETER.test(program)
    ? args.find(({ value }) => value !== "run" && !/^-(?![cemp]$)/.test(value))
    : undefined;
  const use = USES.find(([pattern]) => pattern.test(program))?.[1] ?? "names";
  const uses = args.map((arg, index): [Word, Use] => {
    const isOutput = /^(?:-o|--out[\w-]*)$/.test(args[index - 1]?.value ?? "");
    const isCopy = /^(?:cp|mv|ln)$/.test(program) && index === args.length - 1;
    return [arg, arg === script ? "interprets" : isOutput || isCopy ? "changes" : use];
  });
  for (const redirect of command.redirects)
    if (redirect.type === "Redirect" && redirect.target)
      uses.push([redirect.target, redirect.operator === "<" ? "reads" : "changes"]);
  return { program, uses: [[name, program.includes("/") ? "executes" : "names"], ...uses] };
}

/** @param isCommand Whether the markdown says that the code is run. Otherwise only its arguments can. */
function pathsIn(code: string, offset: number, isCommand: boolean): CommandPath[] {
  const script = parse(code);
  // A script that starts with `#!` is a file, which is run somewhere else.
  if (script.errors?.length || /^\s*#!/.test(code)) return [];
  const paths: CommandPath[] = [];
  let isAfterCd = false;
  const add = ({ value, pos, end }: Word, use: Use, program: string): void => {
    const path = value.replace(/\$([A-Za-z_]\w*)/g, "$${$1}");
    if (/^(?!-).*[./]/.test(path))
      paths.push({ start: offset + pos, end: offset + end, path, use, program, isAfterCd });
  };
  for (const node of nodesIn(script)) {
    if (node.type === "TestUnary") add(node.operand, "tests", "");
    if (node.type !== "Command") continue;
    const { program, uses } = usesIn(node);
    const isRun =
      isCommand ||
      node.args.some(({ text }) => /^(?:--?\w|["{$])/.test(text)) ||
      (node.args.length > 0 && /^(?:\.\/|\$)/.test(program));
    for (const [word, use] of uses)
      add(word, use === "executes" && !isRun ? "names" : use, program);
    isAfterCd ||= program === "cd" || program === "pushd";
  }
  return paths;
}

/** Several rules ask about the same code. */
const pathsInBlock = perKey((document: Document, block: Block) => {
  const written = document.slice(block);
  const isCommand = Boolean(block.lang) || STARTS_AS_COMMAND.test(written);
  return pathsIn(shellOf(written, false), block.start, isCommand);
});

const pathsInSpan = perKey((document: Document, span: Span) => {
  const isOrdered = ORDER.test(document.text.slice(Math.max(0, span.start - 20), span.start));
  return pathsIn(shellOf(document.slice(span), true), span.start, isOrdered);
});

/**
 * In shell blocks, blocks with no language, and inline code.
 * @param mayMatter Asked of each piece of code as written. No other is parsed.
 */
export function commandPaths(
  document: Document,
  mayMatter: (code: string) => boolean,
): CommandPath[] {
  const matters = (span: Span): boolean =>
    span.end - span.start <= LONGEST_CODE &&
    mayMatter(document.slice(span)) &&
    !document.isHidden(span.start);
  return [
    ...document.codeBlocks
      .filter((block) => (!block.lang || SHELL.test(block.lang)) && matters(block))
      .flatMap((block) => pathsInBlock(document, block)),
    ...document.outline.codeSpans.filter(matters).flatMap((span) => pathsInSpan(document, span)),
  ];
}
