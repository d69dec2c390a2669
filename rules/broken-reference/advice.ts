import type { Document, Report, Skill } from "../../src/engine/rule.js";
import { likelyFile } from "./suggest.js";

export type Advice = Pick<Report, "message" | "help" | "severity">;

export const wrongCase = (path: string, spelt: string): Advice => ({
  message: `\`${path}\` differs in letter case from \`${spelt}\`, so it is missing on a case-sensitive file system.`,
  help: `Write \`${spelt}\`.`,
});

/** @param prefix What is written before `path`, and stands for `from`. */
export function missing(
  document: Document,
  skill: Skill,
  from: string,
  path: string,
  prefix = "",
): Advice {
  const likely = likelyFile(skill, document.path, from, path);
  const other = likely && prefix + likely;
  return {
    message: `\`${prefix}${path}\` does not exist.${other ? ` The same name is at \`${other}\`.` : ""}`,
    help: other
      ? `Write \`${other}\` if that is the one you mean.`
      : "Correct the path, add the file, or remove the reference.",
  };
}
