/** The keys that hosts read. docs/hosts.md gives the sources. */
export type KeyType =
  "text" | "flag" | "text or list" | "map" | "level or number" | readonly string[];

export const SPEC_KEYS: readonly string[] = [
  "name",
  "description",
  "license",
  "compatibility",
  "metadata",
  "allowed-tools",
];

export const LEVELS: readonly string[] = ["low", "medium", "high", "xhigh", "max"];

export const KEY_TYPES: ReadonlyMap<string, KeyType> = new Map<string, KeyType>([
  ...[
    "name",
    "description",
    "when_to_use",
    "argument-hint",
    "model",
    "agent",
    "license",
    "compatibility",
  ].map((key) => [key, "text"] as const),
  ...["disable-model-invocation", "user-invocable", "background"].map(
    (key) => [key, "flag"] as const,
  ),
  ...["arguments", "allowed-tools", "disallowed-tools", "paths"].map(
    (key) => [key, "text or list"] as const,
  ),
  ["effort", "level or number"],
  ["context", ["fork", "inline"]],
  ["shell", ["bash", "powershell"]],
  ["hooks", "map"],
  ["metadata", "map"],
]);

/** Keys that hold sentences, where a `#` is more likely a word than a comment. */
export const PROSE_KEYS: readonly string[] = [
  "description",
  "when_to_use",
  "argument-hint",
  "compatibility",
];

export const NO_DESCRIPTION =
  "so Codex and Gemini CLI skip the skill, and Claude Code lists it by its first paragraph";
