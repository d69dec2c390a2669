/** The half of the run that is inside the namespace: it starts each host once, and prints a line for each fact. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { lintFiles } from "../../src/index.js";
import { CLAUDE_FACTS } from "./claude-facts.js";
import { CODEX_FACTS } from "./codex-facts.js";
import type { Fact } from "./fact.js";
import { HOSTS, type Host } from "./hosts.js";
import { startHost } from "./isolation.js";
import { startStandIn } from "./stand-in.js";

const FACTS = [...CODEX_FACTS, ...CLAUDE_FACTS];

async function sentBy(host: Host, facts: readonly Fact[], modules: string): Promise<string> {
  const standIn = await startStandIn(host.api);
  const folder = mkdtempSync(join(tmpdir(), "skillpin-conformance-"));
  const scratch = {
    home: join(folder, "home"),
    project: join(folder, "project"),
    url: standIn.url,
  };
  try {
    mkdirSync(scratch.home);
    for (const [path, text] of facts.flatMap((fact) => Object.entries(fact.files))) {
      const file = join(scratch.project, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    const skills = facts.map((fact) => fact.name);
    await startHost(host.prepare(modules, scratch, skills), scratch);
    if (standIn.texts.size === 0) throw new Error(`${host.name} sent nothing to the stand-in.`);
    return [...standIn.texts].join("\n");
  } finally {
    standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function mismatchesOf(fact: Fact, sent: string): Promise<string[]> {
  const { findings } = await lintFiles(fact.files);
  const own = findings.filter((finding) => finding.rule === fact.rule);
  const worst = own.find((finding) => finding.severity === "error") ?? own[0];
  const verdict = worst?.severity ?? "nothing";
  const mismatches: string[] = [];
  if (!fact.isSeen(sent)) mismatches.push("The host's requests do not show this.");
  if (verdict !== fact.verdict)
    mismatches.push(`${fact.rule} should give ${fact.verdict}, and gives ${verdict}.`);
  return mismatches;
}

async function main(modules: string): Promise<number> {
  let held = 0;
  for (const host of HOSTS) {
    const facts = FACTS.filter((fact) => fact.host === host);
    const sent = await sentBy(host, facts, modules);
    for (const fact of facts) {
      const mismatches = await mismatchesOf(fact, sent);
      const holds = mismatches.length === 0;
      if (holds) held++;
      const outcome = holds ? `(${fact.rule}: ${fact.verdict})` : mismatches.join(" ");
      console.log(`${holds ? "ok      " : "MISMATCH"} ${host.name} ${fact.claim}. ${outcome}`);
    }
  }
  const versions = HOSTS.map((host) => `${host.name} ${host.version}`).join(" and ");
  console.log(`${held} of ${FACTS.length} facts hold in ${versions}`);
  return held === FACTS.length ? 0 : 1;
}

try {
  process.exitCode = await main(process.argv[2]!);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}
