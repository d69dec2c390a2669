import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const text = (bytes) => "Wipe the shelf.\n".repeat(Math.ceil(bytes / 17));
const block = (inner) => `<!-- root:start -->\n${inner}\n<!-- root:end -->\n`;
const BUDGET = { defaults: { budget: { max_bytes: 500 } } };
const BLOCKS = { shared_blocks: { root: "root.md" } };

test.each([
  [
    "defaults add up",
    { defaults: { forbidden_phrases: ["a b"] } },
    "a b c",
    { forbidden_phrases: ["b c"] },
    ["forbidden-phrase", "forbidden-phrase"],
  ],
  ["a skill's budget wins", BUDGET, text(900), { budget: { max_bytes: 2000 } }, []],
  [
    "the project lowers a rule",
    { rules: { "required-phrase": "off" } },
    "Go.",
    { required_phrases: ["x", { phrase: "y", severity: "error" }] },
    ["required-phrase"],
  ],
  [
    "a skill cannot",
    {},
    "Go.",
    { rules: { "required-phrase": "warning" } },
    ["invalid-invariants"],
  ],
  [
    "nor lift the ceiling",
    { policy: { max_bytes: 500 } },
    text(900),
    { rules: { "byte-budget": "off" } },
    ["byte-budget", "invalid-invariants"],
  ],
  [
    "the ceiling has its own measure",
    { policy: { max_bytes: 120 } },
    text(68),
    { budget: { max_bytes: 120, measure: "body" } },
    ["byte-budget"],
  ],
  [
    "a budget over the ceiling",
    { policy: { max_bytes: 500 } },
    "Go.",
    { budget: { max_bytes: 501 } },
    ["policy"],
  ],
  ["pins required", { policy: { require_invariants: true } }, "Go.", undefined, ["policy"]],
  [
    "reasons required",
    { policy: { require_why: true } },
    "Go.",
    { required_phrases: ["Go", { phrase: "Go", why: "So." }] },
    ["policy"],
  ],
  ["the ratchet holds", { ...BUDGET, over_budget: { a: 1000 } }, text(900), undefined, []],
  [
    "the ratchet is passed",
    { ...BUDGET, over_budget: { a: 900 } },
    text(900),
    undefined,
    ["byte-budget"],
  ],
  [
    "the ratchet keeps the ceiling's measure",
    { policy: { max_bytes: 500 }, over_budget: { a: 930 } },
    text(900),
    { budget: { max_bytes: 100, measure: "body" } },
    ["byte-budget"],
  ],
  [
    "the ratchet is slack",
    { ...BUDGET, over_budget: { a: 1100 } },
    text(900),
    undefined,
    ["stale-exception"],
  ],
  [
    "stale names",
    { over_budget: { a: "any", b: 1 }, chains: { c: ["a", "z"] } },
    "Go.",
    undefined,
    ["stale-exception", "stale-exception", "stale-exception"],
  ],
  [
    "a copy with CRLF",
    BLOCKS,
    block("One.\nTwo.").replaceAll("\n", "\r\n"),
    { shared_blocks: ["root"] },
    [],
  ],
  [
    "a copy that is cut off",
    BLOCKS,
    "<!-- root:start -->\nOne.",
    { shared_blocks: ["root"] },
    ["shared-block"],
  ],
  ["a copy that is gone", BLOCKS, "Go.", { shared_blocks: ["root"] }, ["shared-block"]],
  [
    "a source that is gone",
    { shared_blocks: { root: "gone.md" } },
    block("One."),
    undefined,
    ["shared-block"],
  ],
  ["an unknown block", {}, "Go.", { shared_blocks: ["root"] }, ["invalid-invariants"]],
  [
    "a pins folder that is gone",
    { invariants_dir: "pins" },
    "Go.",
    undefined,
    ["invalid-invariants"],
  ],
])("%s", async (_, config, body, pins, expected) => {
  const files = {
    "skillpin.yaml": config,
    "root.md": block("One.\nTwo."),
    "a/SKILL.md": skill(body),
    ...(pins && { "a/invariants.yaml": pins }),
  };
  expect((await project(files).json()).findings.map((finding) => finding.rule)).toEqual(expected);
});

test("each package has its own skillpin.yaml, and an excluded one is never read", async () => {
  const packages = project({
    "skillpin.yaml": { exclude: ["vendor"], defaults: { forbidden_phrases: ["Go"] } },
    "vendor/skillpin.yaml": "][",
    "vendor/v/SKILL.md": "broken",
    "a/SKILL.md": skill("Go."),
    "pkg/skillpin.yaml": { invariants_dir: "pins" },
    "pkg/pins/b.yaml": { required_phrases: ["Stop"] },
    "pkg/b/SKILL.md": skill("Go.", "b"),
  });
  expect(await packages.found()).toEqual([
    "forbidden-phrase a/SKILL.md:5",
    "required-phrase pkg/b/SKILL.md:5",
  ]);
  expect(await packages.found("pkg/pins/b.yaml", "vendor/v/SKILL.md")).toEqual([
    "required-phrase pkg/b/SKILL.md:5",
  ]);
});

test("a malformed skillpin.yaml stops the run", async () => {
  const { status, stderr } = await project({
    "skillpin.yaml": "hosts: [codex]\nexclud: []\n",
    "a/SKILL.md": skill("Go."),
  }).run();
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/skillpin\.yaml:2:1: .*Did you mean `exclude`/),
  ]);
});
