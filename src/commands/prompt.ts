import type { Ask } from "./io.js";

/** Asks on the process's terminal. */
export const ask: Ask = async ({ title, details, choices }) => {
  const { isCancel, log, select } = await import("@clack/prompts");
  log.warn([title, ...details].join("\n"));
  const answer = await select<string>({ message: "What should happen to it?", options: choices });
  return isCancel(answer) ? undefined : choices.find(({ value }) => value === answer)?.value;
};
