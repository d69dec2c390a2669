/** The files that an entry's `file` selects. */
import picomatch from "picomatch";
import { didYouMean } from "../text/messages.js";
import { MAIN_FILE } from "./keys.js";
import type { Failure, SkillFiles } from "./result.js";
import type { Pin } from "./schema.js";

export const isGlob = (path: string): boolean => /[*?[{]|^!|[+@!]\(/.test(path);

const isHouseBan = (pin: Pin): boolean => pin.kind === "ban" && pin.isInherited === true;

/** Whether it is a ban of `defaults` or `overrides` that was written with no `file`. */
export const coversAllMarkdown = (pin: Pin): boolean => isHouseBan(pin) && !pin.origin.keys.file;

/** The files that one of an entry's globs selects. */
export function matchesOfGlob(pin: Pin, glob: string, skill: SkillFiles): string[] {
  const ignore = (pin.file ?? [])
    .filter((path) => path.startsWith("!") && !skill.has(path))
    .map((path) => path.slice(1));
  const isMatch = picomatch(glob, { dot: true, ignore });
  return skill.paths.filter((each) => isMatch(each) && !skill.isBinary(each));
}

export function filesOf(pin: Pin, skill: SkillFiles): { files: string[]; failure?: Failure } {
  if (coversAllMarkdown(pin)) return { files: [...(skill.allMarkdown ?? [MAIN_FILE])] };
  const written = pin.file ?? [MAIN_FILE];
  const files = new Set<string>();
  const gone = (message: string, help: string, entryHelp?: string): Failure => ({
    at: pin.origin.at,
    message,
    help,
    entryHelp,
  });
  let failure: Failure | undefined;
  let isMatchedElsewhere = false;
  for (const path of written) {
    if (skill.has(path)) files.add(path);
    else if (path.startsWith("!")) continue;
    else if (isGlob(path)) {
      const matched = matchesOfGlob(pin, path, skill);
      for (const each of matched) files.add(each);
      if (matched.length > 0) continue;
      if (isHouseBan(pin) && skill.isMatchedInProject?.(pin, path)) isMatchedElsewhere = true;
      else
        failure ??= gone(
          `No file of ${isHouseBan(pin) ? "any skill that it applies to" : "the skill"} matches \`${path}\`.`,
          "Restore the files",
          ", or correct the entry's `file`.",
        );
    } else if (skill.paths.some((each) => each.startsWith(`${path.replace(/\/$/, "")}/`))) {
      failure ??= gone(
        `\`${path}\` is a folder, not a file.`,
        `Write \`${path.replace(/\/$/, "")}/**\` for the files in it.`,
      );
    } else {
      failure ??= gone(
        `The file \`${path}\` does not exist.${didYouMean(path, skill.paths)}`,
        "Restore the file",
        ", or correct the entry's `file`.",
      );
    }
  }
  if (files.size === 0 && !isMatchedElsewhere)
    failure ??= gone(
      "The entry's `file` selects no file.",
      "Add a path or glob that does not start with `!`.",
    );
  return { files: [...files], failure };
}
