import { LINK, SUBMODULE, type Item } from "./git-items.js";
import { git, unlessGitFails } from "./git.js";

const isLikelyRead = ({ path, mode }: Item): boolean =>
  mode === LINK || (mode !== SUBMODULE && /\.(?:md|ya?ml)$/i.test(path));

/** The contents of the items of a commit or the index. */
export class Blobs {
  /** The first file that git could not give, as in a partial clone that is offline. */
  missing?: string;
  readonly #contents = new Map<string, Buffer>();
  readonly #texts: readonly Item[];
  readonly #partial = new Map<string, boolean>();
  #batch = 16;

  constructor(items: readonly Item[]) {
    this.#texts = items.filter(isLikelyRead);
  }

  /** Undefined when git does not have it. */
  of(item: Item): Buffer | undefined {
    if (!this.#contents.has(item.id)) this.#load(item.root, this.#batchFrom(item));
    // One of the others in the batch may have been the missing one.
    if (!this.#contents.has(item.id)) this.#load(item.root, [item.id]);
    if (!this.#contents.has(item.id)) this.missing ??= item.path;
    return this.#contents.get(item.id);
  }

  /** Starting git costs more than reading a file, so the text files that follow this one come too, more each time. */
  #batchFrom(item: Item): string[] {
    const from = Math.max(0, this.#texts.indexOf(item));
    const next = this.#texts.slice(from, from + this.#batch);
    this.#batch = Math.min(this.#batch * 2, 1024);
    const ids = [item, ...next].filter(({ root }) => root === item.root).map(({ id }) => id);
    return [...new Set(ids)].filter((id) => !this.#contents.has(id));
  }

  #isPartial(root: string): boolean {
    const args = ["config", "--get-regexp", String.raw`^remote\..*\.promisor$`];
    const isPartial =
      this.#partial.get(root) ?? unlessGitFails(() => git(root, args)) !== undefined;
    this.#partial.set(root, isPartial);
    return isPartial;
  }

  #load(root: string, ids: readonly string[]): void {
    const input = `${ids.join("\n")}\n`;
    // `cat-file` would fetch what a partial clone lacks one file at a time. `pack-objects` asks for it all at once.
    if (this.#isPartial(root))
      unlessGitFails(() => git(root, ["pack-objects", "--quiet", "--stdout", "--window=0"], input));
    const output = unlessGitFails(() => git(root, ["cat-file", "--batch"], input));
    for (let at = 0; output && at < output.length;) {
      const start = output.indexOf("\n", at) + 1;
      const [id = "", type, size] = output.toString("latin1", at, start - 1).split(" ");
      at = type === "missing" ? start : start + Number(size) + 1;
      if (type !== "missing") this.#contents.set(id, output.subarray(start, at - 1));
    }
  }
}
