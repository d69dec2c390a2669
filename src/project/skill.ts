import { join } from "#path";
import type { Level, RuleId, RuleOptions } from "../config/rule-ids.js";
import { Document, isMarkdown } from "../document/document.js";
import { child, findExactly, isSameFile } from "../files/files.js";
import { evaluateAll } from "../pins/evaluate.js";
import { MAIN_FILE } from "../pins/load.js";
import type { Cut, PinResult } from "../pins/result.js";
import type { Budget, Pin } from "../pins/schema.js";
import { matchesOfGlob } from "../pins/scope-files.js";
import { UnreadableError } from "../text/limits.js";
import type { LineEndings } from "../text/source.js";
import { Memo } from "../text/memo.js";
import { perKey } from "../text/per-key.js";
import { nameOf, skillsOf, type SkillRef } from "./discovery.js";
import type { Host } from "./config.js";
import { isAside } from "./fixtures.js";
import { HOST_LIMITS, hostCut } from "./hosts.js";
import { cuttingHostsOf, layoutHostsOf } from "./layout.js";
import { appliesTo, inheritedBy, type Inherited } from "./overrides.js";
import { loadPinsFile, pinsPathOf, type PinsFile } from "./pins-file.js";
import type { Project } from "./project.js";
import { checkFrontmatterLimits, isBinary, orUnreadable, readText, textOrNone } from "./reading.js";
import { listSkill, type Listing } from "./skill-listing.js";
import type { OuterLimits, Subject } from "./subject.js";
import type { Workspace } from "./workspace.js";

/** For each of a pin's globs, whether some skill has a match. The whole project is asked once. */
const globVerdictsOf = perKey<Workspace, Pin, Map<string, boolean>>(() => new Map());

/** A skill folder. Each file is read when first asked for, and each pin evaluated once. */
export class Skill extends Memo implements Subject {
  readonly folder: string;
  readonly name: string;
  readonly mainName = MAIN_FILE;
  readonly mainPath: string;
  readonly home: string;
  readonly project: Project;
  readonly inherited: Inherited;
  readonly loaded = new Map<string, Document | UnreadableError>();
  readonly #roots: readonly string[];
  readonly #pinsPath?: string;
  #pinsFile?: PinsFile;
  #pins?: readonly Pin[];
  #budget?: Budget;
  #layoutHosts?: readonly Host[];
  #cuttingHosts?: readonly Host[];
  #listing?: Listing;
  #results?: PinResult[];
  #documents?: Document[];

  constructor(
    readonly workspace: Workspace,
    readonly ref: SkillRef,
  ) {
    super();
    this.folder = ref.folder;
    this.name = nameOf(ref);
    this.home = ref.folder;
    this.mainPath = child(ref.folder, ref.main);
    this.project = workspace.projectOf(ref.folder);
    this.#roots = this.project.rootsWith(ref.folder);
    this.inherited = inheritedBy(this.project, ref.folder);
    this.#pinsPath = pinsPathOf(this.project, ref.folder, this.#roots);
  }

  get pinsFile(): PinsFile | undefined {
    if (this.#pinsPath === undefined) return undefined;
    return (this.#pinsFile ??= loadPinsFile(
      this.project,
      this.folder,
      this.#roots,
      this.inherited,
    ));
  }

  /** The pins that it inherits, then its own. */
  get pins(): readonly Pin[] {
    return (this.#pins ??= [...this.inherited.pins, ...(this.pinsFile?.pins ?? [])]);
  }

  get budget(): Budget {
    return (this.#budget ??= { ...this.inherited.budget, ...this.pinsFile?.value?.budget });
  }

  get outerLimits(): OuterLimits {
    const { config, hosts } = this.project;
    const allowance = config.over_budget?.get(this.name);
    // An entry in the ratchet is declared, so the layout may not lift the limit that it is an exception to.
    const isCutBy = (host: Host): boolean => (allowance ? hosts : this.cuttingHosts).includes(host);
    return { isCutBy, ceiling: config.policy?.max_bytes, allowance };
  }

  /** The configured hosts, or else those that the layout shows. No pin may depend on these. */
  get layoutHosts(): readonly Host[] {
    return (this.#layoutHosts ??= layoutHostsOf(this.workspace, this.folder));
  }

  /** The hosts whose cuts are warned of and shown. No pin may depend on these either. */
  get cuttingHosts(): readonly Host[] {
    return (this.#cuttingHosts ??= cuttingHostsOf(this.workspace, this.folder));
  }

  #list(): Listing {
    return (this.#listing ??= listSkill(this.project, this.ref, this.#pinsPath));
  }

  get paths(): readonly string[] {
    return this.#list().paths;
  }

  /** Without those that are excluded, or are of a skill inside this one. */
  get ownPaths(): readonly string[] {
    return this.#list().own;
  }

  /** The markdown files that the built-in rules look at, SKILL.md first. */
  get markdownPaths(): string[] {
    const others = this.#list().own.filter(
      (path) => path !== MAIN_FILE && isMarkdown(path) && !isAside(path),
    );
    return [MAIN_FILE, ...others];
  }

  get allMarkdown(): string[] {
    return [MAIN_FILE, ...this.ownPaths.filter((path) => path !== MAIN_FILE && isMarkdown(path))];
  }

  isMatchedInProject(pin: Pin, glob: string): boolean {
    const { workspace, project } = this;
    const override = project.overrides.find(({ pins }) => pins.includes(pin));
    const hasMatch = (ref: SkillRef): boolean =>
      (!override || appliesTo(override, project, ref.folder)) &&
      matchesOfGlob(pin, glob, new Skill(workspace, ref)).length > 0;
    const verdicts = globVerdictsOf(workspace, pin);
    if (!verdicts.has(glob)) verdicts.set(glob, skillsOf(workspace, project).some(hasMatch));
    return verdicts.get(glob) === true;
  }

  pathOf(file: string): string {
    return file === MAIN_FILE
      ? this.mainPath
      : (findExactly(this.workspace.files, this.folder, file)?.path ?? join(this.folder, file));
  }

  has(file: string): boolean {
    return (
      file === MAIN_FILE || findExactly(this.workspace.files, this.folder, file)?.kind === "file"
    );
  }

  isBinary(file: string): boolean {
    return isBinary(this.workspace.files, this.pathOf(file));
  }

  /** A file's text without a parse, or undefined when it cannot be read. */
  text(file: string): string | undefined {
    const loaded = this.loaded.get(file);
    if (loaded instanceof Document) return loaded.saved;
    return textOrNone(this.workspace.files, this.pathOf(file), this.#roots);
  }

  document(file: string): Document | undefined {
    let loaded = this.loaded.get(file);
    if (!loaded) {
      const path = this.pathOf(file);
      this.loaded.set(file, (loaded = orUnreadable(() => this.#parse(file, path))));
    }
    return loaded instanceof UnreadableError ? undefined : loaded;
  }

  #parse(file: string, path: string): Document {
    const { files, runtime } = this.workspace;
    const text = readText(files, path, this.#roots);
    const isPinsFile = this.#pinsPath !== undefined && isSameFile(files, path, this.#pinsPath);
    const document = new Document(path, text, { isPinsFile, runtime });
    if (file === MAIN_FILE) checkFrontmatterLimits(document);
    return document;
  }

  /** SKILL.md, unless it cannot be read. */
  get main(): Document | undefined {
    return this.document(MAIN_FILE);
  }

  get documents(): readonly Document[] {
    return (this.#documents ??= this.markdownPaths
      .map((file) => this.document(file))
      .filter((document) => document !== undefined));
  }

  get lineEndings(): LineEndings {
    return this.budget.line_endings ?? "crlf";
  }

  /** The cut that `before_cut` is held to, which the layout never moves. */
  cutOf(document: Document): Cut | undefined {
    const header = HOST_LIMITS.claudeHeaderCharacters;
    return hostCut(document, this.project.hosts, this.lineEndings, header);
  }

  /** The cut to warn of and to show. */
  layoutCutOf(document: Document): Cut | undefined {
    return hostCut(document, this.cuttingHosts, this.lineEndings);
  }

  get results(): readonly PinResult[] {
    return (this.#results ??= evaluateAll(this.pins, this));
  }

  /** The level that the skill or its project sets for a rule, if either does. */
  level(rule: RuleId): Level | undefined {
    return this.pinsFile?.value?.rules?.get(rule)?.value ?? this.inherited.level(rule);
  }

  options(rule: RuleId): RuleOptions | undefined {
    return this.pinsFile?.value?.rules?.get(rule)?.options ?? this.inherited.options(rule);
  }

  /** The skill as it would be with some files' text replaced. Nothing is written. */
  edited(contents: Iterable<readonly [path: string, text: string]>): Skill {
    return new Skill(this.workspace.edited(contents), this.ref);
  }

  /** Every place where a pin's `enforced_by` file may be. */
  get enforcers(): string[] {
    return this.pins.flatMap(({ enforced_by }) =>
      enforced_by === undefined
        ? []
        : [join(this.folder, enforced_by), join(this.project.root, enforced_by)],
    );
  }

  usesBlock(names: readonly string[]): boolean {
    if (this.pins.some((pin) => pin.kind === "block" && names.includes(pin.name!))) return true;
    return names.some((name) => this.#filesNaming(name).length > 0);
  }

  #filesNaming(block: string): string[] {
    return this.#list().own.filter(
      (file) => isMarkdown(file) && this.text(file)?.includes(`${block}:`),
    );
  }

  asidesNaming(block: string): Document[] {
    return this.#filesNaming(block)
      .filter(isAside)
      .flatMap((file) => this.document(file) ?? []);
  }
}
