import { join } from "#path";
import type { Level, RuleId, RuleOptions } from "../config/rule-ids.js";
import { Document, isMarkdown } from "../document/document.js";
import { relativePath } from "../files/files.js";
import { evaluateAll } from "../pins/evaluate.js";
import { MAIN_FILE } from "../pins/load.js";
import type { PinResult } from "../pins/result.js";
import type { Budget, Pin } from "../pins/schema.js";
import { UnreadableError } from "../text/limits.js";
import type { LineEndings } from "../text/source.js";
import { Memo } from "../text/memo.js";
import { skillAround } from "./discovery.js";
import type { DocumentRef } from "./documents.js";
import { isAside } from "./fixtures.js";
import { lastOptions } from "./overrides.js";
import type { Project } from "./project.js";
import { orUnreadable, readText } from "./reading.js";
import type { OuterLimits, Subject } from "./subject.js";
import type { Workspace } from "./workspace.js";

function headroom(budget: Budget, main: Document | undefined): number {
  const endings = budget.line_endings ?? "crlf";
  const uncounted = main && budget.measure === "body" ? main.bytesTo(main.body.start, endings) : 0;
  return (budget.max_bytes ?? Infinity) - (main?.size(endings) ?? 0) + uncounted;
}

/** Every entry's budget must hold, so the one with the least room stands for them all. */
function tightest(budgets: readonly Budget[], main: Document | undefined): Budget {
  const [inBytes] = budgets.toSorted((a, b) => headroom(a, main) - headroom(b, main) || 0);
  const tokens = budgets.flatMap(({ max_tokens }) => max_tokens ?? []);
  return { ...inBytes, max_tokens: tokens.length > 0 ? Math.min(...tokens) : undefined };
}

/** One file that is no skill, with the pins of the entries that name it. With no `sets`, it may be any file. */
export class DocumentSubject extends Memo implements Subject {
  readonly project: Project;
  /** The project's root. */
  readonly folder: string;
  /** Its path from `folder`. */
  readonly name: string;
  readonly mainName: string;
  readonly mainPath: string;
  readonly home: string;
  readonly paths: readonly string[];
  /** Each names this file, so that messages do too. */
  readonly pins: readonly Pin[];
  /** No host loads a document as it does a skill, so none cuts it. */
  readonly outerLimits: OuterLimits = { isCutBy: () => false };
  readonly loaded = new Map<string, Document | UnreadableError>();
  #budget?: Budget;
  #results?: PinResult[];
  #documents?: Document[];

  constructor(
    readonly workspace: Workspace,
    readonly ref: DocumentRef,
  ) {
    super();
    this.project = ref.project;
    this.folder = ref.project.root;
    this.home = this.mainPath = ref.path;
    this.name = this.mainName = relativePath(this.folder, ref.path).normalize();
    this.paths = [this.name];
    this.pins = ref.sets.flatMap(({ pins }) => pins.map((pin) => ({ ...pin, file: [this.name] })));
  }

  get main(): Document | undefined {
    const { mainPath: path, workspace, project } = this;
    const loaded =
      this.loaded.get(this.name) ??
      orUnreadable(
        () =>
          new Document(path, readText(workspace.files, path, project.readableRoots), {
            isPinsFile: path === project.configPath,
            runtime: workspace.runtime,
          }),
      );
    this.loaded.set(this.name, loaded);
    return loaded instanceof UnreadableError ? undefined : loaded;
  }

  /** Empty where only its pins apply: to plain text, history and test data, and a file that its skill answers for. */
  get documents(): readonly Document[] {
    if (this.#documents) return this.#documents;
    const { main, name, workspace, mainPath } = this;
    const isProse = isMarkdown(name) && !isAside(name) && !skillAround(workspace, mainPath);
    return (this.#documents = main && isProse ? [main] : []);
  }

  get budget(): Budget {
    return (this.#budget ??= tightest(
      this.ref.sets.flatMap(({ entry }) => entry.budget ?? []),
      this.main,
    ));
  }

  get lineEndings(): LineEndings {
    return this.budget.line_endings ?? "crlf";
  }

  get results(): readonly PinResult[] {
    return (this.#results ??= evaluateAll(this.pins, this));
  }

  /** Where each pin's `enforced_by` file is. */
  get enforcers(): string[] {
    return this.pins.flatMap(({ enforced_by }) =>
      enforced_by === undefined ? [] : join(this.folder, enforced_by),
    );
  }

  has(file: string): boolean {
    return file === this.name || file === MAIN_FILE;
  }

  document(file: string): Document | undefined {
    return this.has(file) ? this.main : undefined;
  }

  pathOf(file: string): string {
    return this.has(file) ? this.mainPath : join(this.folder, file);
  }

  isBinary(): boolean {
    return false;
  }

  cutOf(): undefined {
    return undefined;
  }

  /** The level that its entries set for a rule. A later entry's wins. */
  ownLevel(rule: RuleId): Level | undefined {
    return this.ref.sets.flatMap(({ entry }) => entry.rules?.get(rule)?.value ?? []).at(-1);
  }

  level(rule: RuleId): Level | undefined {
    return this.ownLevel(rule) ?? this.project.level(rule);
  }

  ownOptions(rule: RuleId): RuleOptions | undefined {
    const entries = this.ref.sets.map(({ entry }) => entry);
    return lastOptions(entries, rule);
  }

  options(rule: RuleId): RuleOptions | undefined {
    return this.ownOptions(rule) ?? this.project.options(rule);
  }
}
