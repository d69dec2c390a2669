import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { Disk } from "../../src/node/disk.js";
import { readTestFile } from "../../src/import/read.js";
import { planImport } from "../../src/import/write/plan.js";
import { resultOf } from "../../src/import/write/result.js";
import { lintFiles } from "../../src/index.js";
import { Workspace } from "../../src/project/workspace.js";
import { project } from "../command.js";
import { MAIN, PINS, skill } from "./write/drafts.js";

const BLOCKS = [
  "## Sow",
  "tray one",
  "soil two",
  "## Water",
  "dawn three",
  "### Hose",
  "tap four",
  "## Reap",
  "knife five",
];
const EXTRA = [
  "frost",
  "FROST",
  "tray",
  "dawn",
  "### More",
  "## Other",
  "## Sow",
  "## Water",
  "## sow",
];
const textOf = (blocks: string[]) => skill(blocks.join("\n\n"));

function imported(code: string, files = {}) {
  const dir = project({
    [MAIN]: textOf(BLOCKS),
    "a.test.js": `import fs from "node:fs"; const a = fs.readFileSync("${MAIN}", "utf8");\n${code}`,
    ...files,
  });
  const workspace = new Workspace(new Disk(), dir.root);
  const tests = [readTestFile(workspace, dir.path("a.test.js"))];
  const plan = planImport(workspace, tests);
  return { ...resultOf(workspace, tests, plan), pins: plan.files[0]?.after ?? "" };
}

const SLICES = [
  "a",
  'a.slice(a.indexOf("## Sow"), a.indexOf("## Water"))',
  'a.slice(a.indexOf("## Sow"), a.indexOf("\\n## ", a.indexOf("## Sow") + 1))',
  'a.slice(a.indexOf("## Sow"), a.indexOf("\\n#", a.indexOf("## Sow") + 1))',
  'a.slice(a.indexOf("## Sow"))',
  'a.slice(0, a.indexOf("## Water"))',
  'a.split("## Sow")[1].split("## Reap")[0]',
  'a.split("## Sow")[1].split("\\n## ")[0]',
  "a.match(/## Sow([\\s\\S]*?)## Water/)[1]",
  "a.match(/## Sow\\n([\\s\\S]*?)(?=\\n## |$)/)[1]",
  `((lines) => {
    const start = lines.findIndex((line) => line.trim() === "## Sow");
    const end = lines.findIndex((line, i) => i > start && /^## /.test(line));
    return lines.slice(start, end === -1 ? lines.length : end).join("\\n");
  })(a.split("\\n"))`,
  `((lines) => lines.slice(lines.indexOf("## Sow") + 1, lines.indexOf("## Reap")).join("\\n"))(a.split("\\n"))`,
];
const CHECKS = [
  's.includes("tray")',
  's.toLowerCase().includes("tray")',
  '!s.includes("frost")',
  '!s.toLowerCase().includes("frost")',
  "/tray[\\s\\S]*soil/i.test(s)",
  's.indexOf("tray") < s.indexOf("soil")',
  's.split("tray").length === 2',
];

function editor(seed: number): () => string[] {
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  return () => {
    const blocks = [...BLOCKS];
    const at = below(blocks.length);
    const kind = below(7);
    if (kind === 0) blocks.splice(at, 1);
    else if (kind === 1) blocks[at] = blocks[at].toUpperCase();
    else if (kind === 2) blocks.splice(below(blocks.length), 0, ...blocks.splice(at, 1));
    else if (kind === 3) blocks.splice(at, 0, "# Other", "frost");
    else if (kind === 4 && !blocks[at].startsWith("#")) {
      // The block goes, and its words follow a variant of a marker further up.
      const [words] = blocks.splice(at, 1);
      blocks.unshift(`## *Sow* once had ${words}`);
    } else blocks.splice(at, 0, EXTRA[below(EXTRA.length)]);
    return blocks;
  };
}

async function errorsIn(blocks: string[], pins: string) {
  const { findings } = await lintFiles({ [MAIN]: textOf(blocks), [PINS]: pins });
  return findings.filter(({ severity }) => severity === "error");
}

function passes(code: string, a: string, b = ""): boolean {
  try {
    return runInNewContext(code, { a, b });
  } catch {
    return false;
  }
}

test.each(SLICES)(
  "an edit that fails an assertion on %s fails a pin",
  async (slice) => {
    const edit = editor(991);
    let caught = 0;
    for (const check of CHECKS) {
      const { deletable, pins } = imported(
        `test("t", () => { const s = ${slice}; assert(${check}) })`,
      );
      if (deletable.length === 0) continue;
      expect(await errorsIn(BLOCKS, pins)).toEqual([]);
      for (let i = 0; i < 80; i++) {
        const blocks = edit();
        if (passes(`const s = ${slice}; ${check}`, textOf(blocks))) continue;
        const errors = await errorsIn(blocks, pins);
        expect(errors, `${check}\n${blocks.join(" / ")}\n${pins}`).not.toEqual([]);
        caught++;
      }
    }
    expect(caught).toBeGreaterThan(0);
  },
  30_000,
);

const FROM_WORDS = 'a.slice(a.indexOf("soil two"), a.indexOf("tap four"))';
const NEXT_HEADING = (heading: string) =>
  `a.split("${heading}")[1].split("\\n## ")[0].includes("frost")`;

test.each([
  [`${FROM_WORDS}.includes("dawn")`, { "tray one": "soil *two* once had dawn", "dawn three": "" }],
  [`!${FROM_WORDS}.includes("frost")`, { "dawn three": "tap *four*\n\nfrost" }],
  [
    'a.slice(a.indexOf("soil two")).includes("dawn")',
    { "tray one": "soil *two* dawn", "dawn three": "" },
  ],
  [
    'a.indexOf("tray one") < a.indexOf("soil")',
    { "tray one": "tray *one*", "knife five": "tray one" },
  ],
  [`!${NEXT_HEADING("## Sow")}`, { "soil two": "# Other\n\nfrost" }],
  [`!${NEXT_HEADING("## Reap")}`, { "knife five": "# Other\n\nfrost" }],
])(
  "an edit that would move the scope of %s fails a pin",
  async (check, edits: Record<string, string | undefined>) => {
    const { deletable, pins } = imported(`test("t", () => assert(${check}))`);
    const blocks = BLOCKS.map((block) => edits[block] ?? block);
    expect(deletable).toHaveLength(1);
    expect(await errorsIn(BLOCKS, pins)).toEqual([]);
    expect(passes(check, textOf(blocks))).toBe(false);
    expect(await errorsIn(blocks, pins), pins).not.toEqual([]);
  },
);

const OTHER = "skills/a/references/b.md";
const [WHOLE, BODY] = [textOf(BLOCKS), BLOCKS.join("\n\n")];

test.each([
  ['/tray/.test(a.split(/\\s+/, 15).join(" "))', "", textOf(["and so on, and so on", BODY]), ""],
  ['(a.match(/tray/) && b).includes("Dig")', "Dig.", WHOLE.replace("tray", "pot"), "Dig."],
  ["a.match(/tray/) && a.match(/soil/g).length", "", WHOLE.replace("tray", "pot"), ""],
  ["/Dig\\.$/.test(a + b)", "Dig.", `${WHOLE}Dig.`, "Rest."],
  ["/dig/.test(a.toLowerCase() + b)", "dig", WHOLE, "DIG"],
])("%s is skipped, or the edit that fails it fails a pin", async (check, before, a, b) => {
  const { skipped, pins } = imported(
    `const b = fs.readFileSync("${OTHER}", "utf8"); test("t", () => assert(${check}))`,
    { [OTHER]: before },
  );
  expect([passes(check, WHOLE, before), passes(check, a, b)].map(Boolean)).toEqual([true, false]);
  if (skipped.length > 0) return;
  const { findings } = await lintFiles({ [MAIN]: a, [OTHER]: b, [PINS]: pins });
  expect(
    findings.map(({ rule }) => rule),
    pins,
  ).toContain("required-phrase");
});

test.each([
  ["b.trim() === c.trim()", 1],
  ["b.trim() === c", 0],
  ["b === c.toLowerCase()", 0],
])("files are copies only if the test rewrites both alike: %s", (check, count) => {
  const code = `const [b, c] = ["b.md", "c.md"].map((name) => fs.readFileSync(name, "utf8"));
    assert(${check})`;
  expect(imported(code, { "b.md": "dig", "c.md": "dig" }).imported).toHaveLength(count);
});

const HOLDS = 'test("t", () => expect(a).toContain("tray"));';

test.each([
  'import { assertTidy } from "tidy"; test("u", () => { assertTidy(a) })',
  'import { check } from "./gone.js"; test("u", check)',
  'import "./shared.js"',
  'test("u", () => { if (!fs.existsSync("b.md")) throw new Error("gone") })',
  'const fail = () => { throw new Error() }; test("u", () => { if (a.includes("x")) fail() })',
  'import { execSync } from "node:child_process"; test("u", () => { execSync("make") })',
  'test("u", (t) => { t.skip(); assert(a.includes("dawn")) })',
  'test("u", () => assert(a.split(/(## Sow)/)[1].includes("tray")))',
  'test("u", () => assert(a.split("## Sow")[1].split("## Water")[0].trim()))',
  'test("u", () => assert(a.match(/## Sow([\\s\\S]*?)## Water/)[1].includes("Sow")))',
  'test("u", () => assert(!a.split("### Hose")[1].split("\\n## ")[0].includes("frost")))',
])("keeps a file that also has %s", (code) => {
  const result = imported(`${HOLDS}\n${code}`, { "shared.js": 'test("s", () => assert(run()))' });
  expect(result.imported).toHaveLength(1);
  expect(result.deletable).toEqual([]);
});

test.each([
  "const word = a.match(/tray (\\w+)/)[1]",
  "const [, word] = a.match(/tray (\\w+)/)",
  "const at = a.match(/dawn/).index",
  "const { index } = /dawn/.exec(a)",
  "const times = a.match(/dawn/g).length",
  'a.split("## Water")[1].trim()',
  "a.match(/## Sow([\\s\\S]*?)## Water/)[1]",
  "const check = () => { if (!a.match(/dawn/)) return stop() }; check()",
  "JSON.parse(a)",
  'fs.readFileSync("b.md")',
  'fs.readFileSync("../b.md")',
  "fs.readFileSync(process.env.FILE)",
  'fs.existsSync("b.md") || process.exit(1)',
  'if (a.includes("frost")) process.exitCode = 1',
  'import "../garden.js"',
  'import "shared-tests"',
  "afterAll(() => { throw new Error() })",
  "const hooks = { get done() { throw new Error() } }",
  'test("u", () => { expect.assertions(2) })',
  'test("u", () => { expect(a).toMatchSnapshot() })',
])("keeps a file whose code can fail by itself: %s", (code) => {
  const result = imported(`${HOLDS}\n${code}`, { "b.md": "Dig." });
  expect(result.imported).toHaveLength(1);
  expect(result.deletable).toEqual([]);
});

test.each([
  'import { test } from "vitest"; import assert from "node:assert/strict"; import os from "node:os"',
  'const { test } = require("node:test")',
  'const at = a.indexOf("dawn")',
  "const at = a.match(/dawn/).index; assert(a.match(/dawn/))",
  'const gone = []; for (const word of ["dawn"]) if (!a.includes(word)) gone.push(word); assert.equal(gone.length, 0)',
])("names a file whose code the pins cover: %s", (code) => {
  expect(imported(`${code}\n${HOLDS}`).deletable).toHaveLength(1);
});

test.each([
  ["a.match(/dawn/g).length <= 2", true],
  ["(a.match(/dawn/g) ?? []).length <= 2", false],
  ["(a.match(/dawn/g)?.length ?? 0) <= 2", false],
  ["[...a.matchAll(/dawn/g)].length <= 2", false],
  ['a.match(/^---\\n([\\s\\S]*?)\\n---[^]*dawn/)[1].includes("spring")', true],
  ['a.match(/^---\\n([\\s\\S]*?)\\n---\\n/)[1].includes("spring")', false],
])("a pin needs the match exactly if the test throws without it: %s", async (check, throws) => {
  const { deletable, pins } = imported(`assert(${check})`);
  const blocks = BLOCKS.filter((block) => !block.includes("dawn"));
  expect(deletable).toHaveLength(1);
  expect(passes(check, textOf(blocks))).toBe(!throws);
  expect((await errorsIn(blocks, pins)).length > 0, pins).toBe(throws);
});

test("the runner's settings do not keep a file", () => {
  expect(imported(`jest.setTimeout(9); console.warn("x"); ${HOLDS}`).deletable).toHaveLength(1);
});

test("what a process prints is no file's text", () => {
  const code = `import cp from "child_process"; expect(cp.execFileSync("wc", "${MAIN}", a)).toContain("9")`;
  expect(imported(code).other).toHaveLength(1);
});

test.each([
  'import { parse } from "./a.js"; expect(parse(a).name).toBe("a")',
  'import { validate } from "schemas"; expect(validate(a).errors).toHaveLength(0)',
  "expect(JSON.parse(a).version).toBe(1)",
])("what other code makes of a text is no file's text: %s", (code) => {
  const { other, skipped, deletable } = imported(`${code}\n${HOLDS}`, { "a.js": "" });
  expect([other.length, skipped, deletable]).toEqual([1, [], []]);
});

test.each([
  ["[...a.matchAll(/tray/g)].length === 1", "count: 1"],
  ['a.toLowerCase().includes("tray") || a.includes("Tray")', "ignore_case: true"],
  ['a.match(/^description:\\s*(.+)$/m)[1].includes("spring")', "in: description"],
  ['!a.match(/^---\\n([\\s\\S]*?)\\n---\\n([\\s\\S]*)$/)[2].includes("spring")', "in: body"],
  ['a.split("\\n").some((line) => line.startsWith("tap"))', "^tap"],
])("follows %s", (code, written) => {
  expect(imported(`assert(${code})`).pins).toContain(written);
});

test("a loop over a folder pins today's files, and keeps the test for tomorrow's", () => {
  const { pins, deletable } = imported(`for (const name of fs.readdirSync("skills/a").sort())
    assert(!fs.readFileSync("skills/a/" + name, "utf8").includes("frost"))`);
  expect(pins).toContain("frost");
  expect(deletable).toEqual([]);
});
