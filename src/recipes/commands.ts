/** What one shell command does with a value. */
import type { Command, CompoundList, PipelineNode } from "unbash";
import { checkerName, mechanismsInCode, type Mechanism } from "../prose/recipes/mechanisms.js";
import { anyOf, has, words } from "../prose/recipes/search.js";
import { COMPLAINTS } from "../prose/recipes/vocabulary.js";

export const PRINTERS = new Set(["echo", "printf"]);
/** What these print is still the value that they were fed, or a part of it. */
export const FILTERS = new Set("cat tr sed awk cut head tail xargs grep jq yq".split(" "));

const COMPLAINT = words(anyOf(COMPLAINTS));
const OPENS_FILE = /\b(?:open|readFileSync|read_text|Path)\((?!0|["']\/dev\/stdin)/;
const READS_STDIN = /stdin|readFileSync\(0/i;
const TESTS_ITS_ARGUMENT = /^(?:jq -n .*--argjson|expr|date|git check)/;
/** A longer inline script does some work of its own, which can fail for any reason. */
const LONGEST_CHECK = 300;
const SCRIPT_FAILS = /\bexit\((?!0)|\b(?:throw|raise|assert)\b/;

/** Whether a pattern tests a value's form. One that looks for a flag or a word chooses a mode. */
export function testsForm(pattern: string): boolean {
  const rest = pattern.replace(/\[\[:space:\]\]/g, "");
  return !/(?:\\?-){2}[a-z]/.test(rest) && /\[.+\]|\\[dw]|^\$\{?\w+\}?$/.test(rest);
}

/** The command with its arguments and here-documents, unquoted. */
export function textOf({ name, args, redirects }: Command): string {
  const given = args.map((arg) => (arg.type === "Word" ? arg.value : arg.text));
  const bodies = redirects.flatMap((one) => (one.type === "HereDoc" ? one.body.text : []));
  return [name?.value, ...given, ...bodies].join(" ");
}

/**
 * The mechanism by which a command tests a value.
 * @param isFed Whether the value is on stdin. As an argument, most tools take it for a file's name.
 */
export function mechanismOf(command: Command, isFed: boolean): Mechanism | undefined {
  const text = textOf(command);
  const [first, ...inner] = mechanismsInCode(text).filter(({ inline }) => !inline);
  if (first?.start !== 0) {
    const name = isFed ? checkerName(text) : undefined;
    return name
      ? { start: 0, end: name.length, text: name, kind: "parser", described: true }
      : undefined;
  }
  if (first.kind === "interpreter") {
    const parses = /json|yaml|toml/.test(first.text) ? isFed : inner.length > 0;
    const readsOther = OPENS_FILE.test(text) || (!isFed && READS_STDIN.test(text));
    return parses && !readsOther && text.length <= LONGEST_CHECK ? first : undefined;
  }
  if (!isFed) return TESTS_ITS_ARGUMENT.test(text) ? first : undefined;
  if (first.kind !== "pattern") return first;
  const pattern = command.args.some((arg) => arg.type === "Word" && testsForm(arg.value));
  return first.text.endsWith("grep") && pattern ? first : undefined;
}

/** Whether an inline script fails by a branch of its own. */
export const failsByItself = (command: Command): boolean => SCRIPT_FAILS.test(textOf(command));

/** Whether a branch turns a value away at once, and not after some other test. */
export function turnsAway(node: PipelineNode | CompoundList | undefined): boolean {
  if (node?.type === "BraceGroup" || node?.type === "Subshell") return turnsAway(node.body);
  if (node?.type === "CompoundList")
    return node.commands.some(({ command }) => command.type !== "AndOr" && turnsAway(command));
  if (node?.type !== "Command") return false;
  const text = textOf(node);
  if (!PRINTERS.has(node.name?.value ?? "")) return /^(?:(?:exit|return) [1-9]|die\b)/.test(text);
  return has(text.replace(/^\w+\W*/, ""), COMPLAINT);
}
