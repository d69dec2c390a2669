import { main } from "./commands/main.js";
import { terminalOf } from "./report/terminal.js";

// A reader such as `head` may close the pipe early, and the exit status still stands.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.stderr.write(`error: The result could not be written: ${error.message}\n`);
  process.exit(2);
});

void main(process.argv.slice(2), {
  cwd: process.cwd(),
  env: process.env,
  terminal: terminalOf(process.stdout),
  out: (text) => void process.stdout.write(text),
  err: (text) => void process.stderr.write(text),
  // Asking for `process.stderr` opens it, which a run with nothing to say there need not pay for.
  status: (text) => void (process.stderr.isTTY && process.env.TERM !== "dumb" && process.stderr.write(text)),
  stdin: () => process.getBuiltinModule("node:stream/consumers").buffer(process.stdin),
}).then((status) => (process.exitCode = status));
