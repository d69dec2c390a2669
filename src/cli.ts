import { main } from "./commands/main.js";
import { ask } from "./commands/prompt.js";
import { runSecondThread, SECOND_THREAD } from "./commands/threads.js";
import { terminalOf } from "./report/terminal.js";

async function runCommand(args: readonly string[]): Promise<void> {
  // A reader such as `head` may close the pipe early, and the exit status still stands.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.stderr.write(`error: The result could not be written: ${error.message}\n`);
    process.exit(2);
  });
  process.exitCode = await main(args, {
    cwd: process.cwd(),
    env: process.env,
    script: import.meta.filename,
    terminal: terminalOf(process.stdout),
    out: (text) => void process.stdout.write(text),
    err: (text) => void process.stderr.write(text),
    // Asking for `process.stderr` opens it, which a run with nothing to say there need not pay for.
    status: (text) =>
      void (process.stderr.isTTY && process.env.TERM !== "dumb" && process.stderr.write(text)),
    // `process.stdin` would open it, which most runs have no use for.
    ask: process.stdout.isTTY && process.getBuiltinModule("node:tty").isatty(0) ? ask : undefined,
    stdin: () => process.getBuiltinModule("node:stream/consumers").buffer(process.stdin),
  });
}

// Node gives each buffer over half this size memory of its own, which is slow, and most skills are.
Buffer.poolSize = 64 * 1024;

const args = process.argv.slice(2);
if (args[0] === SECOND_THREAD && !process.getBuiltinModule("node:worker_threads").isMainThread)
  runSecondThread();
else void runCommand(args);
