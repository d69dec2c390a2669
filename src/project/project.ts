import { dirname, join, resolve } from "#path";
import { readYaml } from "../config/read.js";
import type { Level, RuleId, RuleOptions } from "../config/rule-ids.js";
import type { Problem } from "../config/reader.js";
import { isInside, isSameFile, relativePath, type Files } from "../files/files.js";
import { faultsOf, inheritedPinsOf, pinsOf, type Surroundings } from "../pins/load.js";
import type { Pin } from "../pins/schema.js";
import { SkillpinError } from "../text/errors.js";
import { UnreadableError } from "../text/limits.js";
import { PORTABLE, type Runtime } from "../text/runtime.js";
import { Source, type Location } from "../text/source.js";
import { Memo } from "../text/memo.js";
import { configShape, type Config, type DocumentsEntry, type Host } from "./config.js";
import { mergedConfig, withEnforcerFrom, withPackages } from "./extends-merge.js";
import { asShown, isFileEntry, Layers, type Layer, type Unread } from "./extends.js";
import { DEFAULT_HOSTS } from "./hosts.js";
import type { Override } from "./overrides.js";
import { coverageOf } from "./path-globs.js";
import { orUnreadable, readText } from "./reading.js";

/** A skillpin.yaml that cannot be used. */
export class ConfigError extends SkillpinError {
  constructor(
    readonly problems: readonly Problem[],
    cwd: string,
  ) {
    const lines = problems.map(({ at, message, help }) => {
      const { line, column } = at.source.position(at.start);
      return `${relativePath(cwd, at.source.path)}:${line}:${column}: ${message}${help ? `\n  help: ${help}` : ""}`;
    });
    super(lines.join("\n"));
  }
}

/** The text of one of a project's own files. Throws a ConfigError. */
export function readSettings(
  files: Files,
  path: string,
  roots: readonly string[],
  cwd: string,
): string {
  const text = orUnreadable(() => readText(files, path, roots, true));
  if (!(text instanceof UnreadableError)) return text;
  const blank = new Source(path, "\n".repeat(text.line - 1));
  const message = `Cannot use this file: ${text.message}.`;
  throw new ConfigError([{ at: blank.at(blank.line(text.line)), message, help: text.help }], cwd);
}

/** An entry of `documents`, with its pins. */
export interface DocumentSet {
  readonly entry: DocumentsEntry;
  readonly pins: readonly Pin[];
}

/** A document is one file, so its pins have no other to name. */
const strayFiles = (pins: readonly Pin[]): Problem[] =>
  pins.flatMap(({ origin: { keys, path } }) =>
    keys.file
      ? {
          at: keys.file,
          message: `\`${path}.file\`: a document's pin applies to each of the entry's \`files\`.`,
          help: "Remove it, or give that file its own entry in `documents`.",
        }
      : [],
  );

/** The skills under one skillpin.yaml, or under a root that has none. */
export class Project extends Memo implements Surroundings {
  readonly files: Files;
  /** What it extends, in order, and then its own skillpin.yaml. */
  readonly layers: readonly Layer[] = [];
  /** Only a base has any. */
  readonly unread: readonly Unread[];
  /** All the layers, merged. */
  readonly config: Config;
  /** The real paths of the folders that a link may lead into: the project's, and its repository's. */
  readonly readableRoots: readonly string[];
  readonly defaultPins: readonly Pin[];
  readonly overrides: readonly Override[];
  readonly documentSets: readonly DocumentSet[];
  readonly #copyTests: readonly ((path: string) => boolean)[];
  readonly #isExcluded: (path: string) => boolean;

  /** Throws a ConfigError. */
  constructor(
    files: Files,
    readonly root: string,
    cwd: string,
    readonly configPath?: string,
    gitRoot?: string,
    readonly runtime: Runtime = PORTABLE,
    isPast = false,
  ) {
    super();
    this.readableRoots = [root, gitRoot ?? root].map((folder) => files.realPath(folder));
    const reader = new Layers(files, this.readableRoots[1]!, runtime);
    if (configPath !== undefined) {
      const source = new Source(
        configPath,
        readSettings(files, configPath, this.readableRoots, cwd),
      );
      const { value, problems } = readYaml(source, configShape);
      if (!value) throw new ConfigError(problems, cwd);
      this.layers = reader.endingIn({ path: configPath, text: source.text, config: value });
    }
    this.unread = reader.unread;
    const unread = this.unread.flatMap(({ problems }) => problems);
    if (unread.length > 0 && !isPast) throw new ConfigError(unread, cwd);
    this.files = withPackages(files, this.layers);
    this.config = mergedConfig(root, this.layers);

    const faults: Problem[] = [];
    const load = (pins: Pin[], faultsIn = faultsOf): Pin[] => {
      // What a base's extended file lacks must not take the other pins out of the comparison.
      if (isPast && this.config.extends)
        return pins.filter((pin) => faultsIn([pin], this).length === 0).map(placed);
      faults.push(...faultsIn(pins, this));
      return pins.map(placed);
    };
    const placed = (pin: Pin): Pin =>
      pin.origin.at.source.path === configPath ? pin : withEnforcerFrom(root, this.files, pin);
    this.defaultPins = this.layers.flatMap(({ config }) => load(inheritedPinsOf(config.defaults)));
    this.overrides = (this.config.overrides ?? []).map((entry) => ({
      entry,
      pins: load(inheritedPinsOf(entry)),
    }));
    this.documentSets = (this.config.documents ?? []).map((entry) => ({
      entry,
      pins: load(pinsOf(entry), (pins) => [...strayFiles(pins), ...faultsOf(pins, this)]),
    }));
    this.#copyTests = (this.config.identical ?? []).map(({ value }) => coverageOf(value));
    if (faults.length > 0) throw new ConfigError(faults.map(asShown), cwd);
    this.#isExcluded = coverageOf(this.config.exclude ?? []);
  }

  /** `readableRoots`, and a skill's or a plugin's folder, which may be linked in from elsewhere. */
  rootsWith(folder: string): string[] {
    return [this.files.realPath(folder), ...this.readableRoots];
  }

  /** The files that it extends, and its own. */
  get configPaths(): string[] {
    return this.layers.map(({ path }) => path);
  }

  /** Whether a setting was written in a package, or outside the repository. */
  borrows({ source }: Location): boolean {
    return this.layers.some(({ path, isBorrowed }) => isBorrowed && path === source.path);
  }

  /** Whether this file is one that it extends, under any name. */
  extendsFile(path: string): boolean {
    const { files, configPaths } = this;
    return configPaths.slice(0, -1).some((each) => isSameFile(files, each, path));
  }

  /** Its plugins: a file by its whole path, and a package by its name. */
  get pluginNames(): string[] {
    return (this.config.plugins ?? []).map(({ value, at }) =>
      isFileEntry(value) ? resolve(dirname(at.source.path), value) : value,
    );
  }

  /** Whether this file is one of its plugins, under any name. */
  hasPlugin(path: string): boolean {
    const { files } = this;
    return this.pluginNames.some((each) => isSameFile(files, each, path));
  }

  get hosts(): readonly Host[] {
    return this.config.hosts ?? DEFAULT_HOSTS;
  }

  get someHostCuts(): boolean {
    return this.hosts.some((host) => host === "codex" || host === "claude-code");
  }

  get sharedBlocks(): string[] {
    return [...(this.config.shared_blocks?.keys() ?? [])];
  }

  get pinsFolder(): string | undefined {
    return this.config.invariants_dir === undefined
      ? undefined
      : resolve(this.root, this.config.invariants_dir);
  }

  /** The level that the project sets for a rule, if it sets one. */
  level(rule: RuleId): Level | undefined {
    return (this.config.defaults?.rules?.get(rule) ?? this.config.rules?.get(rule))?.value;
  }

  options(rule: RuleId): RuleOptions | undefined {
    const { defaults, rules } = this.config;
    return defaults?.rules?.get(rule)?.options ?? rules?.get(rule)?.options;
  }

  get keepsSomeExcluded(): boolean {
    return this.config.exclude?.some(({ value }) => value.startsWith("!")) ?? false;
  }

  excludes(path: string): boolean {
    return (
      this.config.exclude !== undefined &&
      path !== this.root &&
      isInside(this.root, path) &&
      this.#isExcluded(relativePath(this.root, path))
    );
  }

  /** Whether an `identical` entry names this path or a folder above it. The path need not exist. */
  isCopy(path: string): boolean {
    return (
      isInside(this.root, path) &&
      this.#copyTests.some((covers) => covers(relativePath(this.root, path)))
    );
  }

  sharedSourcePath(name: string): string {
    const source = this.config.shared_blocks?.get(name);
    if (!source) throw new Error(`there is no shared block named ${name}`);
    return join(this.root, source.value);
  }
}
