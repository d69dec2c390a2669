/**
 * Keeps Ctrl-C from ending the process in the middle of a write. A signal with no listener ends it
 * at once. One with a listener waits for the event loop, so a listener is there only after a write.
 */
import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

let holding: Promise<void> | undefined;

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, endWith);
}

/** By the signal itself, so that a shell's loop stops too. */
function endWith(signal: NodeJS.Signals): void {
  stopListening();
  process.kill(process.pid, signal);
}

async function holdForOneTurn(): Promise<void> {
  for (const signal of SIGNALS) process.on(signal, endWith);
  // The loop is sure to have looked for signals only between two of these.
  await setImmediate();
  await setImmediate();
  stopListening();
  holding = undefined;
}

/** Makes a signal wait until the code that is now running has given way. */
export function holdSignals(): void {
  holding ??= holdForOneTurn();
}

/** Ends the process if a signal is waiting. For a command that has more to do after a write. */
export async function obeySignals(): Promise<void> {
  await holding;
}
