import type { Root } from "mdast";
import type { Document } from "./document.js";
import { parseAsWritten } from "./parse.js";

/** A second parse, for rules that ask. The outline's own is of a rewritten text, and is not kept. */
export function treeOf(document: Document): Root {
  const { text, body, frontmatter, runtime } = document;
  if (!document.markdown) return { type: "root", children: [] };
  // Blanks keep every offset and line. A parser drops a leading BOM, which would shift them.
  const blanks = text.slice(0, body.start).replace(/[^\n]/g, " ");
  const root = parseAsWritten((blanks + document.slice(body)).replace(/^\uFEFF/, " "), runtime);
  if (!frontmatter) return root;
  const [start, end] = [frontmatter.opening.start, document.lineAt(frontmatter.yaml.end).end];
  root.children.unshift({
    type: "yaml",
    value: document.slice(frontmatter.yaml).replace(/\n$/, ""),
    position: {
      start: { ...document.position(start), offset: start },
      end: { ...document.position(end), offset: end },
    },
  });
  return root;
}
