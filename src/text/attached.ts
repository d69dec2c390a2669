/**
 * As a WeakMap, but each value is kept on its key. V8's quick collections never free a WeakMap's values, so with one,
 * all that is worked out about a file would be copied to the old heap, which slows a large run.
 */
export class Attached<Key extends object, Value> {
  readonly #name = Symbol();

  get(key: Key): Value | undefined {
    return (key as Record<symbol, Value | undefined>)[this.#name];
  }

  set(key: Key, value: Value): void {
    // Not enumerable, so that a copy of the key starts with none.
    Object.defineProperty(key, this.#name, { value, writable: true });
  }
}
