import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const block = (inner) => `<!-- root:start -->\n${inner}\n<!-- root:end -->\n`;
const BLOCKS = { shared_blocks: { root: "root.md" } };

test("a drifted copy is reported at its first line that differs, and its source selects it", async () => {
  const drifted = project({
    "skillpin.yaml": BLOCKS,
    "root.md": block("One.\nTwo."),
    "a/SKILL.md": skill(block("One.\nToo.")),
    "b/SKILL.md": skill("Go.", "b"),
  });
  expect(await drifted.json(["root.md"])).toMatchObject({
    summary: { skills: 1 },
    findings: [{ line: 7, related: [{ path: "root.md", line: 3 }] }],
  });
});
