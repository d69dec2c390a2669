/** Which sentences of a change have been found to follow from which. */
import type { Statement } from "./statements.js";

export class Pairing {
  readonly #successors = new Map<Statement, readonly Statement[]>();
  readonly #sources = new Map<Statement, Statement[]>();

  constructor(
    readonly before: readonly Statement[],
    readonly after: readonly Statement[],
  ) {}

  link(old: Statement, now: Statement): void {
    const successors = [...this.successorsOf(old), now].sort((a, b) => a.index - b.index);
    this.#successors.set(old, successors);
    const sources = this.#sources.get(now);
    if (sources) sources.push(old);
    else this.#sources.set(now, [old]);
  }

  /** Several when it was split. */
  successorsOf(old: Statement): readonly Statement[] {
    return this.#successors.get(old) ?? [];
  }

  /** Several when they were merged. */
  sourcesOf(now: Statement): readonly Statement[] {
    return this.#sources.get(now) ?? [];
  }

  get unpairedBefore(): Statement[] {
    return this.before.filter((old) => !this.#successors.has(old));
  }

  get unpairedAfter(): Statement[] {
    return this.after.filter((now) => !this.#sources.has(now));
  }
}
