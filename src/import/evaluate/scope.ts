import type { Claim } from "../claim.js";
import type { Context, Language } from "../language.js";
import { isAboutText, settled, type Unknown, type Value } from "../values.js";

/** A stretch of code that may or may not run. */
export interface Doubt {
  readonly cause: Unknown;
  /** Set when it runs exactly if this holds. */
  readonly claim?: Claim;
  isOver: boolean;
}

interface Variable {
  readonly value: Value;
  readonly doubt: Doubt | undefined;
  readonly wasText: boolean;
}

interface Module {
  readonly language: Language;
  readonly context: Context;
}

export class Scope {
  readonly #variables = new Map<string, Variable>();

  constructor(
    readonly module: Module,
    private readonly parent?: Scope,
  ) {}

  child(): Scope {
    return new Scope(this.module, this);
  }

  /** The scope of a branch or of one turn of a loop. */
  block(): Scope {
    return this.module.language.hasBlockScope ? this.child() : this;
  }

  names(): string[] {
    return [...this.#variables.keys()];
  }

  /** The nearest scope that has this name. */
  owner(name: string): Scope | undefined {
    return this.#variables.has(name) ? this : this.parent?.owner(name);
  }

  /** What was set in a doubtful stretch is known only inside it. */
  get(name: string): Value {
    const owner = this.owner(name);
    const variable = owner && owner.#variables.get(name);
    if (!variable) return this.module.language.global(name, this.module.context);
    const { value, doubt, wasText } = variable;
    if (!doubt?.isOver) return settled(value);
    return { ...doubt.cause, isText: doubt.cause.isText || wasText || isAboutText(value) };
  }

  set(name: string, value: Value, doubt: Doubt | undefined): void {
    const wasText = doubt !== undefined && this.#variables.has(name) && isAboutText(this.get(name));
    this.#variables.set(name, { value, doubt, wasText });
  }
}
