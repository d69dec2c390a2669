import type { Root } from "mdast";
import { loadNative } from "./native.js";
import { parseWithRemark } from "./remark.js";

type Parser = "remark" | "native";

/** About as much text as remark parses in the time that the native parser takes to load. */
const NATIVE_PARSER_THRESHOLD = 1000;

let parsedSoFar = 0;

/** SKILLPIN_PARSER asks for what cannot be had. */
export class ParserError extends Error {}

function forcedParser(): Parser | undefined {
  const forced = process.env.SKILLPIN_PARSER;
  if (!forced) return undefined;
  if (forced !== "remark" && forced !== "native")
    throw new ParserError(`SKILLPIN_PARSER must be remark or native, not ${forced}.`);
  if (forced === "native" && !loadNative())
    throw new ParserError(
      "SKILLPIN_PARSER is native, but the optional package satteri is not installed, or cannot load here.",
    );
  return forced;
}

/** The one place where markdown becomes a tree. Both parsers give the same one. */
export function parseMarkdown(written: string): Root {
  parsedSoFar += written.length;
  const parser = forcedParser() ?? (parsedSoFar > NATIVE_PARSER_THRESHOLD ? "native" : "remark");
  // remark sees an emoji as two letters, and CommonMark as a symbol, which changes what a mark beside it can open.
  const text = written.replace(/[\ud83c-\ud83e][\udc00-\udfff](?:(?=[*_~])|(?<=[*_~]..))/g, "¤¤");
  return (parser === "native" ? loadNative()?.(text) : undefined) ?? parseWithRemark(text);
}
