import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmAutolinkLiteralFromMarkdown } from "mdast-util-gfm-autolink-literal";
import { gfmStrikethroughFromMarkdown } from "mdast-util-gfm-strikethrough";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTaskListItemFromMarkdown } from "mdast-util-gfm-task-list-item";
import { gfmAutolinkLiteral } from "micromark-extension-gfm-autolink-literal";
import { gfmStrikethrough } from "micromark-extension-gfm-strikethrough";
import { gfmTable } from "micromark-extension-gfm-table";
import { gfmTaskListItem } from "micromark-extension-gfm-task-list-item";
import { LIMITS, TimeoutError, UnreadableError } from "../text/limits.js";
import type { Runtime } from "../text/runtime.js";

// Its second pass only splits text into nodes that have no position.
const autolinks = { ...gfmAutolinkLiteralFromMarkdown(), transforms: [] };

/** remark's own parser, without the processor around it. */
const parse = (text: string): Root =>
  fromMarkdown(text, {
    extensions: [gfmAutolinkLiteral(), gfmTable(), gfmStrikethrough(), gfmTaskListItem()],
    mdastExtensions: [
      autolinks,
      gfmTableFromMarkdown(),
      gfmStrikethroughFromMarkdown(),
      gfmTaskListItemFromMarkdown(),
    ],
  });

export function parseWithRemark(text: string, runtime: Runtime): Root {
  try {
    return runtime.withinTime(LIMITS.parseMs, () => parse(text));
  } catch (error) {
    if (!(error instanceof TimeoutError)) throw error;
    throw new UnreadableError(
      `parsing it takes longer than the limit of ${LIMITS.parseMs / 1000} s`,
      "Split the file, or put long runs of brackets and emphasis marks in a code fence.",
    );
  }
}
