import { expect, test } from "vitest";
import { project } from "../command.js";

const ENTRY = { files: ["d/*.md"], required_phrases: ["Go"], budget: { max_bytes: 500 } };
const listing = (...documents) => ({ "skillpin.yaml": { documents } });
const A = "Go.\n\nAlways sign the release tags.\n";
const base = () => project({ ...listing(ENTRY), "d/a.md": A, "d/b.md": "Go home.\n" }).commit();

async function review(change, ...paths) {
  const { findings } = await base()
    .write(change)
    .json(["--base", "main", ...paths]);
  return findings.map(({ rule, message }) => `${rule}: ${message}`);
}

test.each([
  ["a pin", listing({ ...ENTRY, required_phrases: [] }), /"Go" was removed.*a.md and d\/b.md/],
  ["a budget", listing({ ...ENTRY, budget: { max_bytes: 600 } }), /raised from 500 to 600/],
  ["a level", listing({ ...ENTRY, rules: { "byte-budget": "off" } }), /lowered/],
  ["a listed file", listing({ ...ENTRY, files: "d/a.md" }), /no longer in.*affects d\/b.md/],
  [
    "the entry",
    { ...listing(), "a/SKILL.md": "---\nname: a\ndescription: Goes.\n---\nGo." },
    /no longer in/,
  ],
  ["a deleted file", { "d/b.md": null }, /was removed.*affects d\/b.md/],
])("the loss of %s is reported once", async (_, change, message) => {
  expect(await review(change)).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["a rename", { "d/a.md": null, "d/c.md": A }],
  ["a new file", { "d/c.md": "Go.\n" }],
  ["an entry split", listing({ ...ENTRY, files: "d/a.md" }, { ...ENTRY, files: "d/b.md" })],
])("%s loses nothing", async (_, change) => {
  expect(await review(change)).toEqual([]);
});

test("to remove the last entry, or its file, is reported though nothing is left to lint", async () => {
  for (const change of [listing(), { "skillpin.yaml": null }]) {
    const files = base().write(change);
    files.git("add", "-A");
    for (const flags of [[], ["--staged"]]) {
      const { findings } = await files.json([...flags, "--base", "main"]);
      expect(findings).toMatchObject([{ rule: "weakened-invariant" }]);
    }
  }
});

test("a lost guard is reported for its own path, and can be approved", async () => {
  const change = { "d/a.md": "Go.\n" };
  expect(await review(change, "d/b.md")).toEqual([]);
  expect(await review(change)).toEqual([expect.stringMatching(/^removed-guard.*d\/a.md:3/)]);
  const files = base().write({ ...change, "d/b.md": null });
  await files.run(["accept", "--base", "main", "--reason", "Agreed."]);
  expect((await files.json(["--base", "main"])).summary).toMatchObject({
    warnings: 0,
    accepted: 2,
  });
});

test("diff follows a document's sentences", async () => {
  const files = base().write({ "d/a.md": "Go.\n", "d/b.md": null });
  const { changes, skills, documents } = await files.json(["diff", "--base", "main"]);
  expect(changes[0]).toMatchObject({ skill: null, fate: "gone", before: { path: "d/a.md" } });
  expect([skills, documents[1]]).toEqual([[], { before: "d/b.md", after: null }]);
});
