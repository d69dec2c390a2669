import type { Terminal } from "../report/terminal.js";

/** All that a command knows of its process. */
export interface Io {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly terminal: Terminal;
  out(text: string): void;
  err(text: string): void;
  /** Writes to stderr, only if that is a terminal. */
  readonly status?: (text: string) => void;
  /** The file that starts this command, for a second thread to run. */
  readonly script?: string;
  stdin(): Promise<Buffer>;
}

/** For a command that prints as it goes, which is progress enough. */
export const withoutProgress = (io: Io): Io => ({ ...io, status: undefined });
