import { formatCoverage, share, totalOf, type SkillCoverage } from "../report/coverage.js";
import { toJson } from "../report/json.js";
import { SkillpinError } from "../text/errors.js";
import { coverageOf, guardsInReferences } from "../upkeep/coverage.js";
import type { Io } from "./io.js";
import { placeOf } from "./place.js";
import { forEachSkill, selectOnDisk, slowPatternNotes, type SkillOptions } from "./skills.js";

export interface CoverageOptions extends SkillOptions {
  readonly format: string;
  /** A percentage. */
  readonly min?: number;
}

export async function coverage(
  paths: readonly string[],
  options: CoverageOptions,
  io: Io,
): Promise<number> {
  const { references = false, min = 0 } = options;
  const skills: SkillCoverage[] = [];
  const notes: string[] = [];
  const selected = await selectOnDisk(paths, options, io);
  const status = await forEachSkill(selected, options, io, (skill, main) => {
    const { workspace } = skill;
    const { files, tooSlow } = coverageOf(skill, { references });
    const guards = files.reduce((sum, file) => sum + file.guards.length, 0);
    const unpinned = files.flatMap(({ document, unpinned }) =>
      unpinned.map((guard) => ({ ...placeOf(workspace, document.at(guard)), text: guard.text })),
    );
    skills.push({
      name: skill.name,
      path: workspace.show(main.path),
      guards,
      pinned: guards - unpinned.length,
      uncounted: references ? 0 : guardsInReferences(skill),
      unpinned,
    });
    notes.push(...slowPatternNotes(workspace, tooSlow));
  });
  if (skills.length === 0 && status === 0 && options.min !== undefined)
    throw new SkillpinError("--min has no skill to measure. Documents are not counted.");
  for (const note of new Set(notes)) io.err(note);
  io.out(
    options.format === "json"
      ? toJson({ version: 1, skills })
      : formatCoverage(skills, references, io.terminal),
  );

  const [pinned, guards] = [totalOf(skills, "pinned"), totalOf(skills, "guards")];
  const isTooLow = guards > 0 && (pinned * 100) / guards < min;
  if (isTooLow) io.err(`Coverage is below the minimum of ${min}%: ${share(pinned, guards)}.\n`);
  else if (status !== 0 && options.min !== undefined)
    io.err(`The minimum of ${min}% is not met while a skill cannot be read.\n`);
  return isTooLow ? 1 : status;
}
