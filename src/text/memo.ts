/** Keeps what has been worked out about an object, for as long as that object lives and no longer. */
export class Memo {
  #known?: Map<unknown, unknown>;

  /** What `make` gives for this object. It runs once, so it must be the same function each time. */
  once<T>(make: (owner: this) => T): T {
    this.#known ??= new Map();
    if (!this.#known.has(make)) this.#known.set(make, make(this));
    return this.#known.get(make) as T;
  }
}
