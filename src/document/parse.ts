import type { Root } from "mdast";
import { parseWithRemark } from "./remark.js";

/** The one place where markdown becomes a tree. */
export function parseMarkdown(text: string): Root {
  return parseWithRemark(text);
}
