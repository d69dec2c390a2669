import { dirname, join } from "node:path";
import ignore from "ignore";
import { child, relativePath, type Files } from "../files/files.js";
import { looseText } from "../text/bytes.js";
import { git, GitError, records } from "./git.js";
import { Indexes } from "./indexes.js";
import { SparseCheckouts } from "./sparse.js";

type Test = (path: string) => boolean;

/**
 * What git ignores. Git itself is asked, since only it knows that a tracked file is never ignored. Where there is no
 * repository, or no git, the .gitignore files are read instead.
 */
export class Ignores {
  /** Kept here because they too cost a run of git, which the editor does not repeat for each keystroke. */
  readonly sparse = new SparseCheckouts();
  readonly indexes = new Indexes();
  readonly #tests = new Map<string, Test>();
  readonly #asked = new WeakSet<Test>();

  constructor(private readonly files: Files) {}

  has(path: string): boolean {
    return this.#testFor(dirname(path))(path);
  }

  #testFor(folder: string): Test {
    let test = this.#tests.get(folder);
    if (!test) this.#tests.set(folder, (test = this.#makeTest(folder)));
    return test;
  }

  #makeTest(folder: string): Test {
    const parent = dirname(folder);
    const above = (): Test => (parent === folder ? () => false : this.#testFor(parent));
    if (this.#holds(folder, ".git"))
      return this.#askGit(folder) ?? this.#readRules(folder, () => false);
    const inherited = above();
    return this.#asked.has(inherited) ? inherited : this.#readRules(folder, inherited);
  }

  #holds(folder: string, name: string): boolean {
    return this.files.kind(child(folder, name)) !== undefined;
  }

  #askGit(root: string): Test | undefined {
    try {
      const listed = records(
        git(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]),
      );
      const ignored = new Set(listed.map((path) => join(root, path.replace(/\/$/, ""))));
      const test: Test = (path) => ignored.has(path);
      this.#asked.add(test);
      return test;
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  #readRules(folder: string, inherited: Test): Test {
    if (this.files.kind(child(folder, ".gitignore")) !== "file") return inherited;
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(
      looseText(this.files.read(child(folder, ".gitignore"), 1 << 20)),
    );
    return (path) => {
      const { ignored, unignored } = rules.test(
        relativePath(folder, path) + (this.files.kind(path) === "folder" ? "/" : ""),
      );
      return ignored || (!unignored && inherited(path));
    };
  }
}
