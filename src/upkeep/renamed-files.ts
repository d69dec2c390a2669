/** What a file that is gone since HEAD is called now. */
import picomatch from "picomatch";
import { ALIKE, clearBest, likeness, remembered, wordsOf, type Words } from "../change/likeness.js";
import type { Skill } from "../project/skill.js";

export interface NewPath {
  /** The path or glob to write. */
  readonly path: string;
  /** The files that it selects. */
  readonly files: readonly string[];
}

export class RenamedFiles {
  readonly #arrivals: readonly string[];
  readonly #wordsNow = remembered((file: string): Words => wordsOf(this.now.text(file) ?? ""));

  constructor(
    private readonly before: Skill,
    private readonly now: Skill,
  ) {
    this.#arrivals = now.paths.filter((file) => !before.has(file));
  }

  /** The file itself if it is still there, or else the one new file that has most of its words. */
  readonly successorOf = remembered((file: string): string | undefined => {
    if (this.now.has(file)) return file;
    if (!this.before.has(file)) return undefined;
    const words = wordsOf(this.before.text(file) ?? "");
    return clearBest(this.#arrivals, (arrival) => {
      const score = likeness(words, this.#wordsNow(arrival));
      return score < ALIKE ? 0 : score;
    });
  });

  /** Undefined unless what `written` selected was renamed. A glob follows its folder. */
  readonly newPathOf = remembered((written: string): NewPath | undefined => {
    if (this.before.has(written)) {
      const path = this.successorOf(written);
      return path === undefined || path === written ? undefined : { path, files: [path] };
    }
    const isMatch = picomatch(written, { dot: true });
    if (this.now.paths.some((file) => isMatch(file))) return undefined;
    const old = this.before.paths.filter((file) => isMatch(file));
    const files = old.flatMap((file) => this.successorOf(file) ?? []);
    const [first] = files;
    if (first === undefined || files.length < old.length) return undefined;
    const { base, glob } = picomatch.scan(written);
    const depth = (old[0] ?? "").slice(base.length + 1).split("/").length;
    const path = [...first.split("/").slice(0, -depth), glob].join("/");
    const isNewMatch = picomatch(path, { dot: true });
    return files.every((file) => isNewMatch(file)) ? { path, files } : undefined;
  });
}
