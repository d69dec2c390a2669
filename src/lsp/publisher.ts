/** Keeps the editor's diagnostics in step with its buffers and the disk. */
import { basename, dirname } from "node:path";
import type { Diagnostic, PublishDiagnosticsParams } from "vscode-languageserver";
import { ACCEPTED_NAME } from "../project/accepted.js";
import { skillAround } from "../project/discovery.js";
import { documentsAt } from "../project/documents.js";
import { CONFIG_NAMES, type Workspace } from "../project/workspace.js";
import type { Abilities } from "./abilities.js";
import type { Backlog } from "./backlog.js";
import { diagnose, type Diagnosis } from "./diagnose.js";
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
}

export class Publisher {
  readonly #watcher = new Watcher(() => this.diskChanged());
  readonly #edited = new Set<string>();
  #diagnoses = new Map<string, Diagnosis>();
  #published = new Map<string, string>();
  #isAllStale = false;
  #isSettling = false;
  #isScheduled = false;

  constructor(
    private readonly session: Session,
    private readonly backlog: Backlog,
    private readonly editor: Editor,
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
    this.#schedule();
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
    for (const path of this.session.open.keys()) {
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
      const diagnosis = isStale ? diagnose(workspace, path, this.plugins) : known;
      // All is linted again once the plugin is there.
      if (!diagnosis) return;
      diagnoses.set(unit, diagnosis);
    }
    this.#diagnoses = diagnoses;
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
      [...open.keys()].filter((each) => files.realPath(each) === files.realPath(path));
    const byPath = new Map(
      [...this.#published.keys(), ...this.#edited].map((path) => [
        path,
        new Map<string, Diagnostic>(),
      ]),
    );
    const found = [...this.#diagnoses.values()].flatMap((each) => each.diagnostics);
    for (const { path, diagnostic } of found) {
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
      const { relatedInformation, diagnosticVersions } = this.editor.abilities;
      this.editor.showDiagnostics({
        uri: open.get(path)?.uri ?? uriOf(path),
        version: diagnosticVersions ? open.get(path)?.version : undefined,
        diagnostics: [...diagnostics.values()].map((each) =>
          relatedInformation ? each : { ...each, relatedInformation: undefined },
        ),
      });
    }
    this.#published = published;
  }
}
