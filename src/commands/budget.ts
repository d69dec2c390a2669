import { budgetOf, type BudgetReport } from "../budget/report.js";
import type { Document } from "../document/document.js";
import type { Subject } from "../project/subject.js";
import { formatBudgets } from "../report/budget.js";
import { toJson } from "../report/json.js";
import { forEachDocument } from "./documents.js";
import type { Io } from "./io.js";
import { forEachSkill, selectOnDisk, type SkillOptions } from "./skills.js";

/** Every field here is a promise, so the rest of the report stays out. */
function publicReport(report: BudgetReport): object {
  const { name, path, bytes, maxBytes, tokens, floor, referenceBytes } = report;
  const cut = report.cut && { line: report.cut.line };
  const sections = report.sections.map(({ heading, line, bytes }) => ({ heading, line, bytes }));
  return { name, path, bytes, maxBytes, tokens, floor, referenceBytes, cut, sections };
}

export async function budget(
  paths: readonly string[],
  options: SkillOptions & { format: string },
  io: Io,
): Promise<number> {
  const reports: BudgetReport[] = [];
  const measure = (subject: Subject, main: Document): void =>
    void reports.push(budgetOf(subject, main));
  const selected = await selectOnDisk(paths, options, io);
  const status = Math.max(
    await forEachSkill(selected, options, io, measure),
    forEachDocument(selected, io, measure),
  );
  const skills = reports.filter(({ isDocument }) => !isDocument).map(publicReport);
  const documents = reports.filter(({ isDocument }) => isDocument).map(publicReport);
  io.out(
    options.format === "json"
      ? toJson({ version: 1, skills, documents })
      : formatBudgets(reports, io.terminal),
  );
  return status;
}
