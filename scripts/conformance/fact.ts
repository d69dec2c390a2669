import type { Host } from "./hosts.js";

/** One thing that a host does with one skill, and what skillpin should say of that skill. */
export interface Fact {
  readonly host: Host;
  /** Follows the host's name in a sentence. */
  readonly claim: string;
  /** The name that invokes the skill. */
  readonly name: string;
  /** Paths from the project's root, and their contents. */
  readonly files: Readonly<Record<string, string>>;
  /** Whether the text that the host sent bears the claim out. */
  isSeen(sent: string): boolean;
  readonly rule: string;
  /** The worst that the rule should give, with no `hosts` set. */
  readonly verdict: "error" | "warning" | "nothing";
}

export const descriptionOf = (name: string): string => `Use when asked for the ${name} sample.`;

export const lastLineOf = (name: string): string => `This ends the ${name} sample.`;

export const keysOf = (name: string): string =>
  `name: ${name}\ndescription: ${descriptionOf(name)}`;

export const skillText = (name: string, body = "Say hello.", keys = keysOf(name)): string =>
  `---\n${keys}\n---\n\n${body}\n\n${lastLineOf(name)}\n`;
