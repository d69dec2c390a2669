import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const SKILLS = {
  "skills/ce-a/SKILL.md": skill("Go on with the first job.", "ce-a"),
  "skills/ce-b/SKILL.md": skill("Go.", "ce-b"),
  "other/c/SKILL.md": skill("Go.", "c"),
};
const GO = { required_phrases: ["Go"] };
const over = (skills: string | string[], keys: object = GO): object => ({
  overrides: [{ skills, ...keys }],
});
const withConfig = (config: object, others = {}) =>
  project({ ...SKILLS, "skillpin.yaml": config, ...others });

test.each([
  [["ce-*", "!ce-b"], ["ce-a"]],
  ["c", ["c"]],
  [["skills/*"], ["ce-a", "ce-b"]],
  [["other/"], ["c"]],
  [["*", "!skills/**"], ["c"]],
])("%j names %j", async (skills, names) => {
  const { findings } = await withConfig(over(skills, { required_phrases: ["Stop"] })).json();
  expect(findings.map((finding) => finding.skill)).toEqual(names);
});

test("a later override beats an earlier one and the defaults, and the skill beats all", async () => {
  const small = { budget: { max_bytes: 10 } };
  const overrides = [
    { skills: "ce-*", ...small },
    { skills: "ce-*", rules: { "byte-budget": "warning" } },
  ];
  const { findings } = await withConfig(
    { defaults: { budget: { max_bytes: 900 } }, overrides },
    { "skills/ce-b/invariants.yaml": { budget: { max_bytes: 900 } } },
  ).json();
  expect(findings).toMatchObject([{ rule: "byte-budget", skill: "ce-a", severity: "warning" }]);
});

test("a failure in skillpin.yaml names its skill", async () => {
  const { findings } = await withConfig(
    over("c", { required_phrases: [{ phrase: "Go", file: "x.md" }] }),
  ).json();
  expect(findings).toMatchObject([
    { path: "skillpin.yaml", message: expect.stringContaining("skill `c`") },
  ]);
});

test.each([
  [["zz-*"], [], 1],
  [["ce-a", "!ce-*"], [], 1],
  [["c", "ce-z"], [], 1],
  [["c", "zz-*"], [], 0],
  [["c"], ["skills"], 0],
  [["c"], ["skills/ce-a/SKILL.md"], 0],
])("%j, linting %j, is stale %i times", async (skills, paths, count) => {
  const { findings } = await withConfig(over(skills)).json(paths);
  expect(findings).toMatchObject(Array(count).fill({ rule: "stale-exception" }));
});

const OWN = "other/c/invariants.yaml";
const BUDGET = { budget: { max_bytes: 500 } };
const OFF = { rules: { placeholder: "off" } };

async function losses(before: object, after: object): Promise<string[]> {
  const { findings } = await project({ ...SKILLS, "skillpin.yaml": {}, [OWN]: {}, ...before })
    .commit()
    .write({ "skillpin.yaml": {}, [OWN]: {}, ...after })
    .json(["--base", "main"]);
  return findings.filter(({ rule }) => rule === "weakened-invariant").map(({ message }) => message);
}

test.each([
  [over("ce-*"), {}, /`ce-a` and `ce-b`.*removed/],
  [over("ce-*"), over(["ce-*", "!ce-b"]), /^For `ce-b`:/],
  [{ defaults: GO }, over("ce-*"), /removed/],
  [over("c", BUDGET), over("c", { budget: { max_bytes: 501 } }), /`c`.*raised/],
  [
    { defaults: BUDGET },
    { defaults: BUDGET, ...over("c", { budget: { max_bytes: 501 } }) },
    /raised/,
  ],
  [{ defaults: BUDGET }, {}, /removed/],
  [{}, over("c", OFF), /`c`.*lowered/],
])("%j to %j is weaker", async (before, after, message) => {
  expect(await losses({ "skillpin.yaml": before }, { "skillpin.yaml": after })).toEqual([
    expect.stringMatching(message),
  ]);
});

test.each([GO, BUDGET, OFF])(
  "%j moves between a skill and an override in silence",
  async (keys) => {
    const [own, shared] = [{ [OWN]: keys }, { "skillpin.yaml": over("c", keys) }];
    expect([await losses(own, shared), await losses(shared, own)]).toEqual([[], []]);
  },
);

test.each([GO, BUDGET])(
  "%j moves between the defaults and an override in silence",
  async (keys) => {
    const [all, some] = [
      { "skillpin.yaml": { defaults: keys } },
      { "skillpin.yaml": over("*", keys) },
    ];
    expect([await losses(all, some), await losses(some, all)]).toEqual([[], []]);
  },
);

test.each([
  ["a", 1],
  ["ce-z", 0],
])("a rename to %s loses %i", async (name, count) => {
  const config = { "skillpin.yaml": over("ce-*") };
  const renamed = {
    "skills/ce-a": null,
    [`skills/${name}/SKILL.md`]: skill("Go on with the first job.", name),
  };
  expect(await losses(config, { ...config, ...renamed })).toHaveLength(count);
});
