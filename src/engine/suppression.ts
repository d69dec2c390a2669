/** `<!-- skillpin-disable-next RULE -- reason -->` comments. */
import { Document } from "../document/document.js";
import type { Location } from "../text/source.js";
import { firstEnding, type Span } from "../text/span.js";

export interface Suppression {
  readonly at: Location;
  /** Empty when the comment names no rule. */
  readonly rule: string;
  /** What follows `skillpin-`, which is `disable-next` unless the author slipped. */
  readonly directive: string;
  readonly covers?: Span;
  used: boolean;
}

const COMMENT = /^<!--\s*skillpin-((?:disable|ignore)[\w-]*)/;
const BEFORE_REASON = /--|—|:| - /;

/** Each comment, with where the next text that is no comment starts. */
function textAfter({ comments, text }: Document): [comment: Span, next: number][] {
  const visible = /[^\s>]/g;
  const pairs: [Span, number][] = [];
  for (const comment of comments.toReversed()) {
    visible.lastIndex = comment.end;
    const next = visible.exec(text)?.index ?? text.length;
    const following = pairs.at(-1);
    pairs.push([comment, following?.[0].start === next ? following[1] : next]);
  }
  return pairs.reverse();
}

/** The block after a comment. Before a list, table or quote, that is all of it. */
function nextBlock({ outline }: Document, comment: Span, from: number): Span | undefined {
  const top = firstEnding(outline.topLevel, from);
  if (!top || top.start >= comment.end) return top;
  const block = firstEnding(outline.blocks, from);
  return (
    block && {
      start: comment.end,
      end:
        block.container && block.container.start >= comment.end ? block.container.end : block.end,
    }
  );
}

function readSuppressions(document: Document): Suppression[] {
  if (!document.text.includes("skillpin-")) return [];
  return textAfter(document).flatMap(([comment, next]) => {
    const text = document.slice(comment);
    const directive = COMMENT.exec(text)?.[1];
    if (directive === undefined) return [];
    const covers = directive === "disable-next" ? nextBlock(document, comment, next) : undefined;
    const [named = ""] = text.replace(COMMENT, "").split(BEFORE_REASON);
    const rules = named.split(/[\s,]+/).filter(Boolean);
    return (rules.length > 0 ? rules : [""])
      .slice(0, covers ? undefined : 1)
      .map((rule) => ({ at: document.at(comment), rule, directive, covers, used: false }));
  });
}

export const suppressionsOf = (document: Document): Suppression[] =>
  document.once(readSuppressions);

/** Whether a comment silences the rule at this place, in which case the comment is marked as used. */
export function suppress(id: string, { source, start }: Location): boolean {
  if (!(source instanceof Document)) return false;
  const suppression = suppressionsOf(source).find(
    ({ rule: named, covers }) =>
      named === id && covers && covers.start <= start && start <= covers.end,
  );
  if (suppression) suppression.used = true;
  return suppression !== undefined;
}
