/** The paths that a document's shell commands name, and what each command does with them. */
import { parse, type Command, type SyntaxNode, type Word } from "unbash";
import type { Document } from "../document/document.js";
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
function* nodesIn(value: unknown): Generator<SyntaxNode> {
  if (typeof value !== "object" || value === null) return;
  const node = value as SyntaxNode;
  // Its positions are in a text of its own.
  if (node.type === "Script" && node.source !== undefined) return;
  if (!Array.isArray(value)) yield node;
  for (const inner of childrenOf(node)) yield* nodesIn(inner);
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

/**
 * In shell blocks, blocks with no language, and inline code.
 * @param mayMatter Asked of each piece of code as written. No other is parsed.
 */
export function commandPaths(
  document: Document,
  mayMatter: (code: string) => boolean,
): CommandPath[] {
  const read = (span: Span, isInline: boolean, isCommand: () => boolean): CommandPath[] => {
    const written = document.slice(span);
    if (written.length > LONGEST_CODE || !mayMatter(written) || document.isHidden(span.start))
      return [];
    return pathsIn(shellOf(written, isInline), span.start, isCommand());
  };
  const isOrdered = ({ start }: Span): boolean =>
    ORDER.test(document.text.slice(Math.max(0, start - 20), start));
  const startsAsCommand = (span: Span): boolean =>
    /^[ \t]*(?:\$ |\.\/|"?\$\{)/m.test(document.slice(span));
  return [
    ...document.codeBlocks
      .filter(({ lang }) => !lang || SHELL.test(lang))
      .flatMap((block) => read(block, false, () => Boolean(block.lang) || startsAsCommand(block))),
    ...document.outline.codeSpans.flatMap((span) => read(span, true, () => isOrdered(span))),
  ];
}
