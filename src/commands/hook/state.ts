/** What the hook remembers of a conversation. Each file has one writer, so agents that run at once lose nothing. */
import { createHash } from "node:crypto";
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { causeOf } from "../../files/files.js";
import { writeAtomically } from "../../node/replace.js";
import { SkillpinError } from "../../text/errors.js";
import type { Agent } from "./event.js";

const digest = (key: unknown): string =>
  createHash("sha256").update(JSON.stringify(key)).digest("hex").slice(0, 32);

function recall(path: string): string[] {
  try {
    const stored: unknown = JSON.parse(readFileSync(path, "utf8"));
    return Array.isArray(stored) ? stored.filter((item) => typeof item === "string") : [];
  } catch {
    return [];
  }
}

function store(path: string, items: readonly string[]): void {
  if (items.length > 0) writeAtomically(path, Buffer.from(JSON.stringify(items)));
  else rmSync(path, { force: true });
}

/** Works in the conversation's folder, which is outside the project. */
function withFolder<T>({ session }: Agent, work: (folder: string) => T): T {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `skillpin-hook-${user ?? "user"}`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // The temporary folder is shared, and another user may have made this one first.
    const stats = lstatSync(folder);
    if (!stats.isDirectory() || (user !== undefined && stats.uid !== user))
      throw new Error("it is not a folder of this user's");
    const own = join(folder, digest(session));
    mkdirSync(own, { recursive: true });
    return work(own);
  } catch (error) {
    throw new SkillpinError(`skillpin hook cannot keep its state in ${folder}: ${causeOf(error)}.`);
  }
}

/** Stores what has now been said to an agent on a topic, and gives what was stored before. */
export function exchange(agent: Agent, topic: unknown, items: readonly string[]): Set<string> {
  return withFolder(agent, (folder) => {
    const path = join(folder, `said-${digest([agent.id, topic])}.json`);
    const before = recall(path);
    store(path, items);
    return new Set(before);
  });
}

const editsBy = (agent: Agent): string => `edit-${digest([agent.id])}-`;

export function rememberEdits(agent: Agent, paths: readonly string[]): void {
  withFolder(agent, (folder) =>
    store(join(folder, `${editsBy(agent)}${digest(paths)}.json`), paths),
  );
}

/** A sub-agent answers for its own edits, and the main agent for those of the whole conversation. */
export function recallEdits(agent: Agent): string[] {
  const start = agent.id === undefined ? "edit-" : editsBy(agent);
  return withFolder(agent, (folder) => {
    const names = readdirSync(folder).filter((name) => name.startsWith(start));
    return [...new Set(names.flatMap((name) => recall(join(folder, name))))].sort();
  });
}

const startOf = (folder: string, root: string): string =>
  join(folder, `start-${digest(root)}.json`);

/** Keeps the first start that it is given for a repository. Agents that run at once give the same one. */
export function rememberStart(agent: Agent, root: string, start: () => string[]): void {
  if (recallStart(agent, root).length > 0) return;
  const items = start();
  if (items.length > 0) withFolder(agent, (folder) => store(startOf(folder, root), items));
}

export const recallStart = (agent: Agent, root: string): string[] =>
  withFolder(agent, (folder) => recall(startOf(folder, root)));
