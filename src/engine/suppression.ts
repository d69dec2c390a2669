/** `<!-- skillpin-disable-next RULE -- reason -->` comments. */
import { ALWAYS_ON, PIN_RULES } from "../config/rule-ids.js";
import type { Document } from "../document/document.js";
import type { Location } from "../text/source.js";
import { firstEnding, type Span } from "../text/span.js";

export const NEVER_SUPPRESSED: readonly string[] = [
  ...ALWAYS_ON,
  ...PIN_RULES,
  "policy",
  "stale-exception",
  "weakened-invariant",
  "removed-guard",
];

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

/** For each comment, where the next text that is no comment starts. */
function textAfter({ comments, text }: Document): number[] {
  const visible = /[^\s>]|$/g;
  const starts: number[] = [];
  for (let i = comments.length; i-- > 0;) {
    visible.lastIndex = comments[i]!.end;
    const next = visible.exec(text)!.index;
    starts[i] = next === comments[i + 1]?.start ? starts[i + 1]! : next;
  }
  return starts;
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

const found = new WeakMap<Document, Suppression[]>();

export function suppressionsOf(document: Document): Suppression[] {
  let suppressions = found.get(document);
  if (suppressions) return suppressions;
  const starts = textAfter(document);
  suppressions = document.comments.flatMap((comment, index) => {
    const text = document.slice(comment);
    const [opening, directive] = COMMENT.exec(text) ?? [];
    if (directive === undefined) return [];
    const covers =
      directive === "disable-next" ? nextBlock(document, comment, starts[index]!) : undefined;
    const rules = text
      .slice(opening!.length)
      .split(/--|—|:| - /)[0]!
      .split(/[\s,]+/)
      .filter(Boolean);
    return (rules.length > 0 ? rules : [""])
      .slice(0, covers ? undefined : 1)
      .map((rule) => ({ at: document.at(comment), rule, directive, covers, used: false }));
  });
  found.set(document, suppressions);
  return suppressions;
}

/** Whether a comment silences this rule at `offset`, in which case the comment is marked as used. */
export function suppress(document: Document, rule: string, offset: number): boolean {
  const suppression = suppressionsOf(document).find(
    ({ rule: named, covers }) =>
      named === rule && covers && covers.start <= offset && offset <= covers.end,
  );
  if (suppression) suppression.used = true;
  return suppression !== undefined;
}
