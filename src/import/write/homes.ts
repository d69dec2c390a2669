/** Finds the skill or the document that a file's pins belong to. */
import { basename, dirname } from "node:path";
import { ancestors, isInside, relativePath } from "../../files/files.js";
import { isSkipped } from "../../files/walk.js";
import { MAIN_FILE } from "../../pins/load.js";
import { skillAround, skillsOf, type SkillRef } from "../../project/discovery.js";
import { DocumentSubject } from "../../project/document-subject.js";
import { documentsOf } from "../../project/documents.js";
import { isFixture, isSkippedSkill } from "../../project/fixtures.js";
import type { Project } from "../../project/project.js";
import { Skill } from "../../project/skill.js";
import { hasBrokenPinsFile } from "../../project/subject.js";
import type { Workspace } from "../../project/workspace.js";
import { Refusal, type Home } from "./addition.js";

export interface Place {
  readonly home: Home;
  /** The file, as its home names it. */
  readonly file: string;
}

export function openDocument(workspace: Workspace, path: string): DocumentSubject {
  const project = workspace.projectOf(dirname(path));
  const known = documentsOf(workspace, project).documents.find((ref) => ref.path === path);
  return new DocumentSubject(workspace, known ?? { project, path, sets: [] });
}

/** Opens each skill and document once. Its methods throw a Refusal for a file that `check` would not hold to a pin. */
export class Homes {
  readonly #skills = new Map<string, Skill>();
  readonly #documents = new Map<string, DocumentSubject>();
  readonly #places = new Map<string, Place>();

  constructor(private readonly workspace: Workspace) {}

  placeOf(path: string): Place {
    const place = this.#places.get(path) ?? this.#find(path);
    this.#places.set(path, place);
    return place;
  }

  /** The file as a document, even if it is in a skill. */
  documentAt(path: string): DocumentSubject {
    const { workspace } = this;
    const real = this.realFile(path);
    const document = this.#documents.get(real) ?? openDocument(workspace, real);
    if (!isInside(document.project.root, real)) throw this.#refusal(path, "is outside the project");
    if (!document.main) throw this.#refusal(path, "is not text that skillpin can read");
    this.#documents.set(real, document);
    return document;
  }

  realFile(path: string): string {
    const { workspace } = this;
    const { files, cwd } = workspace;
    if (files.kind(path) !== "file") throw this.#refusal(path, "does not exist");
    const real = files.realPath(path);
    const roots = [...workspace.projectOf(cwd).readableRoots, files.realPath(cwd)];
    const inProject = [...ancestors(real)].filter((each) =>
      roots.some((root) => root !== each && isInside(root, each)),
    );
    if (inProject.length === 0) throw this.#refusal(path, "is outside the project");
    if (inProject.some((each) => isSkipped(basename(each)) || files.isIgnored(each)))
      throw this.#refusal(path, "is ignored by git");
    if (workspace.isExcluded(real)) throw this.#refusal(path, "is excluded in skillpin.yaml");
    return real;
  }

  #find(path: string): Place {
    const { workspace } = this;
    const real = this.realFile(path);
    const ref = skillAround(workspace, real);
    if (ref ? isSkippedSkill(workspace, ref) : isFixture(workspace, real))
      throw this.#refusal(path, "is test data");
    if (!ref) {
      const home = this.documentAt(path);
      return { home, file: home.name };
    }
    const home = this.#skill(ref);
    const file = real === home.mainPath ? MAIN_FILE : relativePath(ref.folder, real);
    if (real === home.pinsFile?.source.path) throw this.#refusal(path, "is a pins file");
    if (!home.document(file)) throw this.#refusal(path, "is not text that skillpin can read");
    return { home, file };
  }

  #skill(ref: SkillRef): Skill {
    const skill = this.#skills.get(ref.folder) ?? new Skill(this.workspace, ref);
    this.#skills.set(ref.folder, skill);
    if (hasBrokenPinsFile(skill))
      throw this.#refusal(ref.folder, "has a pins file that cannot be used: run `skillpin check`");
    if (this.#sharesPinsFile(skill))
      throw this.#refusal(ref.folder, "has a namesake, so `invariants_dir` cannot hold its pins");
    return skill;
  }

  #sharesPinsFile({ project, pinsFile, folder }: Skill): boolean {
    if (!project.pinsFolder || (pinsFile && dirname(pinsFile.source.path) === folder)) return false;
    return this.#countSkillsNamed(basename(folder), project) > 1;
  }

  #countSkillsNamed(name: string, project: Project): number {
    return skillsOf(this.workspace, project).filter((ref) => basename(ref.folder) === name).length;
  }

  #refusal(path: string, cause: string): Refusal {
    return new Refusal(`${this.workspace.show(path)} ${cause}.`);
  }
}
