/** What a front end supplies, and what the evaluator lends it. The operations on text are in evaluate/. */
import type { Files } from "../files/files.js";
import type { Reliance } from "./assertion.js";
import type { Operator, Program } from "./program.js";
import type { Fields, List, Named, Unknown, Value } from "./values.js";

export interface Context {
  /** The file whose code is running. */
  readonly file: string;
  /** The project's folder, against which a relative path is resolved. */
  readonly root: string;
  /** For asking what is there. Text comes from `read`. */
  readonly files: Files;
  /** The `Text` of a path, or `Unknown`. It takes a string or a native with a `path`. */
  read(path: Value): Value;
  /** The top-level names of a helper module of the project, in the same language. */
  load(path: string): Fields | Unknown;
  call(callee: Value, args: readonly Value[], named?: Named): Value;
  /** A call that cannot be followed. It may change the lists and records that it is given, and call the functions. */
  opaque(what: string, values: readonly Value[]): Unknown;
  /** Runs `edit` when it is sure to happen. Otherwise the target becomes unknown. */
  change(target: List | Fields, edit: () => void): void;
  /** As `change`, for adding to a list. It also follows `if (claim) missing.push(word)`. */
  append(target: List, items: readonly Value[]): void;
  /** A boolean, a `Fact` or `Unknown`. */
  truth(value: Value): Value;
}

export interface Language {
  /** Whether a block, a branch and each turn of a loop have a scope of their own. */
  readonly hasBlockScope: boolean;
  /** Whether an empty list or record is false. */
  readonly isEmptyFalse: boolean;
  /** What it notes itself while the test file is followed, besides the evaluator's account. */
  readonly reliances?: readonly Reliance[];
  /** Told of the test file, and of each helper that it loads. A helper is parsed only once. */
  onRead?(source: string): void;
  /** Throws `ParseProblem`. */
  parse(source: string, path: string): Program;
  /** A name that the program has not bound. */
  global(name: string, context: Context): Value;
  module(name: string, context: Context): Value;
  /**
   * A method or property. The evaluator has dealt with a record's own fields, a native's `member`, `Unknown`, and
   * a number as the key. For a method that it does not know, it returns a native that calls `context.opaque`.
   */
  member(target: Value, name: string, context: Context): Value;
  /** Asked first, for the language's own uses of an operator, such as `path / name`. Undefined leaves it to the evaluator. */
  operate?(operator: Operator, left: Value, right: Value, context: Context): Value;
}
