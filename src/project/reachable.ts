/** Which files of a skill a chain of mentions leads to from SKILL.md. */
import { posix } from "#path";
import picomatch from "picomatch";
import { isMarkdown } from "../document/document.js";
import { MAIN_FILE } from "../pins/load.js";
import { allMatches, anyOf, sequence } from "../text/regex.js";
import { pathsDownTo } from "./path-globs.js";
import type { Skill } from "./skill.js";

/** `<language>`, `{name}`, `${MODE}`, `$MODE`, `[topic]`, `%s` */
const BLANK = anyOf(
  /<[\w |-]{1,40}>/,
  /\$?\{+[^{}\n]{0,200}\}+/,
  /\$\w+/,
  /\[[\w-]+\](?!\()/,
  /%s/,
);
const BLANKS = sequence([BLANK], "g");
/** Most of a text is words that stand between spaces, and name nothing. Passing over them is quicker. */
const NO_BARE_WORD = /(?<![A-Za-z])(?!(?<= )[A-Za-z]+[ ,])/;
/** `references/go.md`, `references/*.md`, `references/<language>.md`, or a word in quotes */
const TOKEN = sequence([NO_BARE_WORD, anyOf(/[\w./\\*-]/, BLANK), "+"], "g");
const PLAIN_TOKEN = /[\w./\\-]+/g;
const QUOTES = new Set("\"'`");
const PLAIN_NAME = /^[\w.-]+$/;

/** The paths by each of their tails: `a/b.md` is under `a/b.md` and `b.md`. */
function byTail(paths: Iterable<string>): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const path of paths) {
    const names = path.toLowerCase().split("/");
    for (const start of names.keys()) {
      const tail = names.slice(start).join("/");
      const known = index.get(tail);
      if (known) known.push(path);
      else index.set(tail, [path]);
    }
  }
  return index;
}

/** What the longest known tail of a written path stands for. */
function lookUp(index: Map<string, string[]>, written: string): string[] {
  for (let tail = written; ; tail = tail.slice(tail.indexOf("/") + 1)) {
    const found = index.get(tail);
    if (found || !tail.includes("/")) return found ?? [];
  }
}

const foldersOf = (path: string): string[] => pathsDownTo(path).slice(0, -1);

/** Without the full stop or the emphasis marks around it. */
const tidy = (token: string): string =>
  token
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/^(\*+|_+)(.+)\1\.?$/, "$2")
    .replace(/(?<![./])[./]+$/, "");

/** Reads no more files than it needs to answer, markdown first. */
class Search {
  readonly #unreached: Set<string>;
  readonly #markdown = [MAIN_FILE];
  readonly #others: string[] = [];
  readonly #files: Map<string, string[]>;
  readonly #folders: Map<string, string[]>;
  /** Files whose names a token cannot hold, such as one with a space. */
  readonly #oddlyNamed: string[];
  /** The globs and folders that have been followed. */
  readonly #globs = new Set<string>();
  /** A path leads nowhere new the second time. */
  readonly #followed = new Set<string>();

  constructor(private readonly skill: Skill) {
    const paths = skill.paths.filter((path) => path !== MAIN_FILE);
    this.#unreached = new Set(paths);
    this.#files = byTail(paths);
    this.#folders = byTail(new Set(paths.flatMap(foldersOf)));
    this.#oddlyNamed = paths.filter((path) => !PLAIN_NAME.test(posix.basename(path)));
  }

  reaches(file: string): boolean {
    while (this.#unreached.has(file)) {
      const next = this.#markdown.shift() ?? this.#others.shift();
      if (next === undefined) return false;
      this.#read(next);
    }
    return true;
  }

  #add(paths: Iterable<string>): void {
    for (const path of paths) {
      if (this.#unreached.delete(path))
        (isMarkdown(path) ? this.#markdown : this.#others).push(path);
    }
  }

  #addMatching(glob: string): void {
    if (this.#globs.has(glob)) return;
    this.#globs.add(glob);
    const matches = picomatch(glob, { dot: true, nocase: true });
    this.#add([...this.#unreached].filter((path) => matches(path)));
  }

  #read(file: string): void {
    const text = this.skill.text(file)?.normalize() ?? "";
    this.#add(
      this.#oddlyNamed.filter((path) => {
        const name = posix.basename(path);
        return text.includes(name) || text.includes(encodeURI(name));
      }),
    );
    for (const { 0: token, index } of allMatches(text, TOKEN)) {
      if (this.#unreached.size === 0) return;
      const isQuoted = QUOTES.has(text.charAt(index - 1));
      // `query-` in an index stands for the files whose names start so.
      if (isQuoted && /^\w+-$/.test(token)) this.#addMatching(`**/${token}*`);
      else if (!/[*<{$[%]/.test(token)) this.#followPath(token, isQuoted);
      else if (!this.#followPattern(token, file))
        for (const [part] of token.matchAll(PLAIN_TOKEN)) this.#followPart(part, token, isQuoted);
    }
  }

  /** In `references/<language>.md` the folder is not named alone. */
  #followPart(part: string, token: string, isQuoted: boolean): void {
    const leadsOn = part.endsWith("/") && !token.replace(/\*{1,3}\.?$/, "").endsWith(part);
    if (!leadsOn) this.#followPath(part, isQuoted);
  }

  #followPath(token: string, isQuoted: boolean): void {
    // A plain word such as "references" or "testing" is English, unless it is in quotes.
    if (!isQuoted && !/[./\\_-]./.test(token) && !token.endsWith("/")) return;
    if (this.#followed.has(token)) return;
    this.#followed.add(token);
    const written = tidy(token);
    this.#add(lookUp(this.#files, written));
    this.#add(lookUp(this.#files, `${written}.md`));
    for (const folder of lookUp(this.#folders, written)) {
      if (this.#globs.has(`${folder}/`)) continue;
      this.#globs.add(`${folder}/`);
      this.#add([...this.#unreached].filter((path) => path.startsWith(`${folder}/`)));
    }
  }

  /** Whether the token is a glob or a template of this skill's files. */
  #followPattern(token: string, from: string): boolean {
    if (!/[/.]/.test(token) || token.length > 300) return false;
    const names = tidy(token.replace(BLANKS, "*")).split("/");
    const start = names.findIndex((name) => this.#folders.has(name));
    const glob = names.slice(start).join("/");
    if (!glob.includes("*") || glob.split(/\*+/).length > 5) return false;
    if (start >= 0) this.#addMatching(`**/${glob}{,/**}`);
    else if (!/\*.*\.\w+$/.test(glob)) return false;
    // `*.md` and `<name>.md` say nothing of a folder, so they stay in their own.
    else
      this.#addMatching(/^\*+\./.test(glob) ? posix.join(posix.dirname(from), glob) : `**/${glob}`);
    return start >= 0;
  }
}

const searchOf = (skill: Skill): Search => new Search(skill);

/**
 * A path, a file name, a glob, a template or a folder named alone is a mention, in any text file.
 * @param file One of `skill.paths`.
 */
export function isReachable(skill: Skill, file: string): boolean {
  return file === MAIN_FILE || skill.once(searchOf).reaches(file);
}
