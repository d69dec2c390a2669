/** The rules that report a pin. A skill cannot lower them. */
export const PIN_RULES = [
  "required-phrase",
  "forbidden-phrase",
  "required-condition",
  "required-section",
  "required-read",
  "order",
  "front-of-file",
  "notation",
  "enforced-by",
  "shared-block",
  "identical-files",
] as const;

export const ALWAYS_ON = ["invalid-invariants", "unreadable-file"] as const;

export const RULE_IDS = [
  ...ALWAYS_ON,
  ...PIN_RULES,
  "byte-budget",
  "token-budget",
  "listing-budget",
  "boundary-past-cut",
  "stale-exception",
  "policy",
  "tool-recipe",
  "placeholder",
  "frontmatter",
  "skill-location",
  "duplicate-name",
  "argument-substitution",
  "load-time-command",
  "broken-reference",
  "broken-script",
  "unknown-call",
  "manifest",
  "unreachable-reference",
  "suspicious-pin",
  "unclosed-fence",
  "conflict-marker",
  "hidden-character",
  "unused-suppression",
  "weakened-invariant",
  "removed-guard",
] as const;

const NAME = "[a-z0-9][a-z0-9-]*";
/** Of a plugin, and of each of its rules. */
export const NAME_OF_PLUGIN = new RegExp(`^${NAME}$`);
export const PLUGIN_RULE_ID = new RegExp(`^${NAME}/${NAME}$`);

export const isPluginRule = (id: RuleId): boolean => id.includes("/");

export type RuleId = string;
export type Severity = "error" | "warning";
export type Level = Severity | "off";

export const isLower = (level: Level, than: Level): boolean =>
  ["off", "warning", "error"].indexOf(level) < ["off", "warning", "error"].indexOf(than);

/** What a configuration gives to a plugin's rule. */
export type RuleOptions = Readonly<Record<string, unknown>>;
