import { stringify } from "yaml";
import { lintFiles, type Finding } from "../src/index.js";

/** A SKILL.md with valid frontmatter. `body` starts on line 5. */
export function skill(body: string, name = "a"): string {
  return `---\nname: ${name}\ndescription: Tidies the changelog. Use when preparing a release.\n---\n${body}`;
}

/**
 * Lints the skill `a`, in memory. `pins` is its invariants.yaml, as text or an object.
 * `otherFiles` are relative to the skill's folder, and may replace SKILL.md; `../skillpin.yaml` is the project's.
 */
export async function lintSkill(
  body: string,
  pins?: string | object,
  otherFiles: Readonly<Record<string, string | Uint8Array>> = {},
): Promise<readonly Finding[]> {
  const files: Record<string, string | Uint8Array> = { "a/SKILL.md": skill(body) };
  if (pins !== undefined)
    files["a/invariants.yaml"] = typeof pins === "string" ? pins : stringify(pins);
  for (const [path, content] of Object.entries(otherFiles)) files[`a/${path}`] = content;
  return (await lintFiles(files)).findings;
}

/** Each finding as `rule@line`. */
export function brief(findings: readonly Finding[]): string[] {
  return findings.map(({ rule, line }) => `${rule}@${line}`);
}
