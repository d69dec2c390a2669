/** What `skillpin import` did, as text. */
import type { ImportResult, Skipped, WrittenFile } from "../import/write/result.js";
import { groupBy } from "../text/groups.js";
import { figure, listOf, plural } from "../text/messages.js";
import { inert } from "./terminal.js";

function writtenLine({ path, created, pins, budgets, copies }: WrittenFile, dry: boolean): string {
  const [wrote, addedTo] = dry ? ["Would write", "Would add to"] : ["Wrote", "Added to"];
  const parts = [
    ...(pins > 0 ? [plural(pins, "pin")] : []),
    ...(budgets > 0 ? [plural(budgets, "budget")] : []),
    ...(copies > 0 ? [`${plural(copies, "set")} of copies`] : []),
  ];
  return `${created ? wrote : addedTo} ${path}: ${listOf(parts)}`;
}

/** The most common reason first, with the lines of each test file together. */
function skippedLines(skipped: readonly Skipped[]): string[] {
  const byReason = groupBy(skipped, ({ reason }) => reason).sort((a, b) => b.length - a.length);
  return byReason.flatMap((items) => [
    `Skipped ${figure(items.length)}: ${items[0].reason}`,
    ...groupBy(items, ({ path }) => path).map(
      (inFile) => `  ${inFile[0].path}:${inFile.map(({ line }) => line).join(", ")}`,
    ),
  ]);
}

function totalLines({ imported, skipped, other, written }: ImportResult, dry: boolean): string[] {
  const total = imported.length + skipped.length;
  const share = `${figure(imported.length)} of ${plural(total, "assertion")} on the text of files`;
  const isHeldAlready = imported.length > 0 && written.length === 0;
  const lines = [`${dry ? "Would import" : "Imported"} ${share}.`];
  if (isHeldAlready) lines.push("Their pins were all there already.");
  if (other.length > 0) lines.push(`Left ${plural(other.length, "assertion")} on other things.`);
  return [lines.join(" ")];
}

function deletableLines({ deletable, imported }: ImportResult, dry: boolean): string[] {
  if (imported.length === 0) return [];
  if (deletable.length === 0) return ["No test file can be deleted whole."];
  const files = plural(deletable.length, "test file");
  const heading = `${files} ${dry ? "could then" : "can now"} be deleted:`;
  return [heading, ...deletable.map((path) => `  ${path}`)];
}

function keptLines({ kept }: ImportResult): string[] {
  if (kept.length === 0) return [];
  const heading = `Look before you delete ${plural(kept.length, "test file")} with no assertion left:`;
  return [heading, ...kept.map(({ path, line, reason }) => `  ${path}:${line}: ${reason}`)];
}

export function formatImport(result: ImportResult, { dryRun }: { dryRun: boolean }): string {
  const paragraphs = [
    result.written.map((file) => writtenLine(file, dryRun)),
    skippedLines(result.skipped),
    result.problems.map(({ path, line, reason }) => `${path}:${line}: not imported: ${reason}`),
    [...totalLines(result, dryRun), ...deletableLines(result, dryRun), ...keptLines(result)],
  ];
  const texts = paragraphs.map((lines) => lines.map((line) => `${inert(line)}\n`).join(""));
  return texts.filter(Boolean).join("\n");
}
