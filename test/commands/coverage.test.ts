import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GUARDED = skill("Never retag a release.\n\nTag the commit.\n\nDo not push to main.\n");

test("the text lists each guard that no pin holds", async () => {
  const { status, stdout } = await project({
    "a/SKILL.md": GUARDED,
    "a/invariants.yaml": { required_phrases: ["Never retag a release."] },
    "b/SKILL.md": skill("Go.", "b"),
  }).run(["coverage"]);
  expect(status).toBe(0);
  expect(stdout.split("\n")).toEqual([
    "a/SKILL.md: 1 of 2 guard sentences pinned (50%)",
    "    9  Do not push to main.",
    "",
    "b/SKILL.md: no guard sentences",
    "",
    "In all: 1 of 2 guard sentences pinned (50%).",
    "No guard was found in b, so the total says nothing about it. Pin what matters there by hand.",
    "Each sentence listed could be deleted with no pin failing. `skillpin init` pins them.",
    "",
  ]);
});

test("there is no advice when every guard is pinned", async () => {
  const { stdout } = await project({
    "a/SKILL.md": GUARDED,
    "a/invariants.yaml": { required_phrases: ["Never retag a release.", "Do not push to main."] },
  }).run(["coverage"]);
  expect(stdout).toBe(
    "a/SKILL.md: 2 of 2 guard sentences pinned (100%)\n\nIn all: 2 of 2 guard sentences pinned (100%).\n",
  );
});

const WITH_REFERENCES = {
  "a/SKILL.md": skill("Never retag a release.\n"),
  "a/references/push.md": "# Push\n\nDo not push to main.\n\n## Tags\n\nAlways sign tags.\n",
  "a/CHANGELOG.md": "Never mind 1.0.\n",
  "a/tests/case.md": "Never count this.\n",
  "a/invariants.yaml": "required_phrases:\n  - Never retag a release.\n",
};

test("without --references, it says how many guards it did not count", async () => {
  const made = project(WITH_REFERENCES);
  const { stdout } = await made.run(["coverage"]);
  expect(stdout).toContain("Not counted: 2 guard sentences outside SKILL.md.");
  expect((await made.json(["coverage"])).skills).toMatchObject([{ guards: 1, uncounted: 2 }]);
});

test("--references counts other markdown, but no changelog or test data", async () => {
  const { skills } = await project(WITH_REFERENCES).json(["coverage", "--references"]);
  expect(skills).toMatchObject([{ guards: 3, pinned: 1, uncounted: 0 }]);
  expect(skills[0].unpinned).toEqual([
    { path: "a/references/push.md", line: 3, text: "Do not push to main." },
    { path: "a/references/push.md", line: 7, text: "Always sign tags." },
  ]);
});

test("init --references groups by file and section, and a second run adds nothing", async () => {
  const made = project(WITH_REFERENCES);
  expect((await made.run(["init"])).stdout).toContain("Not looked at: 2 guard sentences");
  await made.run(["init", "--references"]);
  const written = made.read("a/invariants.yaml");
  expect(written).toContain(
    "  # references/push.md: Tags\n  - sentence: Always sign tags.\n    section: Tags\n    file: references/push.md\n",
  );
  expect((await made.run(["init", "--references"])).stdout).toMatch(/^Nothing to add/);
  expect(made.read("a/invariants.yaml")).toBe(written);
  expect((await made.run(["coverage", "--references", "--min", "100"])).status).toBe(0);
});

test("a pin in `documents` holds a guard of a skill's file", async () => {
  const { skills } = await project({
    ...WITH_REFERENCES,
    "skillpin.yaml": {
      documents: [{ files: ["a/references/push.md"], required_phrases: ["Always sign"] }],
    },
  }).json(["coverage", "--references"]);
  expect(skills[0].unpinned).toMatchObject([{ text: "Do not push to main." }]);
});

test.each([
  ["100", 1],
  ["99.7", 1],
  ["99.6", 0],
  ["99%", 0],
  ["101", 2],
  ["most", 2],
])("with 249 of 250 pinned, --min %s exits %i", async (min, status) => {
  const guards = Array.from({ length: 250 }, (_, index) => `Never move tray ${index} away.`);
  const made = project({
    "a/SKILL.md": skill(guards.join("\n\n")),
    "a/invariants.yaml": { required_phrases: guards.slice(1) },
  });
  expect((await made.run(["coverage", "--min", min])).status).toBe(status);
});

test.each([
  ["pins file", { "a/invariants.yaml": "required_phrases: [" }],
  ["reference", { "a/references/push.md": Buffer.from([0x4e, 0xff, 0x00]) }],
])("a broken %s does not pass --min", async (_name, broken) => {
  const made = project({ ...WITH_REFERENCES, ...broken });
  const { status, stderr } = await made.run(["coverage", "--references", "--min", "0"]);
  expect(status).toBe(1);
  expect(stderr).toContain("is not met while a skill cannot be read");
});

test("a slow pattern is named once, and pins nothing", { timeout: 30_000 }, async () => {
  const guard = "Never put the tray on the shelf by the door of the shed when it is wet outside.";
  const { stdout, stderr } = await project({
    "a/SKILL.md": skill(`${guard}\n\n${guard}\n`),
    "a/invariants.yaml": "required_phrases:\n  - pattern: (\\w+\\s*)+zz\n",
  }).run(["coverage"]);
  expect(stderr).toMatch(/^a\/invariants.yaml:2: required pattern .*zz.* takes longer .*\n$/);
  expect(stdout).toContain("0 of 2 guard sentences pinned");
});

test("documents alone meet no minimum, and are not said to be pinned", async () => {
  const files = project({
    "skillpin.yaml": { documents: [{ files: ["AGENTS.md"], required_phrases: ["Tag"] }] },
    "AGENTS.md": "Tag it. Never push.\n",
  });
  expect((await files.run(["coverage", "--min", "100"])).status).toBe(2);
  expect((await files.run(["coverage"])).stdout).toMatch(/^No skills to measure/);
  expect((await files.run(["init"])).stdout).toMatch(/^No skills to pin/);
});
