/** Turns an entry's `file`, `section`, `between` and `in` into the text that it applies to. */
import type { Document } from "../document/document.js";
import { frontmatterText } from "../document/metadata.js";
import type { Section } from "../document/sections.js";
import { listOf, nearest, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { intersect, merge, spanAt, subtract, type Span } from "../text/span.js";
import { MAIN_FILE, type Part } from "./keys.js";
import { findMarker, type Haystack } from "./match.js";
import type { Failure, SkillFiles } from "./result.js";
import type { Pin } from "./schema.js";
import { coversAllMarkdown, filesOf } from "./scope-files.js";
import { findSections } from "./section-name.js";

export { filesOf, isGlob } from "./scope-files.js";

export interface Scope extends Haystack {
  /** The file's path inside the skill. */
  readonly file: string;
  /** The one section that this scope is, under `each`. */
  readonly section?: Section;
}

export interface Resolved {
  readonly scopes: Scope[];
  /** The parts of the scope that are gone. */
  readonly failures: Failure[];
  /** Whether a file was left out as unreadable, which is reported once, under its own rule. */
  readonly partial: boolean;
}

export const isEach = (pin: Pin): boolean => "each" in pin && pin.each === true;

/** The section that narrows the scope. In a required section, `section` is what is looked for instead. */
export const enclosingSection = (pin: Pin): string | undefined =>
  pin.kind === "section" ? undefined : pin.section;

function spansOfPart(document: Document, part: Part): Span[] | undefined {
  switch (part) {
    case "file":
      return [document.whole];
    case "body":
      return [document.body];
    case "prose":
      return subtract(document.body, document.codeBlocks);
    case "code":
      return [...document.codeBlocks];
    case "frontmatter":
      return document.frontmatter && [document.frontmatter.yaml];
    case "description": {
      const description = frontmatterText(document, "description");
      return description && [description];
    }
  }
}

/** The first line of a scope that has any text, for a finding that has nowhere nearer to point. */
export function startOf({ document, spans }: Haystack): Location {
  const from = spans[0]?.start ?? document.body.start;
  const skipped = document.text.slice(from, from + 2000).search(/\S/);
  const start = skipped < 0 ? 0 : from + skipped;
  return document.at({ start, end: document.lineAt(start).end });
}

export const sectionsIn = ({ document, spans }: Scope, name: string): Section[] =>
  findSections(document, name).filter((section) => spanAt(spans, section.start));

export function missingSection(name: string, document: Document, where: string): Failure {
  const last = (name.split(" > ").at(-1) ?? name).replace(/^#+ /, "");
  const title = nearest(
    last,
    document.sections.map((section) => section.title),
  );
  const near = document.sections.find((section) => section.title === title);
  const count = (titles: readonly string[]): number =>
    titles.filter((each) => each.toLowerCase() === last.toLowerCase()).length;
  const isSample =
    count(document.headingTitles) > count(document.sections.map((each) => each.title));
  const why = isSample ? " A heading in a block quote or an example tag does not count." : "";
  return {
    at: near ? document.at(near.heading) : startOf({ document, spans: [document.body] }),
    message: `Section ${quote(name)} is missing from ${where}.${why}${near ? ` The nearest heading is ${quote(`${"#".repeat(near.depth)} ${near.title}`)}.` : ""}`,
    help: "Restore the heading",
    entryHelp: ". If it was renamed on purpose, give the entry its new name.",
  };
}

/** Narrows `spans` to what lies between the two markers, or says which is gone. */
function between(
  [from, to]: readonly [string, string],
  haystack: Haystack,
  part: Part,
  where: string,
): Span[] | Failure {
  const { document, spans, description } = haystack;
  // A marker may be anywhere in the body, though only its prose or its code is in scope.
  const searched = part === "prose" || part === "code" ? "body" : part;
  const region = spansOfPart(document, searched)?.[0] ?? document.body;
  const starts = findMarker(from, { document, spans: [region], description });
  const start = starts.find((match) => intersect([match], spans).length > 0) ?? starts[0];
  const help = { help: "Restore the marker", entryHelp: ", or correct the entry's `between`." };
  if (!start)
    return {
      at: startOf(haystack),
      message: `The marker ${quote(from)} is missing from ${where}.`,
      ...help,
    };
  const [end] = findMarker(to, {
    document,
    spans: [{ start: start.end, end: region.end }],
    description,
  });
  if (!end)
    return {
      at: document.at(start),
      message: `The marker ${quote(to)} does not follow ${quote(from)} in ${where}.`,
      ...help,
    };
  const narrowed = intersect(spans, [{ start: start.start, end: end.start }]);
  if (narrowed.length > 0 || part === "code") return narrowed;
  return {
    at: document.at(start),
    message: `The text between ${quote(from)} and ${quote(to)} is outside the entry's scope in ${where}.`,
    ...help,
  };
}

function scopesInFile(
  pin: Pin,
  part: Part,
  file: string,
  document: Document,
  where: string,
): (Scope | Failure)[] {
  const whole = spansOfPart(document, part);
  if (!whole)
    return [
      {
        at: document.at(document.line(1)),
        message: `There is no ${part} in ${where}.`,
        help: `Restore the ${part}`,
        entryHelp: ", or change the entry's `in`.",
      },
    ];
  const name = enclosingSection(pin);
  const sections = name === undefined ? [] : findSections(document, name);
  if (name !== undefined && sections.length === 0) return [missingSection(name, document, where)];
  if (name !== undefined && (part === "frontmatter" || part === "description")) {
    return [
      {
        at: pin.origin.at,
        message: `A section is never inside the ${part}, so this entry applies to nothing.`,
        help: "Remove `section` or `in`.",
      },
    ];
  }
  const each = isEach(pin) && name !== undefined;
  return (each ? sections.map((section) => [section]) : [sections]).map((group) => {
    const scope: Scope = {
      file,
      document,
      spans: name === undefined ? whole : intersect(merge(group), whole),
      description: part === "description",
      section: each ? group[0] : undefined,
    };
    if (!pin.between) return scope;
    const spans = between(pin.between, scope, part, where);
    return Array.isArray(spans) ? { ...scope, spans } : spans;
  });
}

function hasLostMarker(pin: Pin, file: string, document: Document): boolean {
  // A reference that nobody named may use the first marker's words by chance.
  if (!pin.between || (coversAllMarkdown(pin) && file !== MAIN_FILE)) return false;
  if (pin.section !== undefined && findSections(document, pin.section).length === 0) return false;
  return (
    pin.file?.includes(file) === true ||
    findMarker(pin.between[0], { document, spans: [document.whole] }).length > 0
  );
}

/** For a search of the text as it was written, from which no view has taken a conflict out. */
export function withoutNeverCounted(scope: Scope): Scope {
  const { document, spans } = scope;
  if (document.neverCounted.length === 0) return scope;
  return { ...scope, spans: spans.flatMap((span) => subtract(span, document.neverCounted)) };
}

const describeFiles = (pin: Pin): string =>
  coversAllMarkdown(pin) ? "the skill's markdown" : listOf(pin.file ?? [MAIN_FILE], "or", 4);

export function resolveScopes(
  pin: Pin,
  skill: SkillFiles,
  defaultPart: Part,
  { isBan = false } = {},
): Resolved {
  const { files, failure } = filesOf(pin, skill);
  if (failure) return { scopes: [], failures: [failure], partial: false };
  const each = isEach(pin);
  const isAsWritten = ("raw" in pin && pin.raw === true) || pin.in === "description";
  const scopes: Scope[] = [];
  const failures: Failure[] = [];
  let partial = false;
  let lostMarker: Failure | undefined;
  for (const file of files) {
    const document = skill.document(file);
    if (!document) {
      partial = true;
      continue;
    }
    const where = each || pin.between ? file : describeFiles(pin);
    for (const found of scopesInFile(pin, pin.in ?? defaultPart, file, document, where)) {
      if ("spans" in found) {
        scopes.push(isAsWritten && !isBan ? withoutNeverCounted(found) : found);
        continue;
      }
      failures.push(found);
      // A ban must not go quiet on one file because another still has the markers.
      if (isBan && hasLostMarker(pin, file, document)) lostMarker ??= found;
    }
  }
  if (each) return { scopes, failures, partial };
  if (lostMarker) return { scopes, failures: [lostMarker], partial };
  return { scopes, failures: scopes.length > 0 || partial ? [] : failures.slice(0, 1), partial };
}

/** Such as `section "Input" of references/a.md`. With `scope`, names that one of the entry's several. */
export function describeScope(pin: Pin, scope?: Scope): string {
  const section = scope?.section?.title ?? enclosingSection(pin);
  const parts = [
    pin.in &&
      pin.in !== "file" &&
      pin.in !== "body" &&
      `the ${pin.in === "code" ? "code blocks" : pin.in}`,
    pin.between && `the text between ${quote(pin.between[0], 40)} and ${quote(pin.between[1], 40)}`,
    section !== undefined && `section ${quote(section)}`,
    scope?.file ?? describeFiles(pin),
  ];
  return parts.filter(Boolean).join(" of ");
}
