/** Follows values from the model's context through a shell script, to a test that turns one away. */
import type * as Shell from "unbash";
import { PLACEHOLDER } from "../prose/recipes/mechanisms.js";
import type { Check } from "../prose/recipes/applied.js";
import { isTestOnly } from "../prose/recipes/verdict.js";
import {
  failsByItself,
  FILTERS,
  mechanismOf,
  PRINTERS,
  testsForm,
  textOf,
  turnsAway,
} from "./commands.js";

/** What the prose around a block says about it. */
export interface Setting {
  /** Whether it is introduced as a check, so that it needs no branch of its own. */
  isCheck(): boolean;
  /** Whether `$1` to `$9` are the skill's arguments. */
  readonly isFilledIn: boolean;
  isFromContext(placeholder: string): boolean;
  /** Whether a variable that nothing sets stands for a value from the context. */
  isGiven(variable: string): boolean;
}

/** A value from the context, as it was first written. Anything else is undefined. */
type Value = string | undefined;

interface Result {
  readonly output?: Value;
  /** The test that the exit status depends on. */
  readonly check?: Check;
}

type Node = Shell.PipelineNode | Shell.AndOr | Shell.CompoundList | Shell.ParsedScript;

const ARGUMENTS = "$ARGUMENTS";
const POSITIONS = [..."123456789"];
/** Bounds the work on functions that call themselves or each other. */
const MOST_CALLS = 50;

export class Tracer {
  /** Variables by name, and files that a value was typed into by `>` and their path. */
  readonly #values = new Map<string, Value>();
  readonly #functions = new Map<string, Node>();
  #setting?: Setting;
  #found?: Check;
  /** A parse or checksum that no branch depends on. */
  #implied?: Check;
  #calls = 0;
  /** How many branches deep the walk is. An assignment in one may never happen. */
  #branches = 0;

  /** The first check in `script` that turns a value away. Values and functions last to the next script. */
  read(script: Shell.ParsedScript, setting: Setting): Check | undefined {
    this.#setting = setting;
    this.#found = this.#implied = undefined;
    this.#calls = 0;
    this.#setPositions(POSITIONS.map((n) => (setting.isFilledIn ? `$${n}` : undefined)));
    const { check, output } = this.#run(script);
    // A last command that prints a part of the value is there to cut it down.
    if (check && !output && setting.isCheck()) this.#found ??= check;
    return this.#found ?? this.#implied;
  }

  isUsedIn(code: string): boolean {
    return [...this.#values].some(([name, value]) => value && code.includes(name.replace(">", "")));
  }

  forget(): void {
    this.#values.clear();
  }

  #setPositions(values: readonly Value[]): void {
    POSITIONS.forEach((n, index) => this.#values.set(n, values[index]));
  }

  #assign(name: string, value: Value): void {
    if (value || this.#branches === 0) this.#values.set(name, value);
  }

  #judge(check: Check | undefined, ...branches: Parameters<typeof turnsAway>[0][]): void {
    if (branches.some(turnsAway)) this.#found ??= check;
  }

  #branch(node: Node | undefined): Result {
    this.#branches++;
    const result = node ? this.#run(node) : {};
    this.#branches--;
    return result;
  }

  #run(node: Node, input?: Value): Result {
    switch (node.type) {
      case "Script":
      case "CompoundList":
        return node.commands.map(({ command }) => this.#run(command)).at(-1) ?? {};
      case "Pipeline":
        return node.commands.reduce<Result>((last, command) => {
          const { output, check } = this.#run(command, last.output);
          // A digest is compared by the command after it.
          return { output, check: last.check?.mechanism.kind === "checksum" ? last.check : check };
        }, {});
      case "AndOr": {
        let check: Check | undefined;
        node.commands.forEach((command, index) => {
          this.#judge(check, command);
          check = (index === 0 ? this.#run(command) : this.#branch(command)).check ?? check;
        });
        // In a condition, the chain stands for its test.
        return { check, output: check?.value };
      }
      case "If": {
        const { check } = this.#run(node.clause);
        // With `elif`, the tests choose between modes.
        this.#judge(check, node.then, node.elif.length === 0 ? node.else : undefined);
        this.#branch(node.then);
        for (const { clause, then } of node.elif) {
          this.#judge(this.#branch(clause).check, then);
          this.#branch(then);
        }
        this.#branch(node.else);
        return {};
      }
      case "Case":
        for (const { pattern, body } of node.items) {
          // `*[!0-9]*` tests the form of a value, where a list of words chooses a mode.
          if (pattern.some(({ text }) => /\[[!^]/.test(text)))
            this.#judge(this.#match("case", node.word), body);
          this.#branch(body);
        }
        return {};
      case "For":
        this.#assign(node.name.value, this.#first(node.wordlist ?? []));
        this.#branch(node.body);
        return {};
      case "While":
        this.#run(node.clause);
        this.#branch(node.body);
        return {};
      case "BraceGroup":
      case "Subshell":
        return this.#run(node.body);
      case "Redirected":
        return this.#run(node.command);
      case "Function":
        this.#functions.set(node.name.value, node.body);
        return {};
      case "TestCommand":
        return { check: this.#test(node.expression) };
      case "Command":
        return this.#command(node, input);
      default:
        return {};
    }
  }

  #match(operator: string, word: Shell.Word): Check | undefined {
    const value = this.#value(word);
    return value ? { mechanism: { text: operator, kind: "pattern" }, value } : undefined;
  }

  #test(test: Shell.TestExpression): Check | undefined {
    if (test.type === "TestNot") return this.#test(test.operand);
    if (test.type === "TestGroup") return this.#test(test.expression);
    if (test.type === "TestLogical")
      return test.operands.map((one) => this.#test(one)).find(Boolean);
    const isMatch = test.type === "TestBinary" && test.operator === "=~";
    return isMatch && testsForm(test.right.text) ? this.#match("=~", test.left) : undefined;
  }

  #command(command: Shell.Command, piped: Value): Result {
    for (const one of [...command.prefix, ...command.args]) {
      if (one.type === "Assignment")
        this.#assign(one.name, one.value.type === "Word" ? this.#value(one.value) : undefined);
    }
    const name = command.name?.value ?? "";
    const args = command.args.filter((arg) => arg.type === "Word");
    const body = this.#functions.get(name);
    if (body) return this.#call(body, args);

    const typedFile = args.map(({ value }) => this.#values.get(`>${value}`)).find(Boolean);
    const input =
      command.redirects.map((one) => this.#fedBy(one)).find(Boolean) ?? piped ?? typedFile;
    if (name === "read") for (const arg of args) this.#assign(arg.value, input);
    const given = this.#first(args);
    const output = PRINTERS.has(name) ? given : FILTERS.has(name) ? input : undefined;
    const file = command.redirects.find((one) => one.operator === ">" && !one.descriptor);
    const path = file?.type === "Redirect" ? file.target?.value : undefined;
    // A file of several lines is a document that only has the value in it.
    const isCopy = !textOf(command).trim().includes("\n");
    if (path && path !== "/dev/null") this.#assign(`>${path}`, isCopy ? output : undefined);

    const value = input ?? given;
    const mechanism = value && mechanismOf(command, input !== undefined);
    if (!value || !mechanism) return { output };
    const check = { mechanism, value, isImplied: mechanism.described };
    if (mechanism.kind === "interpreter" && failsByItself(command)) this.#found ??= check;
    const isQuiet =
      path !== undefined || args.some((arg) => /^(?:empty|-\w*q\w*)$/.test(arg.value));
    if (
      mechanism.kind !== "pattern" &&
      (isQuiet ||
        isTestOnly(textOf(command)) ||
        (/json|parser/.test(mechanism.kind + mechanism.text) && !output))
    )
      this.#implied ??= { ...check, isImplied: true };
    return { check, output: isQuiet ? undefined : output };
  }

  #call(body: Node, args: readonly Shell.Word[]): Result {
    if (this.#calls++ >= MOST_CALLS) return {};
    const outer = POSITIONS.map((n) => this.#values.get(n));
    this.#setPositions(args.map((arg) => this.#value(arg)));
    const result = this.#run(body);
    this.#setPositions(outer);
    return result;
  }

  #fedBy(redirect: Shell.Redirection): Value {
    if (redirect.type === "HereString") return redirect.target && this.#value(redirect.target);
    if (redirect.type === "HereDoc")
      return this.#first(redirect.body.parts ?? []) ?? this.#typedIn(redirect.body.text);
    return redirect.operator === "<" ? this.#values.get(`>${redirect.target?.value}`) : undefined;
  }

  /** The host fills in `$ARGUMENTS`, and the model a placeholder, even where the shell expands nothing. */
  #typedIn(text: string): Value {
    if (text.includes(ARGUMENTS)) return ARGUMENTS;
    const placeholder = PLACEHOLDER.exec(text)?.[0];
    return placeholder && this.#setting?.isFromContext(placeholder) ? placeholder : undefined;
  }

  #variable(name: string): Value {
    if (name === "ARGUMENTS") return ARGUMENTS;
    return this.#values.get(name) ?? (this.#setting?.isGiven(name) ? `$${name}` : undefined);
  }

  #first(parts: readonly (Shell.Word | Shell.WordPart)[]): Value {
    return parts.map((part) => this.#value(part)).find(Boolean);
  }

  #value(part: Shell.Word | Shell.WordPart): Value {
    switch (part.type) {
      case "Word":
      case "DoubleQuoted":
        return part.parts ? this.#first(part.parts) : this.#typedIn(part.text);
      case "Literal":
      case "SingleQuoted":
        return this.#typedIn(part.value);
      case "SimpleExpansion":
        return this.#variable(part.text.slice(1));
      case "ParameterExpansion": {
        const fallback = part.operation?.type === "Default" ? [part.operation.operand] : [];
        return this.#variable(part.parameter) ?? this.#first(fallback);
      }
      case "CommandExpansion":
        return part.script && !part.script.errors?.length
          ? this.#run(part.script).output
          : undefined;
      default:
        return undefined;
    }
  }
}
