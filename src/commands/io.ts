import type { Terminal } from "../report/terminal.js";

/** All that a command knows of its process. */
export interface Io {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly terminal: Terminal;
  out(text: string): void;
  err(text: string): void;
  stdin(): Promise<Buffer>;
}
