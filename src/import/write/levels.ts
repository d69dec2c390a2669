import type { RuleId } from "../../config/rule-ids.js";
import type { Project } from "../../project/project.js";
import { Refusal, type Home } from "./addition.js";

/** What only warns, or is off, does not replace a test. Throws a Refusal. */
export function requireError(owner: Home | Project, rule: RuleId): void {
  const level = owner.level(rule) ?? "error";
  if (level !== "error")
    throw new Refusal(`\`rules\` sets \`${rule}\` to \`${level}\`, so \`check\` would not fail.`);
}
