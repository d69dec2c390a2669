import type { Root } from "mdast";
import type { Runtime } from "../text/runtime.js";
import { parseWithRemark } from "./remark.js";

/** remark sees an emoji as two letters, and CommonMark as a symbol, which changes what a mark beside it can open. */
const EMOJI_BESIDE_MARK = /[\ud83c-\ud83e][\udc00-\udfff](?:(?=[*_~])|(?<=[*_~]..))/g;

/** A tree to take positions from. Its values may differ from the text. Both parsers give the same one. */
export function parseForPositions(written: string, runtime: Runtime): Root {
  const text = written.replace(EMOJI_BESIDE_MARK, "¤¤");
  return runtime.parseNatively(text) ?? parseWithRemark(text, runtime);
}

/** The tree of the text as it is written. */
export function parseAsWritten(text: string, runtime: Runtime): Root {
  const isDisputed = text.search(EMOJI_BESIDE_MARK) >= 0;
  return (isDisputed ? undefined : runtime.parseNatively(text)) ?? parseWithRemark(text, runtime);
}
