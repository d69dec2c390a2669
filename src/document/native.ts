import type { Root } from "mdast";
import { requireSatteri } from "./satteri.js";

/** Undefined for a text that is left to remark. */
type Parse = (text: string) => Root | undefined;

const OPTIONS = { features: { gfm: { footnotes: false }, frontmatter: false } };

/** The rare shapes that the two parsers are known to read differently. remark is the reference, so it gets them. */
const DISPUTED = [
  // A bare URL that runs into a pipe, in what may be a table's head or after punctuation.
  /(?::\/\/|www\.)[^\s|]{0,500}(?:[.,:;!?*_~]\||\|.{0,2000}\n[ \t>]*[-|: ]+(?:\n|$))/i,
  // Runs of different marks that touch, inside a word or after an escape.
  /[_~]\*+[a-z\d]|[a-z\d]\*+[_~]|\\[*_][*_]|\*_\*/i,
  // A task's box on the line after its bullet, or with its text on the next.
  /\[[ xX]\](?:(?<=\n[ \t]*...)\s|(?<=[-*+.)] +...)[ \t]*(?:\n|$))/,
  // A list item that is empty, or could be the rule under a table's head.
  /\n {0,3}(?:[-*+]|\d{1,9}[.)]|- \|)[ \t]*(?:\n|$)/,
  // A list that starts at another number than 1, just after indented code.
  /(?:^\n?|\n\n)(?: {0,3}\t| {4}).*\n+ {0,3}\d{1,9}[.)]/,
  // Indented text just after a link definition.
  /\]:.{0,2000}\n(?: {0,3}\t| {4})/,
];

let loaded: { parse?: Parse } | undefined;

/** Undefined where the optional package, or its binary for this platform, is missing. */
export function loadNative(): Parse | undefined {
  if (loaded) return loaded.parse;
  try {
    const { markdownToMdast } = requireSatteri();
    loaded = {
      parse(text) {
        try {
          return DISPUTED.some((shape) => shape.test(text)) ? undefined : markdownToMdast(text, OPTIONS);
        } catch {
          return undefined;
        }
      },
    };
  } catch {
    loaded = {};
  }
  return loaded.parse;
}
