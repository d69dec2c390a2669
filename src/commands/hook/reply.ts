/** The two answers of a hook: one goes to the model, and the other to the person. */
import type { Finding } from "../../engine/finding.js";
import { HOST_LIMITS } from "../../project/hosts.js";
import { inert } from "../../report/terminal.js";
import { shorten } from "../../text/messages.js";
import type { Io } from "../io.js";

/** As many items as fit in what Claude Code keeps of a hook's output, with room for JSON's escapes. */
function fitted(items: readonly string[]): string {
  let length = 0;
  const kept = items.filter(
    (item) => (length += JSON.stringify(item).length) < HOST_LIMITS.claudeHookCharacters - 800,
  );
  return [
    ...kept,
    ...(kept.length < items.length ? [`And ${items.length - kept.length} more.`] : []),
  ].join("\n");
}

export const headline = ({ path, line, message, rule }: Finding, most: number): string =>
  inert(`${path}:${line}: ${shorten(message, most)} [${rule}]`);

export const reasonOf = ({ why }: Finding): string[] =>
  why ? [`  why: ${inert(shorten(why, 400))}`] : [];

/** Gives the exit status. */
export function askModel(io: Io, opening: string, items: readonly string[], ask: string): number {
  io.err(`${opening}\n\n${fitted(items)}\n\n${ask}\n`);
  return 2;
}

/** Gives the exit status. */
export function tellPerson(io: Io, opening: string, items: readonly string[]): number {
  io.out(`${JSON.stringify({ systemMessage: `${opening}\n${fitted(items)}` })}\n`);
  return 0;
}
