/** Where a subject's bytes are. */
import type { Document } from "../document/document.js";
import { MAIN_FILE } from "../pins/load.js";
import { tokensOf } from "../project/hosts.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { figure } from "../text/messages.js";
import { Source } from "../text/source.js";
import {
  allowanceOf,
  bytesOf,
  floorOf,
  namePin,
  offsetPast,
  pinsPast,
  tightestLimit,
  type Floor,
} from "./size.js";

export interface SectionSize {
  /** Null for all that comes before the first heading. */
  readonly heading: string | null;
  readonly depth: number;
  readonly line: number;
  /** Up to the next heading of any depth, so that sections add up. */
  readonly bytes: number;
  readonly lostBytes: number;
}

export interface BudgetReport {
  readonly name: string;
  readonly isDocument: boolean;
  readonly path: string;
  readonly bytes: number;
  readonly maxBytes: number | null;
  /** The skill's entry in `over_budget`. */
  readonly allowance: number | "any" | null;
  readonly tokens: number;
  readonly floor: number;
  readonly floorBlocks: Floor["blocks"];
  readonly referenceBytes: number;
  readonly referenceFiles: number;
  /** The earliest of the skill's own limit and the hosts' cuts, if the file reaches one. */
  readonly cut: {
    readonly line: number;
    readonly label: string;
    readonly lostPins: readonly string[];
  } | null;
  readonly sections: readonly SectionSize[];
}

const referencesOf = (skill: Skill): string[] =>
  skill.markdownPaths
    .filter((file) => file !== MAIN_FILE)
    .flatMap((file) => skill.text(file) ?? []);

export function budgetOf(subject: Subject, document: Document): BudgetReport {
  const limit = tightestLimit(subject, document);
  const measure = limit ?? { from: 0, endings: subject.lineEndings };
  const size = (start: number, end: number): number =>
    start < end ? bytesOf(document, { start, end }, measure.endings) : 0;
  const isOver = limit !== undefined && limit.kind !== "host" && limit.size > limit.max;
  const own = isOver
    ? {
        offset: offsetPast(document, limit),
        label: `the ${limit.kind === "policy" ? "ceiling" : "budget"} of ${figure(limit.max)} bytes`,
      }
    : undefined;
  const [cut] = [own, subject instanceof Skill ? subject.layoutCutOf(document) : undefined]
    .filter((each) => each !== undefined)
    .sort((a, b) => a.offset - b.offset);

  const parts = [{ title: null, depth: 0, start: measure.from }, ...document.sections];
  const floor = floorOf(subject, document, measure);
  const references = subject instanceof Skill ? referencesOf(subject) : [];
  return {
    name: subject.name,
    isDocument: !(subject instanceof Skill),
    path: subject.workspace.show(document.path),
    bytes: size(measure.from, document.text.length),
    maxBytes: limit?.max ?? null,
    allowance: allowanceOf(subject)?.value ?? null,
    tokens: tokensOf(document),
    floor: floor.bytes,
    floorBlocks: floor.blocks,
    referenceBytes: references.reduce(
      (sum, text) => sum + new Source("", text).size(measure.endings),
      0,
    ),
    referenceFiles: references.length,
    cut: cut
      ? {
          line: document.position(cut.offset).line,
          label: cut.label,
          lostPins: pinsPast(subject, document, cut.offset).map(namePin),
        }
      : null,
    sections: parts.map(({ title, depth, start }, index) => {
      const end = parts[index + 1]?.start ?? document.text.length;
      return {
        heading: title,
        depth,
        line: document.position(start).line,
        bytes: size(start, end),
        lostBytes: cut ? size(Math.max(start, cut.offset), end) : 0,
      };
    }),
  };
}
