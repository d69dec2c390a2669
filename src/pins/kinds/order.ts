/** Things that must come in a given order. Only the first occurrence of each counts. */
import { basename } from "#path";
import { isSeq } from "yaml";
import { entry } from "../../config/entry.js";
import { described, either, list, map, mapped, needing, type Value } from "../../config/shape.js";
import type { Document } from "../../document/document.js";
import { listOf, quote } from "../../text/messages.js";
import { merge, overlaps, subtract, type Span } from "../../text/span.js";
import { HIDDEN_TEXT } from "../hidden-text.js";
import { common, matching, needle } from "../keys.js";
import type { PinKind } from "../kind.js";
import { findMatches } from "../match.js";
import { sectionName } from "../names.js";
import { describeNeedle } from "../needle.js";
import type { Requirement } from "../requirement.js";
import { sectionsIn, startOf, withoutNeverCounted, type Scope } from "../scope.js";
import { plain, type Reasons } from "../strictness.js";

const itemShape = entry(
  { phrase: needle.phrase, pattern: needle.pattern, section: common.section, ...matching },
  "phrase",
  ["phrase", "pattern", "section"],
);
const itemList = list(itemShape, { min: 2 });
const fullShape = needing(
  map({
    items: described(
      "Phrases, `{ pattern }` or `{ section }`, in the order of their first occurrences.",
      itemList,
    ),
    ...common,
  }),
  ["items"],
);
const shape = either(
  isSeq,
  mapped(itemList, (items, origin): Value<typeof fullShape> => ({ items, origin })),
  fullShape,
);

export type OrderPin = Value<typeof shape> & { readonly kind: "order" };
type Item = Value<typeof itemShape>;

/** An item, and its first occurrence. */
interface Placed {
  readonly item: Item;
  readonly span: Span;
}

const describeItem = (item: Item): string =>
  item.section === undefined ? describeNeedle(item) : `section ${quote(item.section)}`;

/** Whether all the words of a match are in links to headings of its own file, as in a table of contents. */
function isInContents(document: Document, match: Span): boolean {
  const name = basename(document.path);
  const starts = ["#", `${name}#`, `./${name}#`];
  const links = document.outline.links.filter(
    (link) => overlaps(link, match) && starts.some((start) => link.url.startsWith(start)),
  );
  return (
    links.length > 0 &&
    !subtract(match, merge(links)).some((rest) => /\p{L}/u.test(document.slice(rest)))
  );
}

function firstOccurrence(item: Item, scope: Scope): Span | undefined {
  if (item.section !== undefined) return sectionsIn(scope, item.section)[0]?.heading;
  const matches = findMatches(item, item.raw ? withoutNeverCounted(scope) : scope);
  return matches.find((match) => !isInContents(scope.document, match));
}

/** Why an item that is missing may seem to be there. */
function whyUncounted(item: Item | undefined, scope: Scope): string {
  if (!item || item.section !== undefined) return "";
  const [match] = findMatches(item, scope, { hidden: true });
  if (!match) return "";
  const cause = scope.document.whyHidden(match.start);
  if (cause) return ` ${HIDDEN_TEXT[cause].reason}`;
  return isInContents(scope.document, match)
    ? " A link to a heading of the same file does not count."
    : "";
}

function placeItems(items: readonly Item[], scope: Scope): { placed: Placed[]; missing: Item[] } {
  const placed: Placed[] = [];
  const missing: Item[] = [];
  for (const item of items) {
    const span = firstOccurrence(item, scope);
    if (span) placed.push({ item, span });
    else missing.push(item);
  }
  return { placed, missing };
}

/** The first item that does not come after the one listed before it. */
function firstOutOfOrder(placed: readonly Placed[]): { early: Placed; late: Placed } | undefined {
  for (const [index, early] of placed.entries()) {
    const late = placed[index - 1];
    if (late && early.span.start <= late.span.start) return { early, late };
  }
  return undefined;
}

function requirement({ items }: OrderPin): Requirement {
  return {
    name: "order",
    find(scope) {
      const { placed, missing } = placeItems(items, scope);
      return missing.length > 0 || firstOutOfOrder(placed) ? [] : placed.map(({ span }) => span);
    },
    explain(tried, where) {
      const { scope, placed, missing } = tried
        .map((each) => ({ scope: each.scope, ...placeItems(items, each.scope) }))
        .reduce((best, each) => (each.placed.length > best.placed.length ? each : best));
      const swapped = missing.length === 0 && firstOutOfOrder(placed);
      if (!swapped) {
        const [name] = missing.map(describeItem);
        return {
          at: startOf(scope),
          message: `The order cannot hold: ${name} is missing from ${where}.${whyUncounted(missing[0], scope)}`,
          help: "Restore it",
          entryHelp: ", or take it out of the entry.",
        };
      }
      const { document } = scope;
      const { early, late } = swapped;
      return {
        at: document.at(early.span),
        message: `Out of order: ${describeItem(early.item)} must come after ${describeItem(late.item)}.`,
        help: `Move it below line ${document.position(late.span.start).line}. Only the first occurrence of each counts.`,
        related: [{ at: document.at(late.span), message: `${describeItem(late.item)} is here` }],
      };
    },
  };
}

function describe({ items }: OrderPin): string {
  const names = items.map((item) => quote(item.phrase ?? item.pattern ?? item.section ?? "", 30));
  return `the order of ${listOf(names, "and", 4)}`;
}

function loosenings(was: OrderPin, now: OrderPin): Reasons {
  const key = ({ phrase, pattern, section, ignore_case }: Item): string =>
    JSON.stringify([
      phrase && plain(phrase),
      pattern,
      section?.toLowerCase(),
      Boolean(ignore_case),
    ]);
  const places = was.items.map((item) => now.items.map(key).indexOf(key(item)));
  return [
    places.some((place, i) => place <= (places[i - 1] ?? -1)) && "no longer orders the same items",
  ];
}

export const order: PinKind<OrderPin> = {
  name: "order",
  lists: { order: described("Things that must come in a given order.", list(shape)) },
  bareKey: "items",
  rule: "order",
  defaultPart: "body",
  isBan: false,
  describe,
  names: ({ items }) => items.flatMap(sectionName),
  requirement,
  loosenings,
};
