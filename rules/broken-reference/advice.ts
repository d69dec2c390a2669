import type { Document, Report, Skill } from "../../src/engine/rule.js";
import { likelyFile } from "./suggest.js";

export type Advice = Pick<Report, "message" | "help" | "severity">;

export const wrongCase = (path: string, spelt: string): Advice => ({
  message: `\`${path}\` differs in letter case from \`${spelt}\`, so it is missing on a case-sensitive file system.`,
  help: `Write \`${spelt}\`.`,
});

export function missing(document: Document, skill: Skill, from: string, path: string): Advice {
  const other = likelyFile(skill, document.path, from, path);
  return {
    message: `\`${path}\` does not exist.${other ? ` The same name is at \`${other}\`.` : ""}`,
    help: other
      ? `Write \`${other}\` if that is the one you mean.`
      : "Correct the path, add the file, or remove the reference.",
  };
}
