/** The name that an entry must now give for a file or a section that was renamed. */
import picomatch from "picomatch";
import { comparisonOf } from "./comparison.js";
import { renamedFile, renamedSection } from "../compare/renamed.js";
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { findSections, lastStep } from "../pins/section-name.js";
import type { Subject } from "../project/subject.js";
import { contains } from "../text/span.js";
import { nameOfSection } from "./section-names.js";

export interface NewPath {
  /** The path or glob to write. */
  readonly path: string;
  /** The files that it selects. */
  readonly files: readonly string[];
}

/** Undefined unless what `written` selected was renamed. A glob follows its folder. */
export function newPathOf(written: string, base: Subject, subject: Subject): NewPath | undefined {
  const comparison = comparisonOf(base, subject);
  if (base.has(written)) {
    const path = renamedFile(comparison, written);
    return path === undefined || path === written ? undefined : { path, files: [path] };
  }
  const isMatch = picomatch(written, { dot: true });
  if (subject.paths.some((file) => isMatch(file))) return undefined;
  const old = base.paths.filter((file) => isMatch(file));
  const files = old.flatMap((file) => renamedFile(comparison, file) ?? []);
  const [first] = files;
  if (first === undefined || files.length < old.length) return undefined;
  const { base: folder, glob } = picomatch.scan(written);
  const depth = (old[0] ?? "").slice(folder.length + 1).split("/").length;
  const path = [...first.split("/").slice(0, -depth), glob].join("/");
  const isNewMatch = picomatch(path, { dot: true });
  return files.every((file) => isNewMatch(file)) ? { path, files } : undefined;
}

/** One file, in the base and now. */
export interface FileVersions {
  readonly before: Document;
  readonly now: Document;
  /** Undefined when the section is gone, or is in another file. */
  successorOf(section: Section): Section | undefined;
}

export function versionsOf(
  file: string,
  base: Subject,
  subject: Subject,
): FileVersions | undefined {
  const comparison = comparisonOf(base, subject);
  const renamed = renamedFile(comparison, file);
  const [before, now] = [base.document(file), renamed && subject.document(renamed)];
  if (!before || !now) return undefined;
  return {
    before,
    now,
    successorOf(section) {
      const found = renamedSection(comparison, before, section);
      return found?.document === now ? found.section : undefined;
    },
  };
}

/** "Phase *" for "Phase 1" and "Phase 2". */
function nameForAll(sections: readonly Section[]): string {
  const [first = "", ...others] = new Set(sections.map(({ title }) => title));
  if (others.length === 0) return first;
  let prefix = first;
  while (!others.every((title) => title.startsWith(prefix))) prefix = prefix.slice(0, -1);
  return `${prefix}*`;
}

/** One step of a name such as `A > B`, for the sections at or above those that the whole name found. */
function newStep(step: string, found: readonly Section[], file: FileVersions): string {
  const successors = findSections(file.before, step)
    .filter((section) => found.some((each) => contains(section, each)))
    .flatMap((section) => file.successorOf(section) ?? []);
  const still = findSections(file.now, step);
  const [first] = successors;
  if (!first || successors.every((section) => still.includes(section))) return step;
  return `${/^#+ /.test(step) ? `${"#".repeat(first.depth)} ` : ""}${nameForAll(successors)}`;
}

/** A name that finds just what `name` found in the base, if there is one. */
export function newSectionName(name: string, file: FileVersions): string | undefined {
  const old = findSections(file.before, name);
  const successors = [...new Set(old.flatMap((section) => file.successorOf(section) ?? []))];
  if (old.length === 0 || successors.length < old.length) return undefined;
  const steps = name.split(/\s+>\s+/).map((step) => newStep(step, old, file));
  const paths = successors.map(({ parent, title }) => (parent ? [parent.title, title] : [title]));
  const [only] = successors.length === 1 && !/[*#]/.test(name) ? successors : [];
  const lasting = only && nameOfSection(file.now, only);
  // A name that was no path becomes one only if it must.
  const short = lasting && !name.includes(">") ? [[lastStep(lasting)]] : [];
  return [...short, ...(lasting ? [[lasting]] : []), steps, [nameForAll(successors)], ...paths]
    .map((each) => each.join(" > "))
    .find((candidate) => {
      const found = findSections(file.now, candidate);
      return found.length === successors.length && found.every((each) => successors.includes(each));
    });
}
