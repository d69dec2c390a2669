/** The small tree that every language's tests are lowered to. What it cannot say is `unknown`. */

export type Primitive = string | number | boolean | null | undefined;

/** `a in b`: the text, list or record `b` holds `a`. `a matches b`: the regex `b` is found in `a`. `==` compares deeply. */
export type Operator =
  | "+"
  | "-"
  | "*"
  | "/"
  | "%"
  | "=="
  | "!="
  | "<"
  | "<="
  | ">"
  | ">="
  | "in"
  | "matches"
  | "and"
  | "or"
  | "??";

/** An item of a list or an argument of a call, which may stand for several. */
export type Item = Expression | { readonly kind: "spread"; readonly value: Expression };

/** With no key, the value's own fields are spread. */
export interface Field {
  readonly key?: Expression;
  readonly value: Expression;
}

export interface Slot {
  readonly target: Target;
  readonly fallback?: Expression;
}

/** What a value is bound to. */
export type Target =
  | { readonly kind: "name"; readonly name: string }
  | { readonly kind: "member"; readonly object: Expression; readonly key: Expression }
  | { readonly kind: "list"; readonly items: readonly Slot[]; readonly rest?: Target }
  | { readonly kind: "record"; readonly fields: readonly (Slot & { readonly key: string })[] };

export interface FunctionExpression {
  readonly kind: "function";
  /** Set when it is in the source. */
  readonly line?: number;
  /** A named argument goes to the parameter of that name. */
  readonly parameters: readonly Slot[];
  readonly rest?: Target;
  readonly body: readonly Statement[];
}

export interface Call {
  readonly kind: "call";
  readonly line: number;
  readonly callee: Expression;
  readonly args: readonly Item[];
  readonly named?: Readonly<Record<string, Expression>>;
}

/** A group's function runs at once. A test's runs when the whole file is read, after the setups of its groups. */
export interface Test {
  readonly kind: "test" | "group";
  readonly title: Expression;
  /** A function. */
  readonly run: Expression;
  /** A list. It runs once for each item, and an item that is a list is spread over the parameters. */
  readonly cases?: Expression;
  /** Why it does not, or may not, run. None of its assertions is imported. */
  readonly skipped?: string;
}

export type Expression =
  | { readonly kind: "literal"; readonly value: Primitive }
  /** In JavaScript's syntax. */
  | { readonly kind: "regex"; readonly source: string; readonly flags: string }
  | { readonly kind: "template"; readonly parts: readonly Expression[] }
  | { readonly kind: "list"; readonly items: readonly Item[] }
  | { readonly kind: "record"; readonly fields: readonly Field[] }
  | { readonly kind: "name"; readonly name: string }
  /** `a.b` and `a[b]`. A record's own field comes first, and the rest is the language's. */
  | { readonly kind: "member"; readonly object: Expression; readonly key: Expression }
  | {
      readonly kind: "slice";
      readonly object: Expression;
      readonly from?: Expression;
      readonly to?: Expression;
    }
  | Call
  | FunctionExpression
  | { readonly kind: "not"; readonly value: Expression }
  | {
      readonly kind: "binary";
      readonly operator: Operator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: "choice";
      readonly test: Expression;
      readonly then: Expression;
      readonly otherwise: Expression;
    }
  /** `declares` makes a name in the innermost scope. Without it, the nearest of that name is changed. */
  | {
      readonly kind: "bind";
      readonly target: Target;
      readonly value: Expression;
      readonly declares: boolean;
    }
  /** Whatever `Language.module` gives. An import is a `bind` of this. */
  | { readonly kind: "module"; readonly name: string }
  | Test
  /** A function that runs before each test of its group. */
  | { readonly kind: "setup"; readonly run: Expression }
  | { readonly kind: "assert"; readonly line: number; readonly test: Expression }
  /** `what` is a noun phrase, such as "a class". The parts are treated as the arguments of an unknown call. */
  | { readonly kind: "unknown"; readonly what: string; readonly parts: readonly Expression[] };

export interface If {
  readonly kind: "if";
  readonly line: number;
  readonly test: Expression;
  readonly then: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

/** Any other loop is one of these over `unknown`. */
export interface ForEach {
  readonly kind: "each";
  readonly target: Target;
  readonly list: Expression;
  readonly body: readonly Statement[];
}

export type Statement =
  | Expression
  | If
  | ForEach
  | { readonly kind: "block"; readonly body: readonly Statement[] }
  /** A `try` that catches. The assertions of its body are not imported, since their failure may be swallowed. */
  | {
      readonly kind: "try";
      readonly body: readonly Statement[];
      readonly handler: readonly Statement[];
    }
  | { readonly kind: "return"; readonly value: Expression }
  /** `if (test) throw` counts as an assertion when the test is about a file's text. */
  | { readonly kind: "throw" | "break" | "continue" };

export interface Program {
  /** The names that it binds at the top are what a module offers. */
  readonly body: readonly Statement[];
  /** The line of every assertion, so that one which no test reaches is still reported. */
  readonly assertionLines: readonly number[];
}

export class ParseProblem extends Error {
  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}
