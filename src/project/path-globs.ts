/** The lists of globs in skillpin.yaml, where `!` takes matches away. */
import picomatch from "picomatch";
import type { Location } from "../text/source.js";

export interface Glob {
  readonly value: string;
  readonly at: Location;
}

export const isNegated = ({ value }: Glob): boolean => value.startsWith("!");

/** Without its `!`, or a slash at either end. */
export const bareGlob = ({ value }: Glob): string => value.replace(/^!?\/?|\/$/g, "");

/** A name such as `[id].md` also stands for itself. */
export function matcherOf(glob: Glob): (path: string) => boolean {
  const bare = bareGlob(glob);
  if (bare === "") return () => false;
  const matches = picomatch(bare, { dot: true });
  return (path) => path.normalize() === bare || matches(path.normalize());
}

/** `a`, `a/b` and `a/b/c`, for `a/b/c`. */
export function pathsDownTo(path: string): string[] {
  const names = path.split("/");
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/** Whether one of the globs, its `!` aside, names a `/` path or a folder above it. */
export function namedBy(globs: readonly Glob[]): (path: string) => boolean {
  const matchers = globs.map(matcherOf);
  return (path) => matchers.some((matches) => pathsDownTo(path).some(matches));
}

/** Whether a `!` item takes a path away. */
export const leftOutBy = (globs: readonly Glob[]): ((path: string) => boolean) =>
  namedBy(globs.filter(isNegated));

/** Whether a path is named by the globs, and not taken away. */
export function coverageOf(globs: readonly Glob[]): (path: string) => boolean {
  const isWanted = namedBy(globs.filter((glob) => !isNegated(glob)));
  const isLeftOut = leftOutBy(globs);
  return (path) => isWanted(path) && !isLeftOut(path);
}
