import { cannotRunStatus, main } from "./commands/main.js";
import { ask } from "./commands/prompt.js";
import { readUpTo } from "./commands/stdin.js";
import { causeOf } from "./files/files.js";
import { terminalOf } from "./report/terminal.js";

function writeError(text: string): void {
  // With stderr closed there is nowhere to complain, and the exit status still stands.
  if (process.stderr.listenerCount("error") === 0) process.stderr.on("error", () => {});
  process.stderr.write(text);
}

function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch (error) {
    const isGone = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = isGone ? "no longer exists" : `cannot be used (${causeOf(error)})`;
    writeError(`error: The current folder ${cause}. Change to another, and run this again.\n`);
    return undefined;
  }
}

async function runCommand(args: readonly string[]): Promise<void> {
  const cwd = workingFolder();
  if (cwd === undefined) {
    process.exitCode = cannotRunStatus(args);
    return;
  }
  // A reader such as `head` may close the pipe early, and the exit status still stands.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.stderr.write(`error: The result could not be written: ${error.message}\n`);
    process.exit(2);
  });
  // A plugin may end the process, which must not look like a pass.
  const refuseEarlyEnd = (status: number): void => {
    if (status !== 0) return;
    writeError("error: The run ended before it had a result. A plugin may have ended it.\n");
    process.exitCode = cannotRunStatus(args);
  };
  process.on("exit", refuseEarlyEnd);
  process.exitCode = await main(args, {
    cwd,
    env: process.env,
    terminal: terminalOf(process.stdout, process.env),
    out: (text) => void process.stdout.write(text),
    err: writeError,
    // Asking for `process.stderr` opens it, which a run with nothing to say there need not pay for.
    status: (text) =>
      void (process.stderr.isTTY && process.env.TERM !== "dumb" && process.stderr.write(text)),
    // `process.stdin` would open it, which most runs have no use for.
    ask: process.stdout.isTTY && process.getBuiltinModule("node:tty").isatty(0) ? ask : undefined,
    stdin: (limit) => readUpTo(process.stdin, limit),
  });
  process.off("exit", refuseEarlyEnd);
}

// Node gives each buffer over half this size memory of its own, which is slow, and most skills are.
Buffer.poolSize = 64 * 1024;

// What a plugin logs must stay out of the result, and out of the language server's messages.
console.log = console.info = console.debug = console.error;

void runCommand(process.argv.slice(2));
