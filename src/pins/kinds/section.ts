/** Required sections. */
import { entry } from "../../config/entry.js";
import { described, list, mapped, type Value } from "../../config/shape.js";
import type { Document } from "../../document/document.js";
import { quote } from "../../text/messages.js";
import type { Span } from "../../text/span.js";
import { common, position } from "../keys.js";
import type { PinKind } from "../kind.js";
import { missingSection, sectionsIn } from "../scope.js";
import { coversSection } from "../strictness.js";

const shape = entry({ ...common, ...position }, "section");

export type SectionPin = Value<typeof shape> & {
  readonly kind: "section";
  readonly depth?: number;
};

/** A section, up to the end of its last line that is not blank. */
export const filled = (document: Document, section: Span): Span => ({
  start: section.start,
  end: section.start + document.slice(section).trimEnd().length,
});

const nameWithDepth = ({ section, depth }: SectionPin): string =>
  depth && !section.startsWith("#") ? `${"#".repeat(depth)} ${section}` : section;

export const section: PinKind<SectionPin> = {
  name: "section",
  lists: { required_sections: described("Headings that must be present.", list(shape)) },
  olderLists: {
    required_h2_sections: described(
      "As `required_sections`, at depth 2 only. For files written for an earlier linter.",
      list(mapped(shape, (value) => ({ ...value, depth: 2 }))),
    ),
  },
  bareKey: "section",
  rule: "required-section",
  defaultPart: "body",
  isBan: false,
  describe: (pin) => `required section ${quote(pin.section)}`,
  requirement: (pin) => ({
    name: `section ${quote(pin.section)}`,
    find: (scope) =>
      sectionsIn(scope, pin.section)
        .filter((found) => (pin.depth ?? found.depth) === found.depth)
        .map((found) => filled(scope.document, found)),
    explain: ([{ scope }], where) => missingSection(nameWithDepth(pin), scope.document, where),
    pointAt: (match, { document }) => document.lineAt(match.start),
  }),
  loosenings: (was, now) => [
    !coversSection(nameWithDepth(was), nameWithDepth(now)) && "no longer asks for the same section",
  ],
};
