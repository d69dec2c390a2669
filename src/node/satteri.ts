import { createRequire } from "node:module";
import type { Root } from "mdast";

export interface Satteri {
  markdownToMdast(text: string, options: object): Root;
}

/** Throws where the optional package is missing. The build swaps this module for one that starts faster: see scripts/bundle-satteri.js. */
export const requireSatteri = (): Satteri => createRequire(import.meta.url)("satteri") as Satteri;
