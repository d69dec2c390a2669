import type { Root } from "mdast";

export interface GlobOptions {
  readonly cwd: string;
  readonly followsLinks: boolean;
}

/** What the core is lent by the program that runs it. */
export interface Runtime {
  /** Runs synchronous work, or throws a TimeoutError. */
  withinTime<T>(milliseconds: number, work: () => T): T;
  /** As `items.map(work)`, but quicker for work that calls `withinTime`. */
  mapWithinTime<T, U>(items: readonly T[], work: (item: T) => U): U[];
  /** The tree that remark would give, sooner. Undefined for a text that is left to remark. */
  parseNatively(text: string): Root | undefined;
  /** The files and folders on disk that match a pattern, from `cwd`. */
  glob(pattern: string, options: GlobOptions): Promise<string[]>;
  /** The file of a package that Node would find for a request in the file `from`. It loads nothing. */
  resolve(request: string, from: string): string | undefined;
}

/** What works anywhere, a browser included: no timer, no native parser and no disk. */
export const PORTABLE: Runtime = {
  withinTime: (_, work) => work(),
  mapWithinTime: (items, work) => items.map((item) => work(item)),
  parseNatively: () => undefined,
  glob: () => Promise.resolve([]),
  resolve: () => undefined,
};
