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

/** Whether a `/` path, or a folder above it, is among those that the globs name. */
export function coverageOf(globs: readonly Glob[]): (path: string) => boolean {
  const wanted = globs.filter((glob) => !isNegated(glob)).map(matcherOf);
  const unwanted = globs.filter(isNegated).map(matcherOf);
  return (path) => {
    const names = path.split("/");
    const paths = names.map((_, index) => names.slice(0, index + 1).join("/"));
    const covers = (matches: (path: string) => boolean): boolean => paths.some(matches);
    return wanted.some(covers) && !unwanted.some(covers);
  };
}
