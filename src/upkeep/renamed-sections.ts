/** What a section that is gone since HEAD is called now. */
import { ALIKE, clearBest, likeness, remembered, wordsOf, type Words } from "../change/likeness.js";
import type { Document } from "../document/document.js";
import type { Section } from "../document/sections.js";
import { findSections } from "../pins/section-name.js";
import { compareWording } from "../prose/compare.js";
import { quote } from "../text/messages.js";
import { contains } from "../text/span.js";
import { textStanding } from "./standing.js";

export interface NewName {
  readonly name: string;
  /** Why no entry may follow it. */
  readonly obstacle?: string;
}

const SAME_TITLE = 0.2;
const SAME_DEPTH = 0.1;

const pathOf = ({ parent, title }: Section): string =>
  parent ? `${pathOf(parent)}\n${title}` : title;

const wordsUnder = (document: Document, { heading, end }: Section): Words =>
  wordsOf(document.slice({ start: heading.end, end }));

/** "Phase *" for "Phase 1" and "Phase 2". */
function nameForAll(sections: readonly Section[]): string {
  const [first = "", ...others] = new Set(sections.map(({ title }) => title));
  if (others.length === 0) return first;
  let prefix = first;
  while (!others.every((title) => title.startsWith(prefix))) prefix = prefix.slice(0, -1);
  return `${prefix}*`;
}

/** One file, at HEAD and now. */
export class RenamedSections {
  readonly #wordsNow = remembered((section: Section) => wordsUnder(this.now, section));
  readonly #byPath: Map<string, Section>;
  readonly #arrivals: readonly Section[];

  constructor(
    readonly before: Document,
    private readonly now: Document,
  ) {
    const oldPaths = new Set(before.sections.map(pathOf));
    this.#byPath = new Map(now.sections.map((section) => [pathOf(section), section]));
    this.#arrivals = now.sections.filter((section) => !oldPaths.has(pathOf(section)));
  }

  /** The section itself if it is still there, or else the one new section that has most of its words. */
  readonly #successorOf = remembered((old: Section): Section | undefined => {
    const words = wordsUnder(this.before, old);
    const score = (section: Section): number => {
      const shared = likeness(words, this.#wordsNow(section));
      const title = section.title === old.title ? SAME_TITLE : 0;
      return shared < ALIKE ? 0 : shared + title + (section.depth === old.depth ? SAME_DEPTH : 0);
    };
    return this.#byPath.get(pathOf(old)) ?? clearBest(this.#arrivals, score);
  });

  #successorsOf(sections: readonly Section[]): Section[] {
    return sections.flatMap((section) => this.#successorOf(section) ?? []);
  }

  /** One step of a name such as `A > B`, for the sections at or above those that the whole name found. */
  #newStep(step: string, found: readonly Section[]): string {
    const old = findSections(this.before, step).filter((section) =>
      found.some((each) => contains(section, each)),
    );
    const successors = this.#successorsOf(old);
    const still = findSections(this.now, step);
    const [first] = successors;
    if (!first || successors.every((section) => still.includes(section))) return step;
    return `${/^#+ /.test(step) ? `${"#".repeat(first.depth)} ` : ""}${nameForAll(successors)}`;
  }

  #obstacleTo(old: Section): string | undefined {
    const section = this.#successorOf(old);
    if (!section) return undefined;
    const renamed = `section ${quote(old.title)} has become ${quote(section.title)}`;
    const standing = textStanding(this.now, section.start);
    if (standing && standing !== textStanding(this.before, old.start))
      return `${renamed}, which is ${standing}`;
    const { signals } = compareWording({ text: old.title }, [{ text: section.title }]);
    return signals.includes("negation") ? `${renamed}, which may say the opposite` : undefined;
  }

  /** A name that finds just what `name` found at HEAD, if there is one. */
  readonly newNameOf = remembered((name: string): NewName | undefined => {
    const old = findSections(this.before, name);
    const successors = new Set(this.#successorsOf(old));
    if (old.length === 0 || successors.size < old.length) return undefined;
    const steps = name.split(/\s+>\s+/).map((step) => this.#newStep(step, old));
    const paths = [...successors].map((section) => pathOf(section).split("\n").slice(-2));
    const fits = (candidate: string): boolean => {
      const found = findSections(this.now, candidate);
      return found.length === successors.size && found.every((each) => successors.has(each));
    };
    const candidates = [steps, [nameForAll([...successors])], ...paths];
    const fitting = candidates.map((each) => each.join(" > ")).find(fits);
    if (fitting === undefined) return undefined;
    return { name: fitting, obstacle: old.map((each) => this.#obstacleTo(each)).find(Boolean) };
  });
}
