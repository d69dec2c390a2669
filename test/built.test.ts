/** What the build makes: the command's bundle, which has yaml's browser build, and the library's modules. */
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const OUT = resolve("node_modules/.cache/test-build");
beforeAll(
  () => void execFileSync(process.execPath, ["scripts/build.js", "--no-types", "--out", OUT]),
  120_000,
);

function built({ root }, args = []) {
  const env = { ...process.env, NO_COLOR: "1" };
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
  expect(built(skills, ["--format", "unix"])).toEqual(expected);
});

test("the library is plain modules, which import only the package's dependencies", () => {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const imported = readdirSync(`${OUT}/lib`, { recursive: true })
    .filter((file) => file.endsWith(".js"))
    .map((file) => readFileSync(`${OUT}/lib/${file}`, "utf8"))
    .flatMap((code) => {
      expect(code).not.toMatch(/\brequire\(/);
      return [
        ...code.matchAll(/(?:^(?:import .*|\}) from |\bimport\()"((?:@[\w-]+\/)?\w[\w:-]*)/gm),
      ];
    })
    .map(([, name]) => name)
    .filter((name) => !name.startsWith("node:"));
  expect(imported).toContain("yaml");
  expect(Object.keys(dependencies)).toEqual(expect.arrayContaining([...new Set(imported)]));
});

test("the library stops a pattern that would never end", () => {
  const files = {
    "a/SKILL.md": skill(`${"a".repeat(60)}!`),
    "a/invariants.yaml": "required_phrases: [{ pattern: '(a+)+b' }]",
  };
  const program = `import { lintFiles } from "${pathToFileURL(`${OUT}/lib/src/index.js`)}";
console.log(JSON.stringify(await lintFiles(${JSON.stringify(files)})));`;
  const args = ["--input-type=module", "--eval", program];
  expect(execFileSync(process.execPath, args, { encoding: "utf8", timeout: 30_000 })).toContain(
    "longer than the limit of 1 s",
  );
});

test("the parsers of tests are outside the bundle, and `import` finds them", () => {
  const dir = project();
  cpSync("test/fixtures/prose-tests", dir.root, { recursive: true });
  expect(built(dir, ["import", "tests"]).stdout).toContain("Imported 5 of 6");
  const bundle = readFileSync(`${OUT}/main.js`, "latin1");
  for (const file of ["javascript-parser.js", "python-parser.js"])
    expect(bundle.includes(`require("./${file}")`)).toBe(true);
});

test("a glob and the language server find the packages that are kept apart", async () => {
  const dir = project({ "a/SKILL.md": skill("Go.") });
  expect(built(dir, ["check", "*/SKILL.md"]).stdout).toContain("1 skill");
  const params = { processId: null, rootUri: null, capabilities: {} };
  const message = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  // The server ends with its input, so the test closes that only once it has the answer.
  const server = spawn(process.execPath, [`${OUT}/cli.js`, "lsp"], { cwd: dir.root });
  server.stdin.write(`Content-Length: ${message.length}\r\n\r\n${message}`);
  let answer = "";
  server.stdout.on("data", (chunk) => {
    if ((answer += chunk).includes("serverInfo")) server.stdin.end();
  });
  await once(server, "close");
  expect(answer).toContain('"name":"skillpin"');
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

test.each([
  ['await 0;\nconsole.log("hello");\nexport default { name: "a", rules: [] };', 0, "hello"],
  ["\nexport default {,};", 2, "house.mjs:2: Unexpected token"],
  ["await new Promise(() => {});", 2, "never happens"],
  ["process.exit(0);", 2, "ended before it had a result"],
])("the bundle imports a plugin: %j", (code, status, said) => {
  const files = { "skillpin.yaml": "plugins: ./house.mjs", "house.mjs": code };
  const result = built(project({ ...files, "a/SKILL.md": skill("Go.") }), ["--allow-plugins"]);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(said) });
});
