// `npm run bench [-- FOLDER]`: whole processes, run in turn with their peers. docs/performance.md has the method.
import { execSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeMovedGuards, writePinnedGuards, writeRewordedGuards } from "./guards.js";
import { timeEdits } from "./server.js";
import { writeSkills } from "./skills.js";

const CLI = resolve("dist/cli.js");
const PEERS = resolve("node_modules/.cache/bench-peers");
const scratch = mkdtempSync(join(tmpdir(), "skillpin-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

// Extra certificates can triple Node's start-up, which would flatter every ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, CI: "1" };

if (!existsSync(join(PEERS, "node_modules/markdownlint-cli2"))) {
  execSync(
    `npm install --prefix "${PEERS}" --ignore-scripts --no-audit --no-fund skill-check@1.2.0 markdownlint-cli2@0.22.1`,
    {
      stdio: "ignore",
    },
  );
}
const ours = [CLI, "--format", "json"];
const EMPTY = ["-e", "0"];
const skillCheck = [
  join(PEERS, "node_modules/.bin/skill-check"),
  "check",
  ".",
  "--no-security-scan",
  "--no-installs",
  "--no-open",
  "--format",
  "json",
];
const markdownlint = [
  join(PEERS, "node_modules/.bin/markdownlint-cli2"),
  "**/*.md",
  "#**/node_modules",
];

function run(cwd, args) {
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  if (status !== 0 && status !== 1)
    throw new Error(`${args.join(" ")} exited with ${status} in ${cwd}`);
  return { seconds: (performance.now() - start) / 1000, report: String(output[3]) };
}

const PROBE = join(scratch, "peak.cjs");
writeFileSync(
  PROBE,
  'process.on("exit", () => require("fs").writeSync(3, String(process.resourceUsage().maxRSS)));',
);
const peak = (cwd, args) =>
  `${Math.round(Number(run(cwd, ["--require", PROBE, ...args]).report) / 1024)} MB`;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const time = (seconds) =>
  seconds < 1 ? `${(seconds * 1000).toFixed(0)} ms` : `${seconds.toFixed(1)} s`;
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

function compare(title, rounds, folder, other, otherFolder = folder, own = ours) {
  const memory = peak(folder, own);
  const pairs = Array.from({ length: rounds }, () => [
    run(folder, own).seconds,
    run(otherFolder, other).seconds,
  ]);
  row(
    title,
    time(median(pairs.map(([a]) => a))),
    time(median(pairs.map(([, b]) => b))),
    median(pairs.map(([a, b]) => a / b)).toFixed(2),
    memory,
  );
}

const newFolder = () => mkdtempSync(join(scratch, "p"));
const generated = (count, bytes) => writeSkills(newFolder(), count, bytes);

/** @param write Makes a repository with that many pins. */
function growth(write, ...commands) {
  const [large, small] = [1600, 160].map((count) => write(CLI, newFolder(), count));
  for (const words of commands) {
    const args = [CLI, ...words];
    compare(`\`${words[0]}\` with 1,600 pins, against 160`, 5, large, args, small, args);
  }
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}\n`);
row("Work", "skillpin", "Other", "Ratio", "Peak memory");
console.log("|---|---|---|---|---|");
if (process.argv[2]) {
  const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
  compare("Against skill-check", 3, folder, skillCheck);
  compare("Against markdownlint-cli2", 3, folder, markdownlint);
} else {
  const [one, hundred, thousand] = [generated(1), generated(100), generated(1000)];
  compare("One skill, against `node -e 0`", 15, one, EMPTY);
  compare("One skill, against skill-check", 7, one, skillCheck);
  compare("1,000 skills, against skill-check", 3, thousand, skillCheck);
  compare("100 skills, against markdownlint-cli2", 3, hundred, markdownlint);
  compare("1,000 skills, against 100", 3, thousand, ours, hundred);
  compare(
    "A file of 800 KB, against one of 80 KB",
    3,
    generated(1, 800_000),
    ours,
    generated(1, 80_000),
  );
  growth(writeMovedGuards, ["--base", "HEAD"], ["diff"]);
  growth(writePinnedGuards, ["coverage"]);
  const [manyFailing, fewFailing] = [3000, 300].map((count) =>
    writeRewordedGuards(CLI, newFolder(), count),
  );
  compare("3,000 failing pins, against 300", 3, manyFailing, ours, fewFailing);
  const [edit, start] = [
    median(await timeEdits(CLI, one, env)),
    median(Array.from({ length: 15 }, () => run(one, EMPTY).seconds)),
  ];
  row(
    "An edit under a warm server, against `node -e 0`",
    time(edit),
    time(start),
    (edit / start).toFixed(2),
    "",
  );
  const many = generated(10_000);
  const began = performance.now();
  const memory = peak(many, ["--max-old-space-size=512", ...ours]);
  row(
    "10,000 skills, under a 512 MB heap",
    time((performance.now() - began) / 1000),
    "",
    "",
    memory,
  );
}
