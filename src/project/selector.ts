/** Gathers the skills and documents that a file or a folder belongs to, or holds. */
import { basename, dirname } from "#path";
import { child, isDanglingLink, isInside, isSameFile } from "../files/files.js";
import { MAIN_FILE } from "../pins/load.js";
import { ACCEPTED_NAME } from "./accepted.js";
import {
  aliasesOf,
  projectsAround,
  skillsDeclaredBy,
  skillsEnforcedBy,
  skillsUsing,
} from "./dependents.js";
import {
  claimOf,
  discover,
  enclosingSkill,
  orphansIn,
  projectsIn,
  skillAround,
  skillsOf,
  type Found,
  type SkillRef,
} from "./discovery.js";
import { documentsIn, holdsCopy, isListed } from "./document-selection.js";
import type { DocumentRef, Documents, Unmatched } from "./documents.js";
import { isFixture, isSkippedSkill } from "./fixtures.js";
import { isFlatSkill } from "./flat-skills.js";
import { foldersUpFrom } from "./layout.js";
import { manifestPlace, manifestsIn, type Manifest } from "./manifests.js";
import type { Project } from "./project.js";
import { Skill } from "./skill.js";
import { CONFIG_NAMES, type Workspace } from "./workspace.js";

export interface Selection
  extends Omit<Found, "links" | "configs" | "manifests" | "flat">, Documents {
  /** The paths that were given. */
  readonly asked: readonly string[];
  /** The real folders of the skills that were left out as test fixtures. */
  readonly skipped: readonly string[];
  /** The links in a `skills` folder that lead to nothing. */
  readonly dangling: readonly string[];
  /** The skills that were saved as one file in a `skills` folder. */
  readonly flat: readonly string[];
  /** Those at the paths, and those of the plugins around them. */
  readonly manifests: readonly Manifest[];
  /** The projects that were asked for as a whole. Only these are checked for entries that name no skill. */
  readonly wholeProjects: Set<Project>;
  /** The projects that have a copy, by `identical`, at one of the paths. */
  readonly withCopies: ReadonlySet<Project>;
}

export class Selector {
  /** The PATHs that what is being added comes from. A file that was only touched has none. */
  named: readonly string[] = [];
  readonly #dangling = new Set<string>();
  readonly #flat = new Set<string>();
  readonly #manifests = new Map<string, Manifest>();
  readonly #skills = new Map<string, SkillRef>();
  readonly #documents = new Set<DocumentRef>();
  readonly #unmatched = new Set<Unmatched>();
  readonly #skipped = new Set<string>();
  readonly #asked: string[] = [];
  readonly #orphans = new Set<string>();
  readonly #unlistable: Found["unlistable"] = [];
  readonly #withCopies = new Set<Project>();
  readonly #wholeProjects = new Set<Project>();

  constructor(private readonly workspace: Workspace) {}

  get selection(): Selection {
    const skills = [...this.#skills.values()].sort((a, b) => (a.folder < b.folder ? -1 : 1));
    return {
      skills,
      documents: [...this.#documents].sort((a, b) => (a.path < b.path ? -1 : 1)),
      unmatched: [...this.#unmatched],
      skipped: [...this.#skipped].filter((real) => !this.#skills.has(real)),
      dangling: [...this.#dangling],
      flat: [...this.#flat],
      manifests: [...this.#manifests.values()],
      orphans: [...this.#orphans],
      unlistable: this.#unlistable,
      wholeProjects: this.#wholeProjects,
      withCopies: this.#withCopies,
      asked: this.#asked,
    };
  }

  #add(skills: Iterable<SkillRef | undefined>): void {
    const { files } = this.workspace;
    for (const skill of skills) {
      if (!skill || this.workspace.isExcluded(child(skill.folder, skill.main))) continue;
      const real = files.realPath(skill.folder);
      if (isSkippedSkill(this.workspace, skill, this.named)) {
        this.#skipped.add(real);
        continue;
      }
      const known = this.#skills.get(real);
      if (!known || claimOf(this.workspace, skill.folder) > claimOf(this.workspace, known.folder))
        this.#skills.set(real, skill);
    }
  }

  #addIfDangling(path: string): boolean {
    const { workspace } = this;
    if (basename(dirname(path)) !== "skills" || !isDanglingLink(workspace.files, path))
      return false;
    if (!workspace.isExcluded(path) && !isFixture(workspace, path, this.named))
      this.#dangling.add(path);
    return true;
  }

  #addIfFlat(path: string): boolean {
    const { workspace } = this;
    if (workspace.isExcluded(path) || !isFlatSkill(workspace, path)) return false;
    if (!isFixture(workspace, path, this.named)) this.#flat.add(path);
    return true;
  }

  /** The manifests of a folder and of those above it, as far as its project's root. */
  #addManifestsOver(folder: string): void {
    const { workspace } = this;
    if (workspace.isExcluded(folder)) return;
    const project = workspace.projectOf(folder);
    const top = workspace.searchRootOf(project);
    for (const each of foldersUpFrom(workspace, folder).filter((it) => isInside(top, it))) {
      for (const manifest of manifestsIn(project, each)) {
        const { path } = manifest.source;
        if (!workspace.isExcluded(path) && !isFixture(workspace, path, this.named))
          this.#manifests.set(path, manifest);
      }
    }
  }

  #addIfManifest(path: string): boolean {
    const place = manifestPlace(path);
    if (!place) return false;
    this.#addManifestsOver(place.root);
    const skills = skillsDeclaredBy(this.workspace, path);
    this.#add(skills);
    return skills.length > 0 || this.#manifests.has(path);
  }

  /** Whether the path is or holds a document or a copy, or one that is missing. */
  #addLoose(path: string, inner: readonly Project[] = []): boolean {
    const { workspace } = this;
    let isKnown = false;
    for (const project of new Set([...workspace.projectsAbove(path), ...inner])) {
      const { documents, unmatched } = documentsIn(workspace, project, path);
      for (const each of documents) this.#documents.add(each);
      for (const each of unmatched) this.#unmatched.add(each);
      const hasCopy = holdsCopy(workspace, project, path);
      if (hasCopy) this.#withCopies.add(project);
      isKnown ||= hasCopy || documents.length + unmatched.length > 0 || isListed(project, path);
    }
    return isKnown;
  }

  /** Whether the folder holds anything to lint, or was excluded on purpose. */
  addFolder(folder: string): boolean {
    this.#asked.push(folder);
    const { workspace } = this;
    const {
      skills: all,
      orphans,
      unlistable,
      links,
      configs,
      ...found
    } = discover(workspace, folder);
    const skills = all.filter((ref) => !workspace.files.isLeftOut?.(child(ref.folder, ref.main)));
    const own = workspace.isExcluded(folder) ? [] : [workspace.projectOf(folder)];
    const inner = [...own, ...projectsIn(workspace, configs)];
    const isLoose = this.#addLoose(folder, inner);
    const dangling = links.filter((link) => this.#addIfDangling(link));
    const flat = found.flat.filter((path) => this.#addIfFlat(path));
    for (const root of [folder, ...found.manifests.map((path) => manifestPlace(path)!.root)])
      this.#addManifestsOver(root);
    const hasBrokenManifest = found.manifests.some((path) => this.#manifests.get(path)?.error);
    const around = skills.length === 0 ? skillAround(workspace, folder) : undefined;
    this.#add([...skills, around]);
    for (const orphan of orphans) this.#orphans.add(orphan);
    this.#unlistable.push(...unlistable);
    const pinned =
      skills.length === 0
        ? this.#projectsNaming(folder).find((each) => each.pinsFolder === folder)
        : undefined;
    if (pinned) return this.#addProject(pinned);
    if (workspace.isExcluded(folder)) return true;
    const project = workspace.projectOf(folder);
    for (const each of new Set([
      project,
      ...inner.filter(({ config }) => config.documents ?? config.identical),
      ...skills.map((skill) => workspace.projectOf(skill.folder)),
    ])) {
      if (each.configPath === undefined) continue;
      const holdsAll = (): boolean =>
        skills[0]?.folder !== folder &&
        skillsOf(workspace, each).every((skill) => isInside(folder, skill.folder));
      if (isInside(folder, workspace.searchRootOf(each)) || (skills.length > 0 && holdsAll()))
        this.#wholeProjects.add(each);
    }
    return (
      [skills, orphans, unlistable, dangling, flat].some(({ length }) => length > 0) ||
      hasBrokenManifest ||
      around !== undefined ||
      isLoose
    );
  }

  #addProject(project: Project): true {
    this.#add(skillsOf(this.workspace, project));
    this.#wholeProjects.add(project);
    return true;
  }

  /** Whether the file, which may have been deleted, is part of anything that skillpin lints. */
  addFile(path: string): boolean {
    this.#asked.push(path);
    const { workspace } = this;
    const folder = dirname(path);
    const isShared =
      this.#projectsNaming(path).filter((each) => this.#addUsersOf(path, each)).length > 0;
    const isLoose = this.#addLoose(path);
    if (workspace.isExcluded(path) && workspace.isExcluded(folder)) return true;
    const project = workspace.projectOf(folder);
    if ([...CONFIG_NAMES, ACCEPTED_NAME].includes(basename(path)) || path === project.configPath) {
      this.addFolder(path === project.configPath ? workspace.searchRootOf(project) : folder);
      return workspace.files.kind(path) !== undefined;
    }
    const isManifest = this.#addIfManifest(path);
    const isMisplaced = this.#addIfDangling(path) || this.#addIfFlat(path);
    const own = skillAround(workspace, path);
    const orphans = own?.folder === folder ? [] : orphansIn(workspace, folder);
    this.#add([own]);
    if (own || basename(path) === MAIN_FILE) this.#addManifestsOver(folder);
    // A skill may pin the files of one inside it.
    for (
      let outer = own && enclosingSkill(workspace, own.folder);
      outer !== undefined;
      outer = enclosingSkill(workspace, outer)
    ) {
      const ref = { folder: outer, main: MAIN_FILE };
      if (
        new Skill(workspace, ref).pins.some((pin) => pin.file !== undefined || pin.kind === "read")
      )
        this.#add([ref]);
    }
    for (const orphan of orphans) this.#orphans.add(orphan);
    if (basename(path) === MAIN_FILE && own?.folder !== folder && project.configPath !== undefined)
      this.#wholeProjects.add(project);
    return (
      own !== undefined || orphans.length > 0 || isShared || isManifest || isMisplaced || isLoose
    );
  }

  /** The projects that may name this path as a pins file, a shared source or a plugin, which need not be under their folder. */
  #projectsNaming(path: string): Project[] {
    const { workspace } = this;
    const own = workspace.isExcluded(dirname(path)) ? [] : [workspace.projectOf(dirname(path))];
    return this.#isLooseText(path)
      ? [...new Set([...own, ...projectsAround(workspace, path)])]
      : own;
  }

  /** Only text outside any skill repays a search of the repository on every run. */
  #isLooseText(path: string): boolean {
    const { workspace } = this;
    const isText =
      workspace.files.kind(path) === "folder" ||
      /\.(?:md|markdown|mdx|txt|ya?ml|[cm]?js)$/i.test(path);
    return isText && (workspace.isExcluded(dirname(path)) || !skillAround(workspace, path));
  }

  /** As `addFile`, under every path that links give it. A `thorough` search is made for any file, and for what a deleted one enforced. */
  addFileAndAliases(path: string, thorough = false): boolean {
    const aliases = thorough || this.#isLooseText(path) ? aliasesOf(this.workspace, path) : [];
    if (thorough && this.workspace.files.kind(path) === undefined)
      this.#add(skillsEnforcedBy(this.workspace, path));
    if (thorough || this.named.length > 0) this.#add(skillsUsing(this.workspace, path));
    return [path, ...aliases].filter((each) => this.addFile(each)).length > 0;
  }

  #addUsersOf(path: string, project: Project): boolean {
    const { workspace } = this;
    if (project.extendsFile(path) || project.hasPlugin(path)) {
      this.addFolder(workspace.searchRootOf(project));
      return true;
    }
    if (dirname(path) === project.pinsFolder) {
      const name = basename(path).replace(/\.ya?ml$/i, "");
      const users = skillsOf(workspace, project).filter((skill) => basename(skill.folder) === name);
      this.#add(users);
      if (users.length === 0) this.#wholeProjects.add(project);
      return users.length > 0;
    }
    const blocks = project.sharedBlocks.filter((name) =>
      isSameFile(workspace.files, project.sharedSourcePath(name), path),
    );
    if (blocks.length === 0) return false;
    this.#add(
      skillsOf(workspace, project).filter((ref) => new Skill(workspace, ref).usesBlock(blocks)),
    );
    this.#wholeProjects.add(project);
    return true;
  }
}
