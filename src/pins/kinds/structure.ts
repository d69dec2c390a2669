/** Required sections, and order. */
import type { Document } from "../../document/document.js";
import type { Section } from "../../document/sections.js";
import { quote } from "../../text/messages.js";
import { spanAt, type Span } from "../../text/span.js";
import { findMatches } from "../match.js";
import { describeNeedle } from "../needle.js";
import { evaluateRequirement } from "../requirement.js";
import type { Outcome, PinContext } from "../result.js";
import type { OrderPin, SectionPin } from "../schema.js";
import { missingSection, startOf, type Scope } from "../scope.js";
import { findSections } from "../section-name.js";

const sectionsIn = ({ document, spans }: Scope, name: string): Section[] =>
  findSections(document, name).filter((section) => spanAt(spans, section.start));

/** A section, up to the end of its last line that is not blank. */
export const filled = (document: Document, section: Span): Span => ({
  start: section.start,
  end: section.start + document.slice(section).trimEnd().length,
});

export function evaluateSection(pin: SectionPin, context: PinContext): Outcome {
  const name = pin.section!;
  return evaluateRequirement(pin, context, {
    name: `section ${quote(name)}`,
    find: (scope) =>
      sectionsIn(scope, name)
        .filter((section) => (pin.depth ?? section.depth) === section.depth)
        .map((section) => filled(scope.document, section)),
    explain: (tried, where) =>
      missingSection(
        pin.depth && !name.startsWith("#") ? `## ${name}` : name,
        tried[0]!.scope.document,
        where,
      ),
  });
}

type Item = NonNullable<OrderPin["items"]>[number];

const describeItem = (item: Item): string =>
  item.section === undefined ? describeNeedle(item) : `section ${quote(item.section)}`;

export function evaluateOrder(pin: OrderPin, context: PinContext): Outcome {
  const items = pin.items!;
  const firsts = (scope: Scope): (Span | undefined)[] =>
    items.map((item) =>
      item.section === undefined
        ? findMatches(item, scope)[0]
        : sectionsIn(scope, item.section)[0]?.heading,
    );
  const firstOutOfOrder = (places: readonly Span[]): number =>
    places.findIndex((place, i) => i > 0 && place.start <= places[i - 1]!.start);

  return evaluateRequirement(pin, context, {
    name: "order",
    find(scope) {
      const places = firsts(scope);
      return places.every((place) => place !== undefined) && firstOutOfOrder(places) < 0
        ? places
        : [];
    },
    explain(tried, where) {
      const { scope, places } = tried
        .map((each) => ({ scope: each.scope, places: firsts(each.scope) }))
        .sort((a, b) => b.places.filter(Boolean).length - a.places.filter(Boolean).length)[0]!;
      if (!places.every((place) => place !== undefined)) {
        const item = describeItem(items[places.indexOf(undefined)]!);
        return {
          at: startOf(scope),
          message: `The order cannot hold: ${item} is missing from ${where}.`,
          help: "Restore it, or take it out of the entry.",
        };
      }
      const index = firstOutOfOrder(places);
      const [early, late] = [describeItem(items[index]!), describeItem(items[index - 1]!)];
      return {
        at: scope.document.at(places[index]!),
        message: `Out of order: ${early} must come after ${late}.`,
        help: `Move it below line ${scope.document.position(places[index - 1]!.start).line}. Only the first occurrence of each counts.`,
        related: [{ at: scope.document.at(places[index - 1]!), message: `${late} is here` }],
      };
    },
  });
}
