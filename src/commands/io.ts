import type { Terminal } from "../report/terminal.js";

interface Question<T extends string> {
  readonly title: string;
  readonly details: readonly string[];
  readonly choices: { value: T; label: string; hint: string }[];
}

/** Gives undefined when the user cancels. */
export type Ask = <T extends string>(question: Question<T>) => Promise<T | undefined>;

/** All that a command knows of its process. */
export interface Io {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly terminal: Terminal;
  out(text: string): void;
  err(text: string): void;
  /** Writes to stderr, only if that is a terminal. */
  readonly status?: (text: string) => void;
  /** Set only when there is a terminal to ask on. */
  readonly ask?: Ask;
  /** Stops reading once it has more than `limit` bytes, so a longer result is only the start of the input. */
  stdin(limit: number): Promise<Buffer>;
}

/** For a command that prints as it goes, which is progress enough. */
export const withoutProgress = (io: Io): Io => ({ ...io, status: undefined });
