/** Keeps what has been worked out about an object, for as long as that object lives and no longer. */
export class Memo {
  #known?: Map<unknown, unknown>;

  /** What `make` gives for this object. It runs once, so it must be the same function each time. */
  once<T>(make: (owner: this) => T): T {
    this.#known ??= new Map();
    const known = this.#known.get(make) as T;
    if (known !== undefined || this.#known.has(make)) return known;
    const made = make(this);
    this.#known.set(make, made);
    return made;
  }
}
