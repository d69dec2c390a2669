/** The file, the skill and the project as a rule is given them. Nothing is worked out until it is asked for. */
import type { Root } from "mdast";
import { dirname } from "#path";
import type { Document } from "../document/document.js";
import { frontmatterData, frontmatterText, type Value } from "../document/metadata.js";
import { relativePath } from "../files/files.js";
import { passagesOf, type Passage } from "../passages/passages.js";
import { MAIN_FILE } from "../pins/load.js";
import {
  enclosingSkill,
  skillsAndFixturesOf,
  skillsOf,
  type SkillRef,
} from "../project/discovery.js";
import type { Host } from "../project/config.js";
import type { Project } from "../project/project.js";
import { isReachable } from "../project/reachable.js";
import { projectsOf, type Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import { isFragment, isLinkedAs, isStray, isTemplate } from "../project/standing.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import type { RuleFile, RuleSkill } from "./contract.js";

export class LintedFile implements RuleFile {
  /** @param skill Undefined for a document. */
  constructor(
    readonly document: Document,
    readonly subject: Subject,
    readonly skill?: LintedSkill,
  ) {}

  get path(): string {
    const { document, subject } = this;
    return document === subject.main
      ? subject.mainName
      : relativePath(subject.folder, document.path);
  }

  get text(): string {
    return this.document.text;
  }

  get tree(): Root {
    return this.document.tree;
  }

  get passages(): readonly Passage[] {
    return passagesOf(this.document);
  }
}

export class LintedSkill implements RuleSkill {
  #files?: LintedFile[];

  constructor(readonly subject: Skill) {}

  get name(): string {
    return this.subject.name;
  }

  /** SKILL.md, unless it cannot be read. */
  get main(): Document | undefined {
    return this.subject.main;
  }

  get frontmatter(): Readonly<Record<string, unknown>> {
    return this.main?.once(frontmatterData) ?? {};
  }

  get files(): readonly LintedFile[] {
    const { subject } = this;
    return (this.#files ??= subject.documents.map((each) => new LintedFile(each, subject, this)));
  }

  get hosts(): readonly Host[] {
    return this.subject.project.hosts;
  }

  /** A text value of the frontmatter, with its place, even where other lines are not valid YAML. */
  field(key: string): Value | undefined {
    return this.main && frontmatterText(this.main, key);
  }

  get isFragment(): boolean {
    return isFragment(this.subject);
  }

  get isTemplate(): boolean {
    return isTemplate(this.subject);
  }

  get isStray(): boolean {
    return isStray(this.subject);
  }

  isLinkedAs(name: string): boolean {
    return isLinkedAs(this.subject, name);
  }

  /** Whether a chain of mentions leads from SKILL.md to one of its files. */
  reaches(file: string): boolean {
    return isReachable(this.subject, file);
  }

  /** The skill that this one lies inside. */
  get outer(): LintedSkill | undefined {
    const folder = enclosingSkill(this.subject.workspace, this.subject.folder);
    return folder === undefined ? undefined : this.other({ folder, main: MAIN_FILE });
  }

  other(ref: SkillRef): LintedSkill {
    return new LintedSkill(new Skill(this.subject.workspace, ref));
  }
}

export class LintedProject {
  constructor(
    readonly project: Project,
    readonly workspace: Workspace,
    readonly selection: Selection,
  ) {}

  /** Whether all of it was asked for. */
  get isWhole(): boolean {
    return this.selection.wholeProjects.has(this.project);
  }

  /** Selected or not. */
  get skills(): readonly SkillRef[] {
    return skillsOf(this.workspace, this.project);
  }

  get skillsAndFixtures(): readonly SkillRef[] {
    return skillsAndFixturesOf(this.workspace, this.project);
  }

  open(ref: SkillRef): LintedSkill {
    return new LintedSkill(new Skill(this.workspace, ref));
  }

  owns(path: string): boolean {
    return this.workspace.projectOf(dirname(path)) === this.project;
  }
}

/** With those in which the selection found only something that could not be linted. */
export function projectsLinted(selection: Selection, workspace: Workspace): Project[] {
  const { orphans, dangling, flat, manifests, unlistable } = selection;
  const strays = [
    ...orphans,
    ...dangling,
    ...flat,
    ...manifests.map(({ source }) => source.path),
    ...unlistable.map(({ path }) => path),
  ];
  const projects = new Set([
    ...projectsOf(selection, workspace),
    ...strays.map((path) => workspace.projectOf(dirname(path))),
  ]);
  return [...projects];
}
