/** The edits of one run. Later steps see them, and the disk does not until all are known. */
import { rmSync } from "node:fs";
import { textOrNone } from "../../project/reading.js";
import type { Workspace } from "../../project/workspace.js";
import { reopened, sourceOf, type Pinned } from "../../upkeep/pinned.js";
import type { UpdatePlan } from "../../upkeep/update.js";
import { assertWritable, replacing, save } from "../save.js";

export interface PendingFile {
  readonly path: string;
  readonly before: string | undefined;
  /** Undefined when the file is deleted. */
  readonly after: string | undefined;
}

export class Pending {
  /** By real path, since skills may share a file through a link. */
  readonly #files = new Map<string, PendingFile>();
  #workspace?: Workspace;

  constructor(private readonly disk: Workspace) {}

  /** A file that is to be deleted is still there. */
  get workspace(): Workspace {
    return (this.#workspace ??= this.disk.edited(
      this.files.flatMap(({ path, after }) =>
        after === undefined ? [] : [[path, after] as const],
      ),
    ));
  }

  get files(): PendingFile[] {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  has(path: string): boolean {
    return this.#files.has(this.disk.files.realPath(path));
  }

  set(path: string, after: string | undefined, saved?: string): void {
    const real = this.disk.files.realPath(path);
    const known = this.#files.get(real);
    const before = known
      ? known.before
      : (saved ?? textOrNone(this.disk.files, path, [real], true));
    this.#files.set(real, { path, before, after });
    this.#workspace = undefined;
  }

  take(plan: UpdatePlan): UpdatePlan {
    for (const [{ path, saved }, text] of plan.texts) this.set(path, text, saved);
    return plan;
  }

  /** The subject is read anew only if a file that declares its pins has been edited. */
  current(subject: Pinned): Pinned {
    const paths = [subject.project.configPath, sourceOf(subject)?.path];
    const isStale = paths.some((path) => path !== undefined && this.has(path));
    return isStale ? reopened(subject, this.workspace) : subject;
  }

  /** Writes nothing unless every file can be written. */
  write(): void {
    const { disk, files } = this;
    for (const { path } of files) assertWritable(disk, path);
    for (const { path, before, after } of files)
      if (after !== undefined) save(disk, path, replacing(before, after));
    for (const { path, after } of files) if (after === undefined) rmSync(path);
  }
}
