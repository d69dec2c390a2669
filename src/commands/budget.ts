import { budgetOf, type BudgetReport } from "../budget/report.js";
import { formatBudgets } from "../report/budget.js";
import { toJson } from "../report/json.js";
import type { Io } from "./io.js";
import { forEachSkill, type SkillOptions } from "./skills.js";

/** Every field here is a promise, so the rest of the report stays out. */
function publicReport({
  name,
  path,
  bytes,
  maxBytes,
  tokens,
  floor,
  referenceBytes,
  cut,
  sections,
}: BudgetReport): object {
  const parts = sections.map((section) => ({
    heading: section.heading,
    line: section.line,
    bytes: section.bytes,
  }));
  return {
    name,
    path,
    bytes,
    maxBytes,
    tokens,
    floor,
    referenceBytes,
    cut: cut && { line: cut.line },
    sections: parts,
  };
}

export async function budget(
  paths: readonly string[],
  options: SkillOptions & { format: string },
  io: Io,
): Promise<number> {
  const reports: BudgetReport[] = [];
  const status = await forEachSkill(paths, options, io, (skill, main) =>
    reports.push(budgetOf(skill, main)),
  );
  io.out(
    options.format === "json"
      ? toJson({ version: 1, skills: reports.map(publicReport) })
      : formatBudgets(reports, io.terminal),
  );
  return status;
}
