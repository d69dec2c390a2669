/** Whether a copy of a shared block can be overwritten with no text lost. */
import { dirname } from "node:path";
import { Document } from "../../document/document.js";
import { relativePath } from "../../files/files.js";
import { git, unlessGitFails } from "../../node/git.js";
import { findCopies } from "../../pins/kinds/shared-block.js";
import { orUnreadable } from "../../project/reading.js";
import type { Drift } from "../../project/shared-blocks.js";
import type { Workspace } from "../../project/workspace.js";
import { UnreadableError } from "../../text/limits.js";
import type { Runtime } from "../../text/runtime.js";

const MOST_COMMITS = 50;
/** What stands before the colon in git's `REVISION:PATH` for the index. */
const INDEX = "";

function blocksIn(path: string, text: string, name: string, runtime: Runtime): string[] {
  const blocks = orUnreadable(() => {
    const document = new Document(path, text, { runtime });
    // A source may show its block in a fence.
    return [document.code, document.outline.codeSpans]
      .flatMap((shown) => findCopies(document, name, shown).copies)
      .map(({ content }) => document.slice(content));
  });
  return blocks instanceof UnreadableError ? [] : blocks;
}

/** Gives the test. It asks git each question once, since many copies share a source. */
export function heldByGit(): (drift: Drift, workspace: Workspace) => boolean {
  const answers = new Map<string, string>();
  function ask(root: string, ...args: string[]): string {
    const key = JSON.stringify([root, args]);
    const answer = answers.get(key) ?? unlessGitFails(() => git(root, args).toString()) ?? "";
    answers.set(key, answer);
    return answer;
  }

  function historyOf(root: string, file: string): string[] {
    const log = ask(root, "rev-list", `-${MOST_COMMITS}`, "HEAD", "--", `:(literal)${file}`);
    return [INDEX, ...log.split("\n").filter(Boolean)];
  }

  return ({ name, document, copy, source }, workspace) => {
    const text = document.slice(copy.content);
    function isIn(path: string, revisionsOf: (root: string, file: string) => string[]): boolean {
      const real = workspace.files.realPath(path);
      const root = workspace.gitRootOf(dirname(real));
      if (root === undefined) return false;
      const file = relativePath(root, real);
      return revisionsOf(root, file).some((revision) => {
        const old = ask(root, "cat-file", "blob", `${revision}:./${file}`);
        return blocksIn(path, old, name, workspace.runtime).includes(text);
      });
    }
    // Two bare markers ask to be filled.
    if (text.trim() === "") return true;
    // The index does not count for a copy: the next `git add` would drop a staged edit too.
    return isIn(document.path, () => ["HEAD"]) || isIn(source.at.source.path, historyOf);
  };
}
