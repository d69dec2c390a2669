import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const block = (inner) => `<!-- root:start -->\n${inner}\n<!-- root:end -->\n`;
const BLOCKS = { shared_blocks: { root: "root.md" } };

test("one skill gets the same findings alone as with all, and a chain counts each up to 5,000 tokens", async () => {
  const names = ["a", "b", "c", "d", "e", "f"];
  const config = {
    hosts: [],
    ...BLOCKS,
    over_budget: { b: "any" },
    chains: { six: names, five: names.slice(1) },
  };
  const skills = Object.fromEntries(
    names.map((name) => [`${name}/SKILL.md`, skill(`${block(name)}\n${"x".repeat(30_000)}`, name)]),
  );
  const all = project({ "skillpin.yaml": config, "root.md": block("a"), ...skills });
  const { findings } = await all.json();
  expect(findings.filter((finding) => !finding.skill)).toMatchObject([
    { rule: "token-budget", message: expect.stringContaining("30,000") },
  ]);
  for (const name of names)
    expect((await all.json([name])).findings).toEqual(
      findings.filter((finding) => [name, undefined].includes(finding.skill)),
    );
});
