/** The plugins that the editor allows. Linting cannot wait, so it starts again once a plugin is imported. */
import { pluginRulesOf } from "../engine/project-rules.js";
import type { Rule } from "../engine/rule.js";
import { isInside } from "../files/files.js";
import { pluginFilesOf, usePlugins } from "../node/load-plugins.js";
import { importPlugin, type Imported } from "../node/plugins.js";
import type { Project } from "../project/project.js";
import type { Workspace } from "../project/workspace.js";
import { attempt } from "../text/errors.js";

export class Plugins {
  /** Undefined while it is being imported. */
  readonly #imported = new Map<string, Imported | undefined>();

  /** @param trusted The editor's folders. A file from elsewhere may be opened only to be read. */
  constructor(
    private readonly trusted: readonly string[],
    private readonly onImported: () => void,
  ) {}

  /** Gives the projects their rules, or false if some are still to come. Throws a ConfigError. */
  prepare(projects: readonly Project[], workspace: Workspace): boolean {
    const isTrusted = ({ root }: Project): boolean =>
      this.trusted.some((folder) => isInside(folder, root) || isInside(root, folder));
    for (const project of projects.filter(isTrusted)) {
      const paths = [...pluginFilesOf(project, workspace).keys()];
      for (const path of paths) if (!this.#imported.has(path)) void this.#import(path);
      if (!paths.every((path) => this.#imported.get(path))) return false;
      usePlugins(project, workspace, this.#imported);
    }
    return true;
  }

  /** Empty until they are imported, and where the project's own files are at fault. */
  rulesOf(project: Project, workspace: Workspace): readonly Rule[] {
    attempt(() => this.prepare([project], workspace));
    return pluginRulesOf(project) ?? [];
  }

  async #import(path: string): Promise<void> {
    this.#imported.set(path, undefined);
    this.#imported.set(path, await importPlugin(path));
    this.onImported();
  }
}
