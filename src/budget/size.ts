/** A subject's size against each limit that binds it. */
import type { Document } from "../document/document.js";
import { evaluate } from "../pins/evaluate.js";
import { findCopies } from "../pins/kinds/shared-block.js";
import type { Pin } from "../pins/schema.js";
import { HOST_LIMITS } from "../project/hosts.js";
import { hasBrokenPinsFile, type OuterLimits, type Subject } from "../project/subject.js";
import { figure, listOf, plural, quote } from "../text/messages.js";
import type { LineEndings, Location } from "../text/source.js";
import { merge, type Span } from "../text/span.js";

export interface ByteLimit {
  readonly kind: "budget" | "policy" | "host" | "ratchet";
  readonly max: number;
  /** The subject's size, as this limit measures it. */
  readonly size: number;
  /** The offset that the measure starts at. */
  readonly from: number;
  readonly endings: LineEndings;
}

export const bytesOf = (document: Document, { start, end }: Span, endings: LineEndings): number =>
  document.bytesTo(end, endings) - (start === 0 ? 0 : document.bytesTo(start, endings));

/** The limit with the least headroom, leaving the ratchet aside. A declared limit stands in for the host's cut. */
export function tightestLimit(subject: Subject, document: Document): ByteLimit | undefined {
  const { budget, outerLimits } = subject;
  const limit = (
    kind: ByteLimit["kind"],
    max: number | undefined,
    from: number,
    endings: LineEndings,
  ): ByteLimit[] =>
    max === undefined
      ? []
      : [
          {
            kind,
            max,
            from,
            endings,
            size: bytesOf(document, { start: from, end: document.text.length }, endings),
          },
        ];
  const limits = [
    ...limit(
      "budget",
      budget.max_bytes,
      budget.measure === "body" ? document.body.start : 0,
      subject.lineEndings,
    ),
    ...limit("policy", outerLimits.ceiling, 0, "crlf"),
  ];
  if (limits.length === 0 && outerLimits.isCutBy("codex"))
    return limit("host", HOST_LIMITS.codexBytes, 0, subject.lineEndings)[0];
  // Under a ratchet the ceiling's measure comes first, or a skill could make room by measuring itself another way.
  const ceiling = limits.find(({ kind, size, max }) => kind === "policy" && size > max);
  if (ceiling && allowanceOf(subject)) return ceiling;
  return limits.sort((a, b) => a.max - a.size - (b.max - b.size))[0];
}

export const allowanceOf = (subject: Subject): OuterLimits["allowance"] =>
  subject.outerLimits.allowance;

/** The limit that the subject is over, once the ratchet has had its say. */
export function brokenLimit(subject: Subject, document: Document): ByteLimit | undefined {
  const limit = tightestLimit(subject, document);
  if (!limit || limit.size <= limit.max) return undefined;
  // A pins file that could not be read may well have declared a budget.
  if (limit.kind === "host" && hasBrokenPinsFile(subject)) return undefined;
  const allowed = allowanceOf(subject)?.value;
  if (allowed === undefined) return limit;
  return allowed === "any" || limit.size <= allowed
    ? undefined
    : { ...limit, kind: "ratchet", max: allowed };
}

/** The offset of the first character past a limit. */
export const offsetPast = (document: Document, { max, from, endings }: ByteLimit): number =>
  document.offsetPast(max + (from === 0 ? 0 : document.bytesTo(from, endings)), endings);

export interface Floor {
  readonly bytes: number;
  /** Largest first. A block inside another is counted once in `bytes`. */
  readonly blocks: readonly { readonly label: string; readonly bytes: number }[];
}

/** The frontmatter, shared blocks and required sections: what no rewording of the rest can save. */
export function floorOf(
  subject: Subject,
  document: Document,
  { from, endings }: Pick<ByteLimit, "from" | "endings">,
): Floor {
  const blocks: (Span & { label: string })[] = [];
  if (from < document.body.start)
    blocks.push({ start: 0, end: document.body.start, label: "frontmatter" });
  for (const name of subject.project.sharedBlocks) {
    for (const { start, end } of findCopies(document, name).copies)
      blocks.push({ start, end, label: `shared block ${name}` });
  }
  const required = subject.results
    .filter(({ pin }) => pin.kind === "section")
    .flatMap(({ matches }) => matches.filter((match) => match.source === document));
  for (const { start, end, title } of document.sections) {
    if (required.some((match) => match.start === start))
      blocks.push({ start, end, label: `section ${quote(title, 40)}` });
  }
  return {
    bytes: merge(blocks).reduce((sum, span) => sum + bytesOf(document, span, endings), 0),
    blocks: blocks
      .map((block) => ({ label: block.label, bytes: bytesOf(document, block, endings) }))
      .sort((a, b) => b.bytes - a.bytes),
  };
}

/** The rest of the line from `offset`, or all of it when only its ending is past the limit. */
export function lineFrom(document: Document, offset: number): Location {
  const line = document.lineAt(offset);
  return document.at(offset < line.end ? { start: offset, end: line.end } : line);
}

/** The pins that hold now, and would not if the file ended at `offset`. */
export function pinsPast(subject: Subject, document: Document, offset: number): Pin[] {
  return subject.results
    .filter(({ pin, matches }) => {
      const isPast = (match: Location): boolean => match.source === document && match.end > offset;
      const needsAll = pin.kind === "order" || ("each" in pin && pin.each === true);
      if (!matches.some(isPast)) return false;
      // A phrase is evaluated only as far as some match, which need not be its first.
      if (pin.kind === "phrase" && !needsAll)
        return (
          evaluate({ ...pin, within_bytes: document.bytesTo(offset, subject.lineEndings) }, subject)
            .failures.length > 0
        );
      return needsAll || matches.every(isPast);
    })
    .map(({ pin }) => pin);
}

export function namePin(pin: Pin): string {
  if (pin.id !== undefined) return `\`${pin.id}\``;
  const words =
    pin.kind === "phrase"
      ? (pin.sentence ?? pin.phrase)
      : pin.kind === "section"
        ? pin.section
        : undefined;
  return words === undefined ? `\`${pin.origin.path}\`` : quote(words, 40);
}

/** A sentence on the sections and pins that lie past `offset`, starting with a space, or nothing. */
export function describeLoss(subject: Subject, document: Document, offset: number): string {
  const partly = document.sectionAt(offset - 1);
  const lost = document.sections.filter((section) => section.start >= offset);
  const outermost = lost.filter((section) => !section.parent || section.parent.start < offset);
  const isCutShort =
    partly !== undefined && document.text.slice(offset, lost[0]?.start).trim() !== "";
  const pins = pinsPast(subject, document, offset);
  const names = pins.map(namePin);
  const parts = [
    isCutShort && `the rest of ${quote(partly.title, 40)}`,
    outermost.length > 0 &&
      `${outermost.length === 1 ? "section" : "sections"} ${listOf(
        outermost.map((section) => quote(section.title, 40)),
        "and",
        4,
      )}`,
    pins.length > 0 && `${plural(pins.length, "pin")} (${listOf(names, "and", 3)})`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? ` Past the limit: ${parts.join("; ")}.` : "";
}

export const describeBlocks = ({ blocks }: Floor): string =>
  listOf(
    blocks.map(({ label, bytes }) => `${label} (${figure(bytes)})`),
    "and",
    5,
  );
