/** The project as the editor has it: the disk, with the open buffers laid over it. */
import { dirname } from "node:path";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isSameFile } from "../files/files.js";
import { Disk } from "../node/disk.js";
import { Ignores } from "../node/ignores.js";
import { Overlay } from "../files/overlay.js";
import { skillAround } from "../project/discovery.js";
import { DocumentSubject } from "../project/document-subject.js";
import { documentsAt } from "../project/documents.js";
import { Skill } from "../project/skill.js";
import { openWorkspace } from "../node/runtime.js";
import type { Workspace } from "../project/workspace.js";
import { LIMITS } from "../text/limits.js";
import type { Target } from "./edits.js";
import { pathOf, uriOf } from "./places.js";
import { looseText } from "../text/bytes.js";
import { BOM } from "../text/source.js";

/** A file may be a skill's and a document too. Each comes with the path that it has for the file. */
export interface Owner {
  readonly subject: Skill | DocumentSubject;
  readonly path: string;
}

export class Session {
  #ignores = new Ignores(new Disk());

  constructor(
    private readonly root: string,
    private readonly documents: { all(): TextDocument[] },
  ) {}

  get open(): Map<string, TextDocument> {
    const open = new Map<string, TextDocument>();
    for (const document of this.documents.all()) {
      const path = pathOf(document.uri);
      if (path !== undefined) open.set(path, document);
    }
    return open;
  }

  /** What git ignores is asked again only when the disk has changed, not on each keystroke. */
  diskChanged(): void {
    this.#ignores = new Ignores(new Disk());
  }

  /** An editor hides a file's BOM and writes it back on save, so the buffer is linted with it. */
  hidesBom(path: string, document = this.open.get(path)): boolean {
    try {
      return !document?.getText().startsWith(BOM) && looseText(new Disk().read(path, 3)) === BOM;
    } catch {
      return false;
    }
  }

  workspace(): Workspace {
    const buffers = [...this.open].map(
      ([path, document]) =>
        [path, (this.hidesBom(path, document) ? BOM : "") + document.getText()] as const,
    );
    return openWorkspace(new Overlay(new Disk(this.#ignores), buffers), this.root);
  }

  /** A file may be open under the path of a link. An edit must go to that buffer, which may be unsaved. */
  targetOf(path: string, { files }: Workspace): Target {
    const { open } = this;
    const isThisFile = (each: string): boolean => isSameFile(files, each, path);
    const buffer = open.get(path) ?? [...open].find(([each]) => isThisFile(each))?.[1];
    const saved = files.kind(path) && looseText(files.read(path, LIMITS.fileBytes));
    return {
      uri: buffer?.uri ?? uriOf(path),
      version: buffer?.version ?? null,
      saved,
      hidesBom: this.hidesBom(path, buffer),
    };
  }

  /** Empty under a bad skillpin.yaml, which the diagnostics report. */
  ownersOf(uri: string): Owner[] {
    const path = pathOf(uri);
    if (path === undefined) return [];
    try {
      const workspace = this.workspace();
      const skill = workspace.isExcluded(path) ? undefined : skillAround(workspace, dirname(path));
      const documents = documentsAt(workspace, path).map((ref) => ({
        subject: new DocumentSubject(workspace, ref),
        path: ref.path,
      }));
      return skill ? [{ subject: new Skill(workspace, skill), path }, ...documents] : documents;
    } catch {
      return [];
    }
  }
}
