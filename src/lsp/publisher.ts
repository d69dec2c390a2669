/** Keeps the editor's diagnostics in step with its buffers and the disk. */
import { basename, dirname } from "node:path";
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver";
import { isSameFile } from "../files/files.js";
import { ACCEPTED_NAME } from "../project/accepted.js";
import { skillAround } from "../project/discovery.js";
import { documentsAt } from "../project/documents.js";
import type { Subject } from "../project/subject.js";
import { plural } from "../text/messages.js";
import { CONFIG_NAMES, type Workspace } from "../project/workspace.js";
import type { Abilities } from "./abilities.js";
import type { Backlog } from "./backlog.js";
import { diagnose, type Diagnosis, type FileDiagnostic } from "./diagnose.js";
import type { History } from "./history.js";
import { uriOf } from "./places.js";
import type { Plugins } from "./plugins.js";
import type { Session } from "./session.js";
import { Watcher } from "./watcher.js";

/** Events on disk come in bursts, as when git switches branch. */
const SETTLE_MS = 50;

const isProjectFile = (path: string): boolean =>
  [...CONFIG_NAMES, ACCEPTED_NAME].includes(basename(path));

const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path);

/** The open files of one skill are linted together, under its folder. Any other file stands alone, as does a document or a copy. */
function unitOf(workspace: Workspace, path: string): string {
  try {
    const isCopy = workspace.projectsAbove(path).some((project) => project.isCopy(path));
    return isProjectFile(path) || isCopy || documentsAt(workspace, path).length > 0
      ? path
      : workspace.files.realPath(skillAround(workspace, path)?.folder ?? path);
  } catch {
    return path;
  }
}

export interface Editor {
  readonly abilities: Abilities;
  showDiagnostics(params: PublishDiagnosticsParams): void;
  refreshHints(): void;
  tell(message: string): void;
}

export class Publisher {
  readonly #watcher = new Watcher(() => this.diskChanged());
  readonly #edited = new Set<string>();
  #diagnoses = new Map<string, Diagnosis>();
  #published = new Map<string, string>();
  /** What the last lint of the whole workspace found, in the units that have not been linted since. */
  #swept: (FileDiagnostic & { readonly unit: string })[] = [];
  /** The files that took over from `#swept`. They are linted even when closed, or their findings would vanish. */
  readonly #kept = new Set<string>();
  #toSweep: readonly string[] = [];
  #isAllStale = false;
  #isSettling = false;
  #isScheduled = false;

  constructor(
    private readonly session: Session,
    private readonly backlog: Backlog,
    private readonly editor: Editor,
    private readonly history: History,
    private readonly plugins?: Plugins,
  ) {}

  edited(path: string): void {
    this.#edited.add(path);
    this.#schedule();
  }

  diskChanged(): void {
    if (this.#isSettling) return;
    this.#isSettling = true;
    setTimeout(() => {
      this.#isSettling = false;
      this.relintAll();
    }, SETTLE_MS);
  }

  relintAll(): void {
    this.#isAllStale = true;
    this.session.diskChanged();
    this.history.diskChanged();
    this.#schedule();
  }

  /** Lints every skill and document in the folders, open or not. */
  lintFolders(folders: readonly string[]): void {
    this.#toSweep = folders;
    this.#kept.clear();
    this.relintAll();
  }

  /** Waits for the next run while a plugin is being imported. */
  #sweep(workspace: Workspace): void {
    const { history } = this;
    // Asking git about each failing skill would be slow. An open one must match its own findings.
    const baseOf = (subject: Subject): Subject | undefined =>
      history.knows(subject) ? history.baseOf(subject) : undefined;
    const found = new Map<string, FileDiagnostic>();
    for (const folder of this.#toSweep) {
      const diagnosis = diagnose(workspace, folder, { baseOf }, this.plugins);
      if (!diagnosis) return;
      for (const each of diagnosis.diagnostics) found.set(JSON.stringify(each), each);
    }
    this.#toSweep = [];
    this.#swept = [...found.values()].map((each) => ({
      ...each,
      unit: unitOf(workspace, each.path),
    }));
    this.editor.tell(`skillpin found ${plural(found.size, "problem")} in the workspace.`);
  }

  #diagnose(workspace: Workspace, path: string, unit: string): Diagnosis | undefined {
    const note = (subject: Subject): void => this.history.note(subject);
    const baseOf = (subject: Subject): Subject | undefined => this.history.baseOf(subject);
    const hooks = { baseOf, onSkill: note, onDocument: note };
    const diagnosis = diagnose(workspace, path, hooks, this.plugins);
    const paths = new Set(diagnosis?.diagnostics.map((each) => each.path));
    const others = this.#swept.filter((each) => each.unit !== unit && !paths.has(each.path));
    if (others.length < this.#swept.length) this.#kept.add(path);
    this.#swept = others;
    return diagnosis;
  }

  /** All the edits that arrive during one run are linted together in the next. */
  #schedule(): void {
    if (!this.#isScheduled) void this.backlog.run(() => this.#run(), { isUrgent: true });
    this.#isScheduled = true;
  }

  #run(): void {
    this.#isScheduled = false;
    const workspace = this.session.workspace();
    const edited = [...this.#edited];
    const editedUnits = new Set(edited.map((path) => unitOf(workspace, path)));
    const diagnoses = new Map<string, Diagnosis>();
    for (const path of [...this.session.open.keys(), ...this.#kept]) {
      const unit = unitOf(workspace, path);
      if (diagnoses.has(unit)) continue;
      const known = this.#diagnoses.get(unit);
      // A project's file reaches every skill below it, watched or not.
      const isStale =
        !known ||
        this.#isAllStale ||
        editedUnits.has(unit) ||
        edited.some(
          (each) =>
            known.folders.has(dirname(workspace.files.realPath(each))) || isProjectFile(each),
        );
      const diagnosis = isStale ? this.#diagnose(workspace, path, unit) : known;
      // All is linted again once the plugin is there.
      if (!diagnosis) return;
      diagnoses.set(unit, diagnosis);
    }
    this.#diagnoses = diagnoses;
    if (this.#toSweep.length > 0) this.#sweep(workspace);
    this.#watcher.watchOnly(
      new Set([...diagnoses.values()].flatMap(({ folders }) => [...folders])),
    );
    this.#publish(workspace);
    // An editor asks for a file's hints again when that file is edited, but not when its pins or settings are.
    const mayMoveCut = this.#isAllStale || edited.some(isYaml);
    if (mayMoveCut && this.editor.abilities.refreshesHints) this.editor.refreshHints();
    this.#edited.clear();
    this.#isAllStale = false;
  }

  #publish({ files }: Workspace): void {
    const { open } = this.session;
    // A file may be open under the path of a link, or under several.
    const openPaths = (path: string): string[] =>
      [...open.keys()].filter((each) => isSameFile(files, each, path));
    const byPath = new Map(
      [...this.#published.keys(), ...this.#edited].map((path) => [
        path,
        new Map<string, Diagnostic>(),
      ]),
    );
    const found = [...this.#diagnoses.values()].flatMap((each) => each.diagnostics);
    for (const { path, diagnostic } of [...found, ...this.#swept]) {
      const shownAt = openPaths(path);
      for (const each of shownAt.length > 0 ? shownAt : [path]) {
        const distinct = byPath.get(each) ?? new Map<string, Diagnostic>();
        byPath.set(each, distinct.set(JSON.stringify(diagnostic), diagnostic));
      }
    }
    const published = new Map<string, string>();
    for (const [path, diagnostics] of byPath) {
      const content = [...diagnostics.keys()].join();
      if (content !== "") published.set(path, content);
      if (content === this.#published.get(path) && !this.#edited.has(path)) continue;
      const { relatedInformation, diagnosticVersions, codeLinks } = this.editor.abilities;
      this.editor.showDiagnostics({
        uri: open.get(path)?.uri ?? uriOf(path),
        version: diagnosticVersions ? open.get(path)?.version : undefined,
        diagnostics: [...diagnostics.values()].map((each) => ({
          ...each,
          relatedInformation: relatedInformation ? each.relatedInformation : undefined,
          codeDescription: codeLinks ? each.codeDescription : undefined,
        })),
      });
    }
    this.#published = published;
  }
}
