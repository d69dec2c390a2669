/** The half of the run that is inside the namespace: it starts the hosts, and prints a line for each fact. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { lintFiles } from "../../src/index.js";
import { CLAUDE_FACTS } from "./claude-facts.js";
import { CODEX_FACTS } from "./codex-facts.js";
import type { Fact } from "./fact.js";
import { CLAUDE_CODE, HOSTS, type Host } from "./hosts.js";
import { startHost, type Scratch } from "./isolation.js";
import { tryPlugin } from "./plugin.js";
import { startStandIn, type StandIn } from "./stand-in.js";

const FACTS = [...CODEX_FACTS, ...CLAUDE_FACTS];

async function inScratch<T>(
  host: Host,
  use: (scratch: Scratch, standIn: StandIn) => Promise<T>,
): Promise<T> {
  const standIn = await startStandIn(host.api);
  const folder = mkdtempSync(join(tmpdir(), "skillpin-conformance-"));
  const scratch = {
    home: join(folder, "home"),
    project: join(folder, "project"),
    url: standIn.url,
  };
  try {
    mkdirSync(scratch.home);
    return await use(scratch, standIn);
  } finally {
    standIn.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

function sentBy(host: Host, facts: readonly Fact[], modules: string): Promise<string> {
  return inScratch(host, async (scratch, standIn) => {
    for (const [path, text] of facts.flatMap((fact) => Object.entries(fact.files))) {
      const file = join(scratch.project, path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    const skills = facts.map((fact) => fact.name);
    await startHost(host.prepare(modules, scratch, skills), scratch);
    if (standIn.texts.size === 0) throw new Error(`${host.name} sent nothing to the stand-in.`);
    return [...standIn.texts].join("\n");
  });
}

async function pluginWorks(modules: string): Promise<boolean> {
  const claim = `${CLAUDE_CODE.name} validates, installs and loads our plugin.`;
  try {
    await inScratch(CLAUDE_CODE, (scratch, standIn) => tryPlugin(modules, scratch, standIn));
    console.log(`ok       ${claim}`);
    return true;
  } catch (error) {
    // The validator gives its reasons on stdout.
    const { message, stdout = "" } = error as Error & { stdout?: string };
    console.log(`MISMATCH ${claim} ${message}${stdout}`);
    return false;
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
  const hasPlugin = await pluginWorks(modules);
  const versions = HOSTS.map((host) => `${host.name} ${host.version}`).join(" and ");
  console.log(`${held} of ${FACTS.length} facts hold in ${versions}`);
  return held === FACTS.length && hasPlugin ? 0 : 1;
}

try {
  process.exitCode = await main(process.argv[2]!);
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 2;
}
