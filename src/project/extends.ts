/** Reads a skillpin.yaml and the files that it extends. */
import { dirname, isAbsolute, join, resolve } from "#path";
import { readYaml } from "../config/read.js";
import type { Problem } from "../config/reader.js";
import { ancestors, isInside, relativePath, type Files } from "../files/files.js";
import { UnreadableError } from "../text/limits.js";
import type { Runtime } from "../text/runtime.js";
import { Source, type Location } from "../text/source.js";
import type { Span } from "../text/span.js";
import { configShape, type Config } from "./config.js";
import type { Glob as Entry } from "./path-globs.js";
import { orUnreadable, readText } from "./reading.js";

/** One file of a project's configuration. */
export interface Layer {
  readonly path: string;
  readonly text: string;
  readonly config: Config;
  /** Whether it is an installed package's, or outside the repository, and so not the project's to edit. */
  readonly isBorrowed?: boolean;
}

/** An entry of `extends` that could not be followed. */
export interface Unread {
  /** The entry or, where that is private, the file that has it. */
  readonly name: string;
  readonly problems: readonly Problem[];
}

/** Its places are in a blank copy, so that no output can quote it. */
class PrivateSource extends Source {
  readonly #blank = new Source(this.path, this.text.replace(/[^\n]/g, " "));

  override at(span: Span): Location {
    return this.#blank.at(span);
  }
}

const isBlank = ({ source }: Location): boolean => source.text.trim() === "";

const withheld = ({ at }: Problem): Problem => ({
  at,
  message: "This is not valid in a skillpin.yaml.",
  help: "Only YAML files in the repository are quoted. For the cause, give this file to `--config`.",
});

/** A fault in a private file has a blank source, and its message may hold the file's words. */
export const asShown = (problem: Problem): Problem =>
  isBlank(problem.at) ? withheld(problem) : problem;

/** As in an import, anything else is a package. */
export const isFileEntry = (value: string): boolean =>
  /^\.\.?[/\\]/.test(value) || isAbsolute(value);

const isInstalled = (path: string): boolean => /[/\\]node_modules[/\\]/.test(path);

export class Layers {
  readonly unread: Unread[] = [];
  readonly #known = new Map<string, readonly Layer[]>();
  readonly #disk: Files;

  /** @param repository Its real path. */
  constructor(
    private readonly files: Files,
    private readonly repository: string,
    private readonly runtime: Runtime,
  ) {
    this.#disk = files.disk ?? files;
  }

  /** In the order of merging. A file that is reached twice counts once, in its later place. */
  endingIn(layer: Layer, above: readonly string[] = []): readonly Layer[] {
    if (!layer.config.extends) return [layer];
    const chain = [...above, this.files.realPath(layer.path)];
    const all = layer.config.extends.flatMap((entry) => this.#follow(entry, chain));
    return [...all.filter((each, index) => all.lastIndexOf(each) === index), layer];
  }

  /** A commit or the index lacks what git is not meant to hold. */
  #holderOf(path: string): Files {
    const isKeptOut = (): boolean => isInstalled(path) || this.#disk.isIgnored(path);
    return this.files.kind(path) === undefined && isKeptOut() ? this.#disk : this.files;
  }

  #find({ value, at }: Entry): string | undefined {
    const isFile = (path: string): boolean => this.#holderOf(path).kind(path) === "file";
    const from = at.source.path;
    if (isFileEntry(value))
      return [resolve(dirname(from), value.replaceAll("\\", "/"))].find(isFile);
    const namesFile = /^(?:@[^/]+\/)?[^@/]+\/./.test(value);
    const request = namesFile ? value : `${value}/skillpin.yaml`;
    // An `exports` map need not list the file.
    const installed = [...ancestors(dirname(from))].map((up) => join(up, "node_modules", request));
    return [this.runtime.resolve(request, from) ?? [], installed]
      .flat()
      .map((path) => this.#disk.realPath(path))
      .find(isFile);
  }

  #follow(entry: Entry, chain: readonly string[]): readonly Layer[] {
    const shown = isBlank(entry.at)
      ? relativePath(this.repository, entry.at.source.path)
      : entry.value;
    const fail = (problems: readonly Problem[]): Layer[] => {
      this.unread.push({ name: shown, problems });
      return [];
    };
    const name = isBlank(entry.at) ? "this entry" : `\`${entry.value}\``;
    const refuse = (cause: string, help: string): Layer[] =>
      fail([{ at: entry.at, message: `\`extends\`: ${name} ${cause}.`, help }]);

    const path = this.#find(entry);
    if (path === undefined && isFileEntry(entry.value))
      return refuse(
        this.files.disk ? "names no file that git holds" : "names no file",
        "Give the path of a file, from the folder of this one.",
      );
    if (path === undefined)
      return refuse(
        "names no installed package with a skillpin.yaml",
        "Install the package. For a file, start the path with `./`.",
      );
    const files = this.#holderOf(path);
    const real = files.realPath(path);
    if (chain.includes(real)) {
      const cycle = [...chain.slice(chain.indexOf(real)), real];
      const names = cycle.map((each) => relativePath(this.repository, each));
      return refuse(`makes a cycle: ${names.join(" → ")}`, "Remove one of these entries.");
    }
    const known = this.#known.get(real);
    if (known) return known;

    const text = orUnreadable(() => readText(files, path, [real], true));
    if (text instanceof UnreadableError)
      return refuse(`cannot be used: ${text.message}`, text.help);
    const mayQuote = this.#mayQuote(real);
    const source = mayQuote ? new Source(path, text) : new PrivateSource(path, text);
    const { value: config, problems } = readYaml(source, configShape);
    const isBorrowed = isInstalled(real) || !isInside(this.repository, real);
    const layers = config
      ? this.endingIn({ path, text: source.text, config, isBorrowed }, chain)
      : fail(mayQuote ? problems : problems.slice(0, 1).map(withheld));
    this.#known.set(real, layers);
    return layers;
  }

  /** A pull request must not make CI print a file from elsewhere, or one such as .env. */
  #mayQuote(real: string): boolean {
    return isInside(this.repository, real) && /\.ya?ml$/i.test(real);
  }
}
