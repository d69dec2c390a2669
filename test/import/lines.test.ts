import { expect, test } from "vitest";
import { project } from "../command.js";
import { MAIN, PINS, skill } from "./write/drafts.js";

const BODY = "## Sow\n\nSow in spring.\nWater at dawn.\n\n## Reap\n\nSkip nothing.";

const javascript = (check: string) => ({
  "tests/a.test.js": `import fs from "node:fs"; const a = fs.readFileSync("${MAIN}", "utf8");
    test("t", () => { ${check} });`,
});
const python = (check: string) => ({
  "tests/test_a.py": `import re\na = open("${MAIN}").read()\ndef test_a():\n  assert ${check}\n`,
});
const bans = (pattern: string) => javascript(`expect(a).not.toMatch(${pattern})`);

test.each([
  [bans("/^Rush /m"), "Rush it."],
  [bans("/later$/m"), "Weed later"],
  [bans("/never|(?:^|; )Rush/m"), "Rush it."],
  [bans("/(?<=^)Rush/m"), "Rush it."],
  [bans("/\\.\\nRush/"), "Rush it."],
  [bans("/[\\r\\n]Rush/"), "Rush it."],
  [bans("/\\x0aRush/"), "Rush it."],
  [bans("/[^ ]Rush/"), "Rush it."],
  [bans("/\\s{3}Rush/"), "  Rush it."],
  [bans("/Rush(?!.*dawn)/"), "Rush it."],
  [bans("/Rush(?![^\\n]*dawn)/"), "Rush it."],
  [javascript('expect(a).not.toContain("\\nRush")'), "Rush it."],
  [javascript('expect(a).not.toContain("later\\n")'), "Weed later"],
  [javascript('assert(!a.split("\\n").some((line) => line.startsWith("Rush")))'), "Rush it."],
  [javascript('assert(!a.split("\\n").some((line) => line.trim() === "Rush"))'), "  Rush"],
  [javascript('assert(!a.split("\\n").includes("Rush"))'), "Rush"],
  [javascript("assert(a.match(/^Skip /gm).length <= 1)"), "Skip it."],
  [javascript('assert(a.split("\\nSkip").length === 2)'), "Skip it."],
  [javascript('assert(!/^Rush/m.test(a.slice(a.indexOf("## Sow"))))'), "Rush it."],
  [javascript('assert(!/^Rush/m.test(a.split("## Sow")[1].split("## Reap")[0]))'), "Rush it."],
  [python('not re.search(r"^Rush", a, re.MULTILINE)'), "Rush it."],
  [python('not re.search(r"(?m)later$", a)'), "Weed later"],
  [python('len(re.findall(r"(?m)^Skip", a)) < 2'), "Skip it."],
])("a ban sees a line in the middle of a paragraph: %j", async (files, line) => {
  const dir = project({ "skillpin.yaml": "version: 1\n", [MAIN]: skill(BODY), ...files });
  expect((await dir.json(["import", "tests"])).deletable).toHaveLength(1);
  expect(await dir.found()).toEqual([]);
  dir.write({ [MAIN]: skill(BODY.replace("Water", `${line}\nWater`)) });
  expect(await dir.found()).toEqual([expect.stringContaining("-phrase")]);
});

test.each([
  "/wing\\s+it/",
  "/wing.*it/",
  "/[\\u{1F600}-\\u{1F64F}]/u",
  "/wing[^\\n]*it/",
  "/(?<!not )wing[\\s\\S]{0,9}it/",
])("a ban on %s still ignores layout", async (pattern) => {
  const dir = project({ [MAIN]: skill(BODY), ...bans(pattern) });
  await dir.run(["import", "tests"]);
  expect(dir.read(PINS)).not.toContain("raw");
});
