/** The bundle differs from the source: it has yaml's browser build, and there can be a second thread. */
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { rules } from "../rules/index.js";
import { lintInTwoThreads } from "../src/commands/threads.js";
import { lintEach } from "../src/engine/lint.js";
import { Disk } from "../src/node/disk.js";
import { select } from "../src/project/selection.js";
import { Workspace } from "../src/project/workspace.js";
import { progressOf } from "../src/report/progress.js";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const OUT = resolve("node_modules/.cache/test-build");
beforeAll(
  () => void execFileSync(process.execPath, ["scripts/build.js", "--no-types", "--out", OUT]),
  120_000,
);

function built({ root }, threads, args = []) {
  const env = { ...process.env, SKILLPIN_THREADS: threads, NO_COLOR: "1" };
  const { status, stdout, stderr } = spawnSync(process.execPath, [`${OUT}/cli.js`, ...args], {
    cwd: root,
    env,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

const many = (count, filesOf) =>
  project(Object.assign({}, ...Array.from({ length: count }, (_, i) => filesOf(i))));

test("the bundle reads generated YAML as yaml's build for Node does", async () => {
  const keys = [
    "required_phrases:",
    "\nforbidden_phrases:",
    "\ndescription:",
    "\nname: ",
    "phrase: ",
    "\n- ",
    "\n  - ",
    "\n  ",
    "\n---\n",
  ];
  const marks = [
    " ",
    "\n",
    "\t",
    "go",
    "no",
    ", ",
    ": ",
    "[",
    "]",
    "{",
    "}",
    "'",
    '"',
    " #",
    "|",
    ">-",
    "&a ",
    "*a",
    "!t ",
    "? ",
    "\\",
  ];
  const yaml = fc
    .array(fc.constantFrom(...keys, ...marks), { maxLength: 10 })
    .map((parts) => parts.join(""));
  const samples = fc.sample(yaml, { seed: 4, numRuns: 600 });
  const skills = many(samples.length, (i) => ({
    [`s${i}/SKILL.md`]: `---\ndescription: ${samples[i]}\n---\nGo on, go.\n`,
    [`s${i}/invariants.yaml`]: `required_phrases:\n- ${samples[i]}`,
  }));
  const expected = await skills.run(["--format", "unix"]);
  expect(expected.stdout).toMatch(/Invalid YAML[^]*\[required-phrase\]/);
  expect(built(skills, "1", ["--format", "unix"])).toEqual(expected);
});

test("two threads print what one does", async () => {
  const skills = many(400, (i) => ({
    [`skills/s${i}/SKILL.md`]: skill(`Never skip step ${i}. See [it](gone.md).`, `s${i % 350}`),
    [`skills/s${i}/invariants.yaml`]: `required_phrases: [Never skip step ${i + (i % 2)}.]`,
  }));
  cpSync("skills-fixtures", skills.path("samples"), { recursive: true });
  const expected = await skills.json();
  expect(expected.findings.filter(({ rule }) => rule === "duplicate-name")).toHaveLength(50);
  const { status, stdout } = built(skills, "2", ["--format", "json"]);
  expect({ status, ...JSON.parse(stdout) }).toEqual(expected);
});

test.each(["throw new Error()", "process.exit()"])(
  "the skills of a thread that ends with `%s` are still linted",
  async (ending) => {
    const skills = many(40, (i) => ({ [`s${i}/SKILL.md`]: skill("[a](gone.md)", `s${i}`) })).write({
      "thread.cjs": `require("node:worker_threads").parentPort.once("message", ({ taken }) => {
      Atomics.store(taken, 0, 40);
      ${ending};
    });`,
    });
    const workspace = new Workspace(new Disk(), skills.root);
    const selection = await select(workspace, []);
    // Holds this thread at its first share for long enough that the other takes all the rest.
    const reach = (count) =>
      void (count === 0 && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500));
    const progress = { ...progressOf(40, undefined), reach };
    const linted = await lintInTwoThreads(workspace, selection, {
      script: skills.path("thread.cjs"),
      progress,
    });
    expect(linted).toEqual(lintEach(workspace, selection.skills, rules));
    expect(linted.map(({ findings }) => findings.length)).toEqual(Array(40).fill(1));
  },
);

test("a count of threads that does not exist stops the run", () => {
  expect(built(project({ "a/SKILL.md": skill("Go.") }), "8")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("1 or 2"),
  });
});

test("the parsers of tests are outside the bundle, and `import` finds them", () => {
  const dir = project();
  cpSync("test/fixtures/prose-tests", dir.root, { recursive: true });
  expect(built(dir, "1", ["import", "tests"]).stdout).toContain("Imported 5 of 6");
  const bundle = readFileSync(`${OUT}/main.js`, "latin1");
  for (const file of ["javascript-parser.js", "python-parser.js"])
    expect(bundle.includes(`require("./${file}")`)).toBe(true);
});

const inShell = ({ root }, script: string) =>
  spawnSync("sh", ["-c", script, process.execPath, `${OUT}/cli.js`], {
    cwd: root,
    encoding: "utf8",
  });

test("a deleted working folder is explained", () => {
  expect(inShell(project(), 'mkdir x; cd x; rmdir ../x; "$0" "$1" init')).toMatchObject({
    status: 2,
    stderr: "error: The current folder no longer exists. Change to another, and run this again.\n",
  });
});

test("a closed pipe leaves the exit status as it is", () => {
  const dir = project({ "a/SKILL.md": skill("Go."), ".skillpin.yaml": "{}" });
  expect(inShell(dir, '{ "$0" "$1" 2>&1; echo $? >&2; } | true').stderr).toBe("0\n");
});

test.each(["SIGINT", "SIGTERM"])("%s during a write ends the run after that file", (name) => {
  const dir = many(3, (i) => ({ [`s${i}/SKILL.md`]: skill("Never retag.", `s${i}`) })).write({
    "interrupt.cjs": `require("node:fs").fsyncSync = () => process.kill(process.pid, "${name}");`,
  });
  const args = ["--require", "./interrupt.cjs", `${OUT}/cli.js`, "init"];
  expect(spawnSync(process.execPath, args, { cwd: dir.root }).signal).toBe(name);
  expect(readdirSync(dir.path("s0")).sort()).toEqual(["SKILL.md", "invariants.yaml"]);
  expect(dir.read("s0/invariants.yaml")).toContain("Never retag.");
  expect(readdirSync(dir.path("s1"))).toEqual(["SKILL.md"]);
});
