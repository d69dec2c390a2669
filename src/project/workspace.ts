import { dirname, join, resolve } from "#path";
import { ancestors, child, isInside, relativePath, type Files } from "../files/files.js";
import { Overlay } from "../files/overlay.js";
import { SkillpinError } from "../text/errors.js";
import { Memo } from "../text/memo.js";
import { PORTABLE, type Runtime } from "../text/runtime.js";
import { ConfigError, Project } from "./project.js";

export const CONFIG_NAMES = ["skillpin.yaml", "skillpin.yml"];

interface Surrounding {
  readonly config?: string;
  readonly gitRoot?: string;
}

/** One run's view of the files: where it was started, and which project each path belongs to. */
export class Workspace extends Memo {
  readonly #surroundings = new Map<string, Surrounding>();
  readonly #projects = new Map<string, Project>();
  readonly #configPath?: string;
  #unedited?: Workspace;

  /**
   * @param config A skillpin.yaml to use for every skill.
   * @param isPast Whether these are a base's files. Its bad skillpin.yaml counts as none, or the change that mends it could not be linted.
   */
  constructor(
    readonly files: Files,
    readonly cwd: string,
    config?: string,
    private readonly isPast = false,
    readonly runtime: Runtime = PORTABLE,
  ) {
    super();
    this.#configPath = config === undefined ? undefined : resolve(cwd, config);
    if (this.#configPath !== undefined && !isPast && files.kind(this.#configPath) !== "file")
      throw new SkillpinError(`The configuration file ${config} does not exist.`);
  }

  /** The same run, with some files' text replaced. */
  edited(contents: Iterable<readonly [path: string, text: string]>): Workspace {
    const files = new Overlay(this.files, contents);
    const edited = new Workspace(files, this.cwd, this.#configPath, false, this.runtime);
    edited.#unedited = this.unedited;
    return edited;
  }

  /** Where to remember what no edit to a text can change. */
  get unedited(): Workspace {
    return this.#unedited ?? this;
  }

  /** The same run, with the files of a base. */
  past(files: Files): Workspace {
    return new Workspace(files, this.cwd, this.#configPath, true, this.runtime);
  }

  /** A path as the user sees it. */
  show(path: string): string {
    return relativePath(this.cwd, path) || ".";
  }

  #around(folder: string): Surrounding {
    const unknown: string[] = [];
    let above: Surrounding = {};
    for (const each of ancestors(folder)) {
      const known = this.#surroundings.get(each);
      if (known) above = known;
      if (known) break;
      unknown.push(each);
    }
    for (const each of unknown.reverse()) {
      const holds = (name: string): boolean => this.files.kind(child(each, name)) !== undefined;
      const names = CONFIG_NAMES.filter(holds);
      if (names.length > 1 && !this.isPast)
        throw new SkillpinError(
          `${this.show(each)} holds both skillpin.yaml and skillpin.yml. Keep one.`,
        );
      if (holds(".git")) above = { gitRoot: each };
      if (names[0]) above = { ...above, config: join(each, names[0]) };
      this.#surroundings.set(each, above);
    }
    return above;
  }

  /** Whether one file was named as the configuration of every skill. */
  get hasGivenConfig(): boolean {
    return this.#configPath !== undefined;
  }

  /** The folders in which a skillpin.yaml has been looked for so far. */
  get searchedFolders(): string[] {
    return [...this.#surroundings.keys()];
  }

  /** Those that have been opened so far. */
  get projects(): Project[] {
    return [...this.#projects.values()];
  }

  /** Whether a command that lints the same projects needs `--allow-plugins`. */
  get hasPlugins(): boolean {
    return this.projects.some(({ config }) => config.plugins);
  }

  gitRootOf(folder: string): string | undefined {
    return this.#around(folder).gitRoot;
  }

  projectOf(folder: string): Project {
    const { config: found, gitRoot } = this.#around(folder);
    const config = this.#configPath ?? found;
    const root = config === undefined ? (gitRoot ?? this.cwd) : dirname(config);
    let project = this.#projects.get(config ?? root);
    if (!project) this.#projects.set(config ?? root, (project = this.#open(root, config)));
    return project;
  }

  #open(root: string, config: string | undefined): Project {
    try {
      return new Project(
        this.files,
        root,
        this.cwd,
        config,
        this.gitRootOf(root),
        this.runtime,
        this.isPast,
      );
    } catch (error) {
      if (this.isPast && error instanceof ConfigError) return this.#open(root, undefined);
      throw error;
    }
  }

  /** Where a project's skills are. A `--config` file may be kept apart from them. */
  searchRootOf(project: Project): string {
    return this.#configPath === undefined || isInside(project.root, this.cwd)
      ? project.root
      : this.cwd;
  }

  /** Outer projects are asked first, so that an excluded folder's own skillpin.yaml is never read. */
  isExcluded(path: string): boolean {
    if (this.#configPath !== undefined) return this.projectOf(this.cwd).excludes(path);
    return this.#rootsAbove(path).some((root) => this.projectOf(root).excludes(path));
  }

  /** The projects whose skillpin.yaml may name this path, up to one that excludes it. */
  projectsAbove(path: string): Project[] {
    if (this.#configPath !== undefined) return [this.projectOf(this.cwd)];
    const roots = this.#rootsAbove(path);
    const last = roots.findIndex((root) => this.projectOf(root).excludes(path));
    return roots.slice(0, last < 0 ? undefined : last + 1).map((root) => this.projectOf(root));
  }

  /** The folders above a path that hold a skillpin.yaml, outermost first. */
  #rootsAbove(path: string): string[] {
    const roots: string[] = [];
    for (let { config } = this.#around(dirname(path)); config !== undefined;) {
      const root = dirname(config);
      roots.unshift(root);
      config =
        root === this.gitRootOf(root) || root === dirname(root)
          ? undefined
          : this.#around(dirname(root)).config;
    }
    return roots;
  }
}
