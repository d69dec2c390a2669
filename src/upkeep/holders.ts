/** The pins that an edit to a file, or to one line of it, could fail. */
import type { Document } from "../document/document.js";
import { explainFailure } from "../follow/explain.js";
import { entryOf } from "../pins/groups.js";
import { kindOf } from "../pins/kinds/index.js";
import type { Attempt } from "../pins/requirement.js";
import type { Failure, PinResult } from "../pins/result.js";
import type { Pin } from "../pins/schema.js";
import { filesOf } from "../pins/scope.js";
import { findSections } from "../pins/section-name.js";
import { markersOf, survey } from "../pins/survey.js";
import type { Subject } from "../project/subject.js";
import { withLeadIns } from "../prose/sentence.js";
import { passagesFor } from "../pins/sentence.js";
import { sentencesIn, type Passage } from "../passages/sentences.js";
import type { Location } from "../text/source.js";
import { overlaps, spanAt, type Span } from "../text/span.js";
import { spanOfNode } from "../text/yaml.js";
import { isReported } from "./coverage.js";

/**
 * How a pin bears on the place. It `matches` there, `bans` something there, has its `lead-in` or an
 * edge of its `scope` there, `fails` there, `names` the file, or is `declared` there.
 */
type Role = "matches" | "bans" | "lead-in" | "scope" | "fails" | "names" | "declared";

export interface Holder {
  readonly pin: Pin;
  readonly role: Role;
  /** All of them, in any file. A ban's are the text that breaks it. */
  readonly matches: readonly Location[];
  readonly failures: readonly Failure[];
  /** Whether its rule is turned off, so that no failure is reported. */
  readonly isOff: boolean;
}

/** A line with its ending, widened to whole sentences, so that wrapping does not change the answer. */
function reachOf(document: Document, line: number): Span {
  const { start, end } = document.line(line);
  const sentences = sentencesIn(document, { start, end });
  return {
    start: Math.min(start, sentences[0]?.start ?? start),
    end: Math.max(end + 1, sentences.at(-1)?.end ?? end),
  };
}

const headingAt = (document: Document, offset: number): Span =>
  spanAt(document.outline.blocks, offset) ?? document.lineAt(offset);

/** A required section holds its heading, and none of its text. */
const heldBy = (pin: Pin, { scope, matches }: Attempt): Span[] =>
  pin.kind === "section" ? matches.map(({ start }) => headingAt(scope.document, start)) : matches;

function leadInsOf(pin: Pin, { scope: { document }, matches }: Attempt): Span[] {
  const sentences = (): Passage[] => matches.flatMap((match) => sentencesIn(document, match));
  if (pin.kind === "condition") return sentences().flatMap((each) => withLeadIns(each).slice(1));
  if (pin.kind !== "phrase") return [];
  return matches
    .flatMap((match) => passagesFor(pin, document, match))
    .flatMap(({ row, leadIn, column = [], block }) => [
      ...(pin.lead_in === undefined ? [] : (row ?? [leadIn ?? block.listIntro ?? block])),
      ...(pin.column === undefined ? [] : column),
    ]);
}

function edgesOf(pin: Pin, { scope }: Attempt): Span[] {
  const name = pin.kind === "section" ? undefined : pin.section;
  const sections = name === undefined ? [] : findSections(scope.document, name);
  return [...markersOf(pin, scope), ...sections.map(({ heading }) => heading)];
}

function roleOf(
  { pin, failures }: PinResult,
  attempts: readonly Attempt[],
  document: Document,
  reach: Span | undefined,
): Role | undefined {
  const here = attempts.filter(({ scope }) => scope.document === document);
  const touches = (spansOf: (attempt: Attempt) => readonly Span[]): boolean =>
    here.flatMap(spansOf).some((span) => !reach || overlaps(span, reach));
  const { isBan } = kindOf(pin);
  // A count that allows no match forbids its words, as a ban does.
  const forbids = isBan || (pin.kind === "phrase" && pin.count?.max === 0);
  if (forbids && touches(({ scope }) => scope.spans)) return "bans";
  if (touches((attempt) => heldBy(pin, attempt))) return "matches";
  if (!reach) return failures.length > 0 ? "fails" : undefined;
  if (touches((attempt) => leadInsOf(pin, attempt))) return "lead-in";
  if (touches((attempt) => edgesOf(pin, attempt))) return "scope";
  // Words that are gone are reported at the top of their scope, which says nothing about that line.
  const failsHere = failures.some(
    ({ at, fate }) => fate?.kind !== "gone" && at.source === document && overlaps(at, reach),
  );
  return failsHere ? "fails" : undefined;
}

const attemptsOf = ({ pin, timedOut }: PinResult, subject: Subject): Attempt[] =>
  timedOut ? [] : (survey(pin, subject) ?? []);

function holderOf(
  subject: Subject,
  result: PinResult,
  role: Role,
  attempts: readonly Attempt[] = attemptsOf(result, subject),
): Holder {
  const { pin, failures } = result;
  const matches = attempts.flatMap((attempt) =>
    heldBy(pin, attempt).map((span) => attempt.scope.document.at(span)),
  );
  return { pin, role, matches, failures, isOff: !isReported(subject, pin) };
}

const explained = (result: PinResult, subject: Subject): PinResult => ({
  ...result,
  failures: result.failures.map((failure) => explainFailure(failure, result.pin, subject)),
});

/** @param file Its path from the subject's folder. */
export function holdersOf(subject: Subject, file: string, line?: number): Holder[] {
  const document = subject.isBinary(file) ? undefined : subject.document(file);
  const reach = document && line !== undefined ? reachOf(document, line) : undefined;
  return subject.results.flatMap((verdict) => {
    const { pin } = verdict;
    if (document && filesOf(pin, subject).files.includes(file)) {
      const result = explained(verdict, subject);
      const attempts = attemptsOf(result, subject);
      const role = roleOf(result, attempts, document, reach);
      if (role) return holderOf(subject, result, role, attempts);
    }
    const isNamed = pin.enforced_by === file || (pin.kind === "read" && pin.reference === file);
    return isNamed && line === undefined
      ? holderOf(subject, explained(verdict, subject), "names")
      : [];
  });
}

function isWrittenOn({ origin: { at, node } }: Pin, line: number): boolean {
  const { start, end } = spanOfNode(node);
  const written = at.source.slice({ start, end }).trimEnd();
  return overlaps({ start, end: start + written.length }, at.source.line(line));
}

/** The pins that are written in a pins file or in skillpin.yaml, or on one line of it. */
export function declaredIn(
  subject: Subject,
  isFile: (path: string) => boolean,
  line?: number,
): Holder[] {
  const inEntry = subject.pins.filter(
    (pin) => isFile(pin.origin.at.source.path) && (line === undefined || isWrittenOn(pin, line)),
  );
  // The line of one phrase of an `all_of` asks about that phrase alone.
  const isOnLine = ({ origin: { at } }: Pin): boolean =>
    line !== undefined && overlaps(at, at.source.line(line));
  const narrowed = new Set(inEntry.filter(isOnLine).map(entryOf));
  const asked = new Set(inEntry.filter((pin) => isOnLine(pin) || !narrowed.has(entryOf(pin))));
  if (asked.size === 0) return [];
  return subject.results
    .filter(({ pin }) => asked.has(pin))
    .map((result) => holderOf(subject, explained(result, subject), "declared"));
}
