/** What any rule may rely on. A built-in rule is given more: see rule.ts. */
import type { Node, Root } from "mdast";
import type { Severity } from "../config/rule-ids.js";
import type { Passage } from "../passages/passages.js";
import type { Span } from "../text/span.js";

/** A markdown file. `tree` and `passages` are made when first asked for, so test `text` first. */
export interface RuleFile {
  /** From the skill's folder, such as `SKILL.md`. A document's is from the project's root. */
  readonly path: string;
  /** With LF endings and no BOM. Every offset refers to it. */
  readonly text: string;
  readonly tree: Root;
  readonly passages: readonly Passage[];
}

export interface RuleSkill {
  /** The name of its folder. */
  readonly name: string;
  /** Empty when there is none, or it is not a valid map of keys. */
  readonly frontmatter: Readonly<Record<string, unknown>>;
  /** Its readable markdown files, SKILL.md first. */
  readonly files: readonly RuleFile[];
  /** The hosts that its project writes for. */
  readonly hosts: readonly string[];
}

export interface RuleReport {
  /** A span is of the file being checked, or of SKILL.md. With no `at`, the report is about all of that file. */
  readonly at?: Node | Passage | Span;
  readonly message: string;
  /** What to write instead. */
  readonly help?: string;
  /**
   * What tells this fault from the rule's others in the file, where the text at `at` does not. Users
   * keep it in skillpin-accepted.yaml, so a change to it brings their accepted findings back.
   */
  readonly about?: string;
}

export interface RuleContext {
  /** From `rules: { id: [level, options] }`. Empty when none are given. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly report: (report: RuleReport) => void;
}

/** A small project, as file paths and their text. */
export type Example = Readonly<Record<string, string>>;

export interface PlainRule {
  readonly id: string;
  readonly severity: Severity;
  /** One line. */
  readonly summary: string;
  /** What it reports, and why that harms, in markdown. */
  readonly description?: string;
  /** What to write instead. */
  readonly remedy?: string;
  /** Gives at least one finding of this rule, and no other. */
  readonly failing?: Example;
  /** The files that differ from `failing`, after which there are no findings. An empty text removes the file. */
  readonly passing?: Example;
  /** Called for each markdown file of a skill, and for each document. */
  checkFile?(file: RuleFile, context: RuleContext): void;
  checkSkill?(skill: RuleSkill, context: RuleContext): void;
}

/** The default export of a file or package that `plugins` lists. */
export interface Plugin {
  /** Its findings have the id `name/rule`. */
  readonly name: string;
  readonly rules: readonly PlainRule[];
}

/** A SKILL.md for a rule's examples. */
export const exampleSkill = (body: string, name = "release"): string =>
  `---\nname: ${name}\ndescription: Cuts a release.\n---\n\n${body}\n`;
