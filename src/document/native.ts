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
  // Just after indented code, a list that could not interrupt a paragraph: one that starts past 1, or with an empty item.
  /(?:^ {0,3}\n?|\n[ \t>]{0,200}\n|(?:^|\n) {0,3}(?:#|```|~~~|\||<|[-=*_][-=*_ ]*(?=\n)).{0,500}\n|-->\n)(?: {0,3}\t| {4})[ \t]{0,200}\S.*\n(?:(?: {0,3}\t| {4}).*\n){0,20}[ \t\n>]{0,200}(?<=[\n>] {0,3})(?!1[.)] +[*`["]*[a-z])(?:\d{1,9}[.)]|[-*+] *(?:\n|$|[-*+] |\d+[.)]))/i,
  // Indented text just after a link definition.
  /\]:(?<=(?:^|[\n>]|[-*+.)\]][ \t])[ \t]{0,200}\[(?:[^[\]]|\\[[\]]){0,999}\]:).{0,2000}\n(?: {0,3}\t| {4})/,
];

/** The native parser recurses into nested emphasis, and would overrun a thread's stack at some 100,000 levels. */
const MOST_MARKS = 50_000;

const isForRemark = (text: string): boolean =>
  DISPUTED.some((shape) => shape.test(text)) || (text.length > MOST_MARKS && text.replace(/[^*_~]+/g, "").length > MOST_MARKS);

let loaded: { parse?: Parse } | undefined;

/** Undefined where the optional package, or its binary for this platform, is missing. */
export function loadNative(): Parse | undefined {
  if (loaded) return loaded.parse;
  try {
    const { markdownToMdast } = requireSatteri();
    loaded = {
      parse(text) {
        try {
          return isForRemark(text) ? undefined : markdownToMdast(text, OPTIONS);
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
