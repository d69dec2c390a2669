import fc from "fast-check";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const config = (ban) => ({
  "skillpin.yaml": { defaults: { forbidden_phrases: [{ phrase: "oldctl", ...ban }] } },
});
const SKILLS = {
  "a/SKILL.md": skill("\n## Steps\n\nStart here. Read `x.md`. End here.\n"),
  "a/x.md": "Start here. Use oldctl.\n",
};
const found = async (files, rule, ...args) =>
  (await files.json(args)).findings.filter((each) => each.rule === rule).map(({ path }) => path);
const hits = (files, ...args) => found(files, "forbidden-phrase", ...args);

test.each([
  [{}, ["a/x.md"]],
  [{ file: "SKILL.md" }, []],
  [{ section: "Steps" }, []],
  [{ between: ["Start here", "End here"] }, []],
  [{ in: "description" }, []],
  [{ section: "Gone" }, ["a/SKILL.md"]],
])("the reach of the house ban %j", async (ban, paths) => {
  expect(await hits(project({ ...SKILLS, ...config(ban) }))).toEqual(paths);
});

test("a glob needs a match in one skill, selected or not", async () => {
  const files = project({ ...SKILLS, "b/SKILL.md": skill("Go.", "b"), ...config({ file: "x*" }) });
  expect(await hits(files, "b")).toEqual([]);
  expect(await hits(files.write({ "a/x.md": null }), "b")).toEqual(["skillpin.yaml"]);
});

test("`except` allows its own hit and no other, in any layout", async () => {
  const pins = { forbidden_phrases: [{ phrase: "oldctl", except: ["Do not use oldctl"] }] };
  const marks = fc.constantFrom("", "**", "`", "_");
  await fc.assert(
    fc.asyncProperty(marks, marks, fc.constantFrom(" ", "\n", "  "), async (a, b, gap) => {
      const text = `Do ${a}not${a}${gap}use${gap}${b}oldctl${b}.`;
      const findings = await lintSkill(`\nRun oldctl.\n\n${text}\n`, pins);
      expect(findings.map(({ line }) => line)).toEqual([6]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [{}, { except: ["not oldctl"] }, 1],
  [{}, { file: "SKILL.md" }, 1],
  [{ except: ["Do not use oldctl"] }, { except: ["use oldctl"] }, 1],
  [{ except: ["not oldctl"] }, { except: ["not oldctl but oldctl"] }, 1],
  [{ except: ["use oldctl"] }, { except: ["Do not use oldctl"] }, 0],
  [{ except: ["use oldctl"] }, {}, 0],
])("from %j to %j is %i weakened", async (was, now, count) => {
  const files = project({ ...SKILLS, ...config(was) }).commit();
  files.write(config(now));
  expect(await found(files, "weakened-invariant", "--base", "main")).toHaveLength(count);
});

test.each([
  ["Do not use\n\noldctl is the way.", 1],
  ["## Do not use\noldctl is the way.", 1],
  ["- Do not use\n- oldctl is the way.", 1],
  ["- Do not use\n  oldctl.", 0],
  ["> Do not use\n> oldctl.", 0],
  ["<!-- Do not use\noldctl. -->", 0],
])("`except` stays within one block: %j", async (text, count) => {
  const files = project({
    "a/SKILL.md": skill(`\n${text}\n`),
    ...config({ except: ["Do not use oldctl"] }),
  });
  expect(await hits(files)).toHaveLength(count);
});
