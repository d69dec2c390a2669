import { expect, test } from "vitest";
import { Disk } from "../../src/node/disk.js";
import { Skill } from "../../src/project/skill.js";
import { Workspace } from "../../src/project/workspace.js";
import { coverageOf } from "../../src/upkeep/coverage.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const THINGS = ["tray", "pot", "bed", "hose", "rake", "seed", "shed", "gate", "pond"];

/** Two files whose guards repeat, and pins of every sort on them. */
function garden(seed: number): Record<string, unknown> {
  let state = seed * 7919;
  const pick = <T>(items: readonly T[]): T =>
    items[(state = (state * 48271) % 2147483647) % items.length] as T;
  const words = (): string => `${pick(["move", "wash"])} the ${pick(THINGS)}`;
  const guard = (): string => `Never ${words()}.`;
  const block = (): string =>
    pick([
      guard(),
      `${guard()} ${guard()}`,
      `Look around. ${guard()}`,
      `You must do these:\n\n- Go and ${words()}.\n- ${guard()}`,
      `## ${pick(["Sow", "Reap"])}`,
    ]);
  const body = (): string => Array.from({ length: 10 }, block).join("\n\n");
  const scope = (): object =>
    pick([
      {},
      {},
      { file: "b.md" },
      { file: "*.md" },
      { section: "Sow" },
      { between: [words(), words()] },
    ]);
  const required = (): object =>
    pick([
      { phrase: words() },
      { phrase: words(), count: 2 },
      { phrase: words(), each: true },
      { phrase: words(), within_bytes: 200 },
      { any_of: [words(), words()] },
      { sentence: guard() },
      { sentence: guard(), lead_in: "You must do these:" },
      { pattern: `${words()}[^]*${words()}` },
    ]);
  return {
    "a/SKILL.md": skill(body()),
    "a/b.md": body(),
    "a/invariants.yaml": {
      required_phrases: Array.from({ length: 10 }, () => ({ ...required(), ...scope() })),
      forbidden_phrases: [{ phrase: words(), ...scope() }],
      order: [{ items: [words(), words()], ...scope() }],
    },
  };
}

const failuresOf = ({ results }: Skill): number[] => results.map(({ failures }) => failures.length);

test.each(Array.from({ length: 10 }, (_, index) => index + 1))(
  "seed %i: a guard is pinned when deleting it, or it and its copies, fails a pin",
  (seed) => {
    const made = project(garden(seed));
    const workspace = new Workspace(new Disk(), made.root);
    const subject = new Skill(workspace, { folder: made.path("a"), main: "SKILL.md" });
    const before = failuresOf(subject);
    expect(before).toHaveLength(12);
    for (const { document, guards, unpinned } of coverageOf(subject, { references: true }).files) {
      const canGo = (some) => {
        const text = some.reduceRight(
          (left, { start, end }) => left.slice(0, start) + left.slice(end),
          document.text,
        );
        const after = failuresOf(subject.edited([[document.path, text]]));
        return after.every((count, index) => count <= (before[index] ?? 0));
      };
      for (const guard of guards) {
        const copies = guards.filter(({ text }) => text === guard.text);
        if (unpinned.includes(guard)) expect(canGo([guard])).toBe(true);
        else expect(canGo([guard]) && canGo(copies)).toBe(false);
      }
    }
  },
);

test("a list item is pinned when its loss would put a pinned sentence under another lead-in", async () => {
  const items = ["Seeds", "Trays", "Pots", "Beds"].map((name) => `- ${name}\n  - Dry the ${name}`);
  const made = project({
    "a/SKILL.md": skill(`Never skip these:\n\n${items.join("\n")}\n`),
    "a/invariants.yaml": { required_phrases: [{ sentence: "Dry the Beds" }] },
  });
  const { unpinned } = (await made.json(["coverage"])).skills[0];
  expect(unpinned.map(({ text }) => text)).toEqual(["Never skip these:", "Seeds", "Trays", "Pots"]);
});
