import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

// The body starts on line 5.
const BODY = `## Sow

Never sow in frost,
or in rain.

Avoid these:

- Deep holes.

## Water

Water at dawn. Read \`references/pests.md\`.

Never sow in frost.
`;
const GARDEN = {
  "a/SKILL.md": skill(BODY),
  "a/references/pests.md": "Check for slugs weekly.\n",
  "a/invariants.yaml": `required_phrases:
  - id: frost
    phrase: Never sow in frost
    why: It kills.
  - { id: holes, sentence: Deep holes., lead_in: "Avoid these:" }
  - id: pests
    file: references/*.md
    all_of:
      - slugs
      - weekly
forbidden_phrases:
  - { id: hose, phrase: hose, section: Water }
required_sections:
  - { id: sow, section: Sow }
order:
  - { id: first, items: [Deep holes, Water at dawn] }
required_reads:
  - { id: read, reference: references/pests.md }
budget: { max_bytes: 500 }
`,
};

async function rolesAt(files: object, place: string): Promise<string[]> {
  const { pins } = await project(files).json(["pins", place]);
  return pins.map(({ id, rule, role }) => `${id ?? rule} ${role}`);
}

test.each([
  ["a/SKILL.md:5", ["sow matches"]],
  ["a/SKILL.md:6", []],
  ["a/SKILL.md:8", ["frost matches"]],
  ["a/SKILL.md:8:3", ["frost matches"]],
  ["a/SKILL.md:10", ["holes lead-in"]],
  ["a/SKILL.md:12", ["holes matches", "first matches"]],
  ["a/SKILL.md:16", ["first matches", "read matches", "hose bans"]],
  ["a/SKILL.md:18", ["frost matches", "hose bans"]],
  ["a/references/pests.md", ["pests matches", "pests matches", "read names"]],
  ["a/invariants.yaml:1", []],
  ["a/invariants.yaml:4", ["frost declared"]],
  ["a/invariants.yaml:7", ["pests declared", "pests declared"]],
  ["a/invariants.yaml:10", ["pests declared"]],
])("%s", async (place, expected) => {
  expect(await rolesAt(GARDEN, place)).toEqual(expected);
  const asSaved = Object.entries(GARDEN).map(([path, text]) => [
    path,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]);
  expect(await rolesAt(Object.fromEntries(asSaved), place)).toEqual(expected);
});

test("the text gives the reason, every match, the bans and the room that is left", async () => {
  const { stdout } = await project(GARDEN).run(["pins", "a/SKILL.md:18"]);
  expect(stdout.split("\n")).toEqual([
    'a/invariants.yaml:2 [frost]: required phrase "Never sow in frost"',
    "  why: It kills.",
    "  matches: a/SKILL.md:7, 18",
    "",
    'a/invariants.yaml:12 [hose]: forbidden phrase "hose"',
    "",
    "1 pin and 1 ban on a/SKILL.md:18.",
    expect.stringMatching(/^Size: \d+ bytes, and its budget is 500 \(\d+ to spare\)\.$/),
    "",
  ]);
});

test("a marker bounds its pin's scope", async () => {
  const between = ["Avoid these", "Water at dawn"];
  const pins = { required_phrases: [{ id: "deep", phrase: "Deep", between }] };
  expect(await rolesAt({ ...GARDEN, "a/invariants.yaml": pins }, "a/SKILL.md:16")).toEqual([
    "deep scope",
  ]);
});

test("a failing pin is shown with its cause, and words that are gone have no line", async () => {
  const files = { ...GARDEN, "a/invariants.yaml": { required_phrases: ["Prune the roses"] } };
  expect(await project(files).json(["pins", "a"])).toMatchObject({
    status: 0,
    pins: [{ status: "fails", failures: [{ message: expect.stringContaining("missing") }] }],
  });
  expect(await rolesAt(files, "a/SKILL.md:5")).toEqual([]);
});

const CONFIGURED = {
  "a/SKILL.md": skill("Go on.\n"),
  "b/SKILL.md": skill("Go on.\n", "b"),
  "AGENTS.md": "Be brief.\n\nNever commit to main.\n",
  "one/x.md": "Same.\n",
  "two/x.md": "Other.\n",
  "skillpin.yaml": `defaults:
  required_phrases: [{ id: all, phrase: Go }]
overrides:
  - skills: [b]
    required_phrases: [{ id: some, phrase: Go on }]
documents:
  - files: [AGENTS.md]
    required_phrases: [{ id: main, phrase: Never commit }]
identical:
  - [one, two]
`,
};

test.each([
  ["a/SKILL.md:5", ["all matches"]],
  ["b/SKILL.md:5", ["all matches", "some matches"]],
  ["AGENTS.md:1", []],
  ["AGENTS.md:3", ["main matches"]],
  ["two/x.md:1", ["identical-files copy"]],
  ["skillpin.yaml:2", ["all declared"]],
  ["skillpin.yaml:8", ["main declared"]],
  ["skillpin.yaml:10", ["identical-files declared"]],
])("under skillpin.yaml, %s", async (place, expected) => {
  expect(await rolesAt(CONFIGURED, place)).toEqual(expected);
});

test("a default lists its matches in every skill, and a copy its other copies", async () => {
  const made = project(CONFIGURED);
  expect((await made.json(["pins", "skillpin.yaml:2"])).pins[0].matches).toEqual([
    { path: "a/SKILL.md", line: 5 },
    { path: "b/SKILL.md", line: 5 },
  ]);
  expect((await made.json(["pins", "one/x.md"])).pins).toMatchObject([
    { status: "fails", matches: [{ path: "one/x.md" }, { path: "two/x.md" }] },
  ]);
});

test("a shared block holds its copy and its source", async () => {
  const block = "<!-- rules:start -->\nBe kind.\n<!-- rules:end -->\n";
  const files = {
    "a/SKILL.md": skill(`Go.\n\n${block}`),
    "rules.md": block,
    "skillpin.yaml": { shared_blocks: { rules: "rules.md" } },
  };
  expect(await rolesAt(files, "a/SKILL.md:5")).toEqual([]);
  expect(await rolesAt(files, "a/SKILL.md:8")).toEqual(["shared-block copy"]);
  expect(await rolesAt(files, "rules.md:2")).toEqual(["shared-block copy"]);
});

test.skipIf(process.platform === "win32")("a name may hold a colon", async () => {
  const files = {
    ...GARDEN,
    "a/notes:2": "Weed.\n",
    "a/invariants.yaml": { required_phrases: [{ id: "weed", phrase: "Weed", file: "notes:2" }] },
  };
  expect(await rolesAt(files, "a/notes:2")).toEqual(["weed matches"]);
  expect(await rolesAt(files, "a/notes:2:1")).toEqual(["weed matches"]);
});

test.each([
  ["a/gone.md:3", "a/gone.md does not exist."],
  ["a/references/pests.md:2", "a/references/pests.md has no line 2: it has 1 line."],
  ["a/references/pests.md:0", "a/references/pests.md has no line 0: it has 1 line."],
  ["a/references", "a/references is not a file. Give one file, as PATH or PATH:LINE."],
])("%s cannot be answered", async (place, message) => {
  const { status, stderr } = await project(GARDEN).run(["pins", place]);
  expect([status, stderr]).toEqual([2, `error: ${message}\n`]);
});

test("a broken pins file is never taken for no pins", async () => {
  const made = project({ ...GARDEN, "a/invariants.yaml": "required_phrases: [" });
  const { status, stdout, stderr } = await made.run(["pins", "a/SKILL.md:7"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("invalid-invariants");
});
