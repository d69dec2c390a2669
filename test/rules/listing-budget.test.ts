import { expect, test } from "vitest";
import { project } from "../command.js";

const skill = (name) => `---\nname: ${name}\ndescription: Sows 🌱.\n---\nGo.\n`;
const limitedTo = (limit) =>
  project({
    "skillpin.yaml": `policy:\n  max_listing_chars: ${limit}\n`,
    "a/SKILL.md": skill("a"),
    "b/SKILL.md": skill("b"),
  });

test("a listing may be exactly at the limit, in code points", async () => {
  expect(await limitedTo(16).found()).toEqual([]);
});

test.each([[[]], [["a/SKILL.md"]]])("one over is an error at the key, given %j", async (paths) => {
  expect((await limitedTo(15).json(paths)).findings).toMatchObject([
    { rule: "listing-budget", severity: "error", path: "skillpin.yaml", line: 2 },
  ]);
});
