import type { Root } from "mdast";
import { gfmAutolinkLiteralFromMarkdown } from "mdast-util-gfm-autolink-literal";
import { gfmStrikethroughFromMarkdown } from "mdast-util-gfm-strikethrough";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTaskListItemFromMarkdown } from "mdast-util-gfm-task-list-item";
import { gfmAutolinkLiteral } from "micromark-extension-gfm-autolink-literal";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";
import { gfmTaskListItem } from "micromark-extension-gfm-task-list-item";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { LIMITS, TimeoutError, UnreadableError, withinTime } from "../text/limits.js";

// Its second pass only splits text into nodes that have no position.
const autolinks = { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] };

const makeProcessor = (): { parse(text: string): Root } =>
  unified()
    .use(remarkParse)
    .data("micromarkExtensions", [
      gfmAutolinkLiteral(),
      gfmTable(),
      gfmStrikethrough(),
      gfmTaskListItem(),
    ])
    .data("fromMarkdownExtensions", [
      autolinks,
      gfmTableFromMarkdown(),
      gfmStrikethroughFromMarkdown(),
      gfmTaskListItemFromMarkdown(),
    ]);

let processor: ReturnType<typeof makeProcessor> | undefined;

export function parseWithRemark(text: string): Root {
  try {
    return withinTime(LIMITS.parseMs, () => (processor ??= makeProcessor()).parse(text));
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw error;
    throw new UnreadableError(
      `parsing it takes longer than the limit of ${LIMITS.parseMs / 1000} s`,
      "Split the file, or put long runs of brackets and emphasis marks in a code fence.",
    );
  }
}
