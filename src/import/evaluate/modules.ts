/** The evaluator's side of `Context`: the project's files, and calls. */
import { resolve } from "node:path";
import { isInside, relativePath, type Files } from "../../files/files.js";
import { orUnreadable, readText } from "../../project/reading.js";
import { UnreadableError } from "../../text/limits.js";
import type { Context, Language } from "../language.js";
import { ParseProblem, type Program } from "../program.js";
import {
  is,
  record,
  settled,
  unknown,
  untranslatable,
  type Fields,
  type Unknown,
  type Value,
} from "../values.js";
import { opaque } from "./calls.js";
import { truthOf } from "./claims.js";
import type { Run } from "./run.js";
import { Scope } from "./scope.js";
import { execute } from "./statements.js";

/** Many test files import the same helpers, so each is parsed once for a view of the files. */
const PARSED = new WeakMap<Files, Map<string, Program>>();

export class Modules {
  readonly #texts = new Map<string, string | UnreadableError>();
  readonly #loaded = new Map<string, Fields | Unknown>();

  constructor(
    private readonly files: Files,
    private readonly root: string,
    private readonly language: Language,
    private readonly run: Run,
  ) {}

  source(path: string): string | UnreadableError {
    let text = this.#texts.get(path);
    if (text === undefined) {
      text = orUnreadable(() =>
        readText(this.files, path, [this.files.realPath(this.root)])
          .replace(/^\uFEFF/, "")
          .replace(/\r\n?/g, "\n"),
      );
      this.#texts.set(path, text);
    }
    return text;
  }

  /** Follows a file's top level, and gives its scope. */
  enter(file: string, program: Program): Scope {
    const scope = new Scope({ language: this.language, context: this.#context(file) });
    execute(program.body, scope, this.run);
    return scope;
  }

  #pathOf(value: Value): string | undefined {
    const path = is(value, "native") ? value.path : value;
    return typeof path === "string" && !path.includes("\0") ? resolve(this.root, path) : undefined;
  }

  #read(value: Value): Value {
    const file = this.#pathOf(value);
    if (file === undefined) return unknown("a computed path", value);
    if (!isInside(this.root, file)) return unknown("a file outside the project");
    this.run.relyOn("file", file);
    const name = relativePath(this.root, file);
    if (this.files.kind(file) !== "file")
      return untranslatable(`It reads ${name}, which does not exist.`);
    const whole = this.source(file);
    if (whole instanceof UnreadableError)
      return untranslatable(`It reads ${name}, and ${whole.message}.`);
    return { kind: "text", file, whole, today: whole, given: [] };
  }

  #load(path: string): Fields | Unknown {
    const known = this.#loaded.get(path);
    if (known) return known;
    this.run.relyOn("module", path);
    const lost = unknown(`the module ${relativePath(this.root, path)}`);
    // This also ends a cycle of imports.
    this.#loaded.set(path, lost);
    const source = isInside(this.root, path) ? this.source(path) : undefined;
    if (typeof source !== "string") return lost;
    this.language.onRead?.(source);
    const tests = this.run.tests.length;
    try {
      const parsed = PARSED.get(this.files) ?? new Map<string, Program>();
      const program = parsed.get(path) ?? this.language.parse(source, path);
      PARSED.set(this.files, parsed.set(path, program));
      const scope = this.run.bounded(() => this.enter(path, program));
      const names = record(
        Object.fromEntries(scope.names().map((name) => [name, scope.get(name)])),
      );
      this.#loaded.set(path, names);
      return names;
    } catch (error) {
      if (error instanceof ParseProblem) return lost;
      throw error;
    } finally {
      if (this.run.tests.length > tests) this.run.loseTrack("tests in another file");
      this.run.tests.length = tests;
    }
  }

  /** An unknown call that is given a markdown file's path may well read it. */
  #opaque(what: string, values: readonly Value[]): Unknown {
    const result = opaque(what, values, this.run);
    const isProse = (path: string | undefined): boolean =>
      path !== undefined &&
      path.endsWith(".md") &&
      isInside(this.root, path) &&
      this.files.kind(path) === "file";
    const isGivenProse = values.some((value) => isProse(this.#pathOf(value)));
    return isGivenProse ? { ...result, isText: true } : result;
  }

  #watchedFiles(): Files {
    const { files, run } = this;
    return {
      kind: (path) => files.kind(path),
      read: (path, limit) => files.read(path, limit),
      realPath: (path) => files.realPath(path),
      isIgnored: (path) => files.isIgnored(path),
      list(folder) {
        run.loseTrack("a listing of a folder that can grow");
        return files.list(folder);
      },
    };
  }

  #context(file: string): Context {
    const { run } = this;
    const change: Context["change"] = (target, edit) => {
      if (run.doubt) target.became = unknown("a change", run.doubt.cause, target);
      else edit();
    };
    return {
      file,
      root: this.root,
      files: this.#watchedFiles(),
      read: (path) => this.#read(path),
      load: (path) => this.#load(path),
      opaque: (what, values) => this.#opaque(what, values),
      truth: (value) => truthOf(settled(value), this.language.isEmptyFalse),
      call: (callee, args, named = {}) => {
        run.step();
        if (is(callee, "closure", "native") && callee.call)
          return settled(callee.call(args, named));
        run.loseTrack("a call");
        const values = [callee, ...args, ...Object.values(named)];
        const isOutside = is(callee, "unknown") && callee.isOutside && !callee.isText;
        return isOutside ? opaque("a call", values, run, callee) : this.#opaque("a call", values);
      },
      change,
      append: (target, items) => {
        const claim = run.doubts.length === 1 ? run.doubt?.claim : undefined;
        const earlier = target.became ?? { kind: "sieve", claims: [] };
        if (claim && target.items.length === 0 && earlier.kind === "sieve")
          target.became = { kind: "sieve", claims: [...earlier.claims, claim], list: target };
        else if (target.became) target.became = unknown("a list that grows", target, ...items);
        else if (run.doubt)
          target.became = unknown("a list that grows", run.doubt.cause, target, ...items);
        else target.items.push(...items);
      },
    };
  }
}
