/** `<!-- skillpin-disable-next RULE -- reason -->` comments. */
import type { Document } from "../document/document.js";
import type { Location } from "../document/source.js";
import { spanAt, type Span } from "../document/span.js";
import { ALWAYS_ON, PIN_RULES } from "../invariants/rule-ids.js";

export const NEVER_SUPPRESSED: readonly string[] = [...ALWAYS_ON, ...PIN_RULES, "policy", "stale-exception"];

export interface Suppression {
  readonly at: Location;
  /** Empty when the comment names no rule. */
  readonly rule: string;
  /** What follows `skillpin-`, which is `disable-next` unless the author slipped. */
  readonly directive: string;
  readonly covers?: Span;
  used: boolean;
}

const COMMENT = /^<!--\s*skillpin-(disable[\w-]*|ignore[\w-]*)([^]*?)(?:\s(?:--|—)(?:\s[^]*)?)?-->$/;

/** The block after a comment. Before a list, table or quote, that is all of it. */
function nextBlock(document: Document, comment: Span): Span | undefined {
  const visible = /[^\s>]/g;
  visible.lastIndex = comment.end;
  let next = visible.exec(document.text)?.index;
  for (let skipped; next !== undefined && (skipped = spanAt(document.comments, next)); next = visible.exec(document.text)?.index)
    visible.lastIndex = skipped.end;
  if (next === undefined) return undefined;
  const from = next;
  const top = document.outline.topLevel.find((span) => span.end > from);
  if (!top || top.start >= comment.end) return top;
  const block = document.outline.blocks.find((span) => span.end > from);
  return block && { start: comment.end, end: block.container && block.container.start >= comment.end ? block.container.end : block.end };
}

const found = new WeakMap<Document, Suppression[]>();

export function suppressionsOf(document: Document): Suppression[] {
  let suppressions = found.get(document);
  if (suppressions) return suppressions;
  suppressions = document.comments.flatMap((comment) => {
    const [, directive, rules] = COMMENT.exec(document.slice(comment)) ?? [];
    if (directive === undefined) return [];
    const covers = directive === "disable-next" ? nextBlock(document, comment) : undefined;
    return rules!
      .trim()
      .split(/[\s,]+/)
      .slice(0, covers ? undefined : 1)
      .map((rule) => ({ at: document.at(comment), rule, directive, covers, used: false }));
  });
  found.set(document, suppressions);
  return suppressions;
}

/** Whether a comment silences this rule at `offset`, in which case the comment is marked as used. */
export function suppress(document: Document, rule: string, offset: number): boolean {
  const suppression = suppressionsOf(document).find(
    ({ rule: named, covers }) => named === rule && covers && covers.start <= offset && offset <= covers.end,
  );
  if (suppression) suppression.used = true;
  return suppression !== undefined;
}
