/**
 * Prints the findings that differ between a commit's build and the working tree's, by rule.
 * Exits as diff does: 0 for no difference, 1 for some, and 2 for trouble.
 */
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Finding } from "../../src/engine/finding.js";
import { SkillpinError } from "../../src/text/errors.js";
import { buildRef, buildWorkingTree, lintWith } from "./builds.js";
import { compare } from "./compare.js";
import { report, SHOWN } from "./report.js";

const USAGE = "Usage: npm run ecosystem -- [--all] REF FOLDER...";

// npm runs a script in the package's root, and keeps the folder that it was called from here.
const located = (folder: string): string => resolve(process.env.INIT_CWD ?? ".", folder);

function findingsOf(command: string, label: string, folder: string): Finding[] {
  const { findings, summary } = lintWith(command, located(folder));
  console.error(`${folder}, ${label}: ${summary.skills} skills, ${findings.length} findings`);
  return findings.map((finding) => ({ ...finding, path: join(folder, finding.path) }));
}

function main(): number {
  const { values, positionals } = parseArgs({
    options: { all: { type: "boolean" } },
    allowPositionals: true,
  });
  const [ref, ...folders] = positionals;
  if (ref === undefined || folders.length === 0) throw new SkillpinError(USAGE);
  for (const folder of folders) {
    if (!statSync(located(folder), { throwIfNoEntry: false })?.isDirectory())
      throw new SkillpinError(`${folder} is not a folder.`);
  }

  const [before, after] = [buildRef(ref), buildWorkingTree()];
  const differences = folders.flatMap((folder) =>
    compare(findingsOf(before, ref, folder), findingsOf(after, "working tree", folder)),
  );
  console.log(report(differences, values.all ? Infinity : SHOWN));
  return differences.length > 0 ? 1 : 0;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}
