import type { Span } from "../text/span.js";

/** The span runs from the start of the file through the closing line's ending. */
export interface FrontmatterBlock extends Span {
  /** The opening `---` line. It is not at offset 0 when blank lines or a comment come first. */
  readonly opening: Span;
  readonly yaml: Span;
}

const OPENING = /^((?:\s|<!--(?:(?!-->)[^])*-->)*?)(?<![^\n])(---[ \t]*)\n/;
const CLOSING = /^---[ \t]*(?:\n|(?![^]))/gm;
const STARTS_WITH_KEY = /^(?:[ \t]*(?:#.*)?\n)*[ \t]*["']?[\w-]+["']?:/;

/** Finds the block where the author meant it, even where a host would not, so that one fault gives one finding. */
export function findFrontmatter(text: string): FrontmatterBlock | undefined {
  const opening = OPENING.exec(text.slice(0, 4096));
  if (!opening) return undefined;
  const [, preamble = "", dashes = ""] = opening;
  const start = preamble.length;
  CLOSING.lastIndex = opening[0].length;
  const closing = CLOSING.exec(text);
  if (!closing) return undefined;
  const yaml = { start: opening[0].length, end: closing.index };
  if (start > 0 && !STARTS_WITH_KEY.test(text.slice(yaml.start, yaml.end))) return undefined;
  return {
    start: 0,
    end: closing.index + closing[0].length,
    opening: { start, end: start + dashes.length },
    yaml,
  };
}
