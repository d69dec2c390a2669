import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { loosenings } from "../../src/change/loosening.js";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const RULE = "Never redo it.";
const PINS = "a/invariants.yaml";
const failures = async (body, entry, others?) =>
  (await lintSkill(body, { required_phrases: [entry] }, others)).filter(({ rule }) =>
    ["required-phrase", "invalid-invariants"].includes(rule),
  );

test.each([
  ["⚠️ **Never** redo [it](https://a.example).", { sentence: "Never redo `it`." }],
  ["Don’t redo it—ever", { sentence: "Don't redo it - ever." }],
  ["Never edit `__init__.py`.", { sentence: "Never edit __init__.py." }],
  ["`Never` redo `it`", { sentence: RULE, in: "prose" }],
  [`## Removed files report\n\n${RULE}`, { sentence: RULE }],
  [`## Deprecated\n\n${RULE}`, { sentence: RULE, section: "Deprecated" }],
  ["## Never\n\n- Push", { sentence: "Push", lead_in: "Never:" }],
])("%j meets %j", async (body, entry) => {
  expect(await failures(body, entry)).toEqual([]);
});

test.each([
  [`- ${RULE}`, { lead_in: "If so:" }, "has lost its lead-in", "reworded"],
  [`If so:\n\n> ${RULE}`, {}, "has gained the lead-in", "reworded"],
  ["Never redo it? Go on.", {}, "has become a question", "reworded"],
  ["Never redo it:\n\n- at night", {}, "ends in a colon", "reworded"],
  [`- ${RULE}\n  - unless told`, {}, "exception nested", "reworded"],
  [`<example>\n${RULE}\n</example>`, {}, "example tag", "moved"],
  [`## Old (deprecated)\n\n### A\n\n${RULE}`, {}, "under the heading", "moved"],
  [`<!-- ${RULE} -->`, {}, "commented out", "gone"],
  ["Never rm `a`.", { sentence: "Never rm `*a*`." }, "is missing", "reworded"],
  ["Never `git add`.", { sentence: "Never `git add .`" }, "is missing", "reworded"],
  [RULE, { raw: true }, "does not apply to a `sentence`", undefined],
  [RULE, { in: "description" }, "never in the description", undefined],
  [RULE, { sentence: undefined, phrase: RULE, lead_in: "A:" }, "only a `sentence`", undefined],
])("%j fails %j: %s", async (body, keys, message, fate) => {
  const found = await failures(body, { sentence: RULE, ...keys });
  expect(found.map((each) => [each.message, each.fate])).toEqual([
    [expect.stringContaining(message), fate],
  ]);
});

test("one side of a merge conflict is no sentence", async () => {
  const body = `<<<<<<< HEAD\n\n${RULE}\n\n=======\n\nGo.\n\n>>>>>>> other`;
  expect(await failures(body, { sentence: RULE })).toHaveLength(1);
});

test("changing or removing the lead-in always fails the pin", async () => {
  const words = fc
    .array(fc.constantFrom("If", "dirty", "tree", "not", "CI", "red"), {
      minLength: 1,
      maxLength: 4,
    })
    .map((list) => list.join(" "));
  const layout = fc.constantFrom(
    (lead) => `${lead && `${lead}:`}\n\n- Go.\n- ${RULE}`,
    (lead) => `${lead && `**${lead}:**`}\n\n> [!WARNING]\n> ${RULE}`,
    (lead) => `1. ${lead ? `${lead}:` : "Go."}\n   - ${RULE}`,
    (lead) => `| a | b |\n|-|-|\n| ${lead} | ${RULE} |`,
  );
  await fc.assert(
    fc.asyncProperty(layout, words, words, async (write, was, now) => {
      fc.pre(was !== now);
      const entry = { sentence: RULE, lead_in: `${was}:` };
      const found = await Promise.all([was, now, ""].map((lead) => failures(write(lead), entry)));
      expect(found.map(({ length }) => length)).toEqual([0, 1, 1]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  [`If A:\n\n- If B:\n  - ${RULE}`, `- If B:\n  - ${RULE}`],
  [`If A:\n\n- Look.\n  - ${RULE}`, `- Look.\n  - ${RULE}`],
  [`- If A\n  - ${RULE}`, `- ${RULE}`],
])("init holds the outer condition of %j", async (before, after) => {
  const fresh = project({ "a/SKILL.md": skill(before) });
  await fresh.run(["init"]);
  const failing = async (body) =>
    (await lintSkill(body, fresh.read(PINS))).some(({ rule }) => rule === "required-phrase");
  expect([await failing(before), await failing(after)]).toEqual([false, true]);
});

test.each([
  ["## New\n\nIf red:\n\n- Never redo it.", [], { section: "New" }],
  ["## Old\n\nIf B:\n\n- Never redo it.", [], {}],
  ["## Old\n\nIf B:\n\n- Never redo it.", ["--accept", "2"], { lead_in: "If B:" }],
  ["## Old\n\nIf not red:\n\n- Never redo it.", ["--accept", "2"], {}],
  [
    "## Old\n\nIf red:\n\n- Never redo it again.",
    ["--accept", "2"],
    { sentence: "Never redo it again." },
  ],
  ["## Deprecated\n\nIf red:\n\n- Never redo it.", ["--accept", "2"], {}],
])("update on %j with %j sets %j", async (body, flags, keys) => {
  const pins = (more) =>
    stringify({
      required_phrases: [{ sentence: RULE, lead_in: "If red:", section: "Old", ...more }],
    });
  const edited = project({ "a/SKILL.md": skill(body), [PINS]: pins({}) });
  await edited.run(["update", ...flags]);
  expect(edited.read(PINS)).toBe(pins(keys));
});

test.each([
  [{ phrase: "Never redo `it`", whole_sentence: true }, { sentence: RULE }, 0],
  [{ phrase: RULE }, { sentence: RULE, lead_in: "A:" }, 1],
  [{ phrase: "Never push" }, { sentence: RULE }, 1],
  [{ pattern: "Never" }, { sentence: RULE }, 1],
  [{ sentence: RULE }, { phrase: RULE, whole_sentence: true }, 1],
  [{ sentence: RULE, lead_in: "A:" }, { sentence: RULE }, 1],
  [{ sentence: RULE, lead_in: "A:" }, { sentence: RULE, lead_in: "**A**" }, 0],
])("from %j to %j loosens in %i ways", (was, now, ways) => {
  const pin = (keys) => ({ kind: "phrase", ...keys });
  expect(loosenings(pin(was), pin(now), { level: () => undefined })).toHaveLength(ways);
});
