/** What depends on a file from outside its own skill: links to it, projects that name it, and pins that it enforces. */
import { dirname, join } from "#path";
import { isInside, relativePath } from "../files/files.js";
import { discover, type Found, type SkillRef } from "./discovery.js";
import type { Project } from "./project.js";
import { Skill } from "./skill.js";
import type { Workspace } from "./workspace.js";

export class Dependents {
  readonly #surveys = new Map<string, Found>();
  #enforcers?: Map<string, SkillRef[]>;

  constructor(private readonly workspace: Workspace) {}

  /** Each answer needs a walk of the whole repository, which is made once. */
  #survey(path: string): Found {
    const root = this.workspace.gitRootOf(dirname(path)) ?? this.workspace.cwd;
    const found = this.#surveys.get(root) ?? discover(this.workspace, root);
    this.#surveys.set(root, found);
    return found;
  }

  /** A pins folder or a shared source need not be under the folder of the project that names it. */
  projects(path: string): Project[] {
    return [
      ...new Set(this.#survey(path).skills.map((skill) => this.workspace.projectOf(skill.folder))),
    ];
  }

  /** The other paths that links give to a file. */
  aliases(path: string): string[] {
    const { files } = this.workspace;
    const real = files.realPath(path);
    return this.#survey(path).links.flatMap((link) => {
      const target = files.realPath(link);
      const isLoop = isInside(target, files.realPath(dirname(link)));
      return link !== path && !isLoop && isInside(target, real)
        ? [join(link, relativePath(target, real))]
        : [];
    });
  }

  enforcedBy(path: string): SkillRef[] {
    if (!this.#enforcers) {
      this.#enforcers = new Map();
      for (const ref of this.#survey(path).skills) {
        for (const each of new Skill(this.workspace, ref).enforcers)
          this.#enforcers.set(each, [...(this.#enforcers.get(each) ?? []), ref]);
      }
    }
    return this.#enforcers.get(path) ?? [];
  }
}
