import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS = "a/invariants.yaml";
const pinned = (body, pins, others = {}) =>
  project({ "a/SKILL.md": skill(body), ...(pins !== undefined && { [PINS]: pins }), ...others });

test("init names the schema where it is installed", async () => {
  const schema = "node_modules/skillpin/invariants.schema.json";
  const fresh = pinned("Never retag.", undefined, { [schema]: "{}" });
  await fresh.run(["init"]);
  expect(fresh.read(PINS).split("\n")[0]).toBe(`# yaml-language-server: $schema=../${schema}`);
});

test("init writes a file for review", async () => {
  const fresh = pinned(
    `## Tags\n\n**Never** retag. Go on. Never retag.\n\n## Input\n\nDo not:\n\n- post in #general: it is loud\n\nThe stop condition is simple.`,
  );
  await fresh.run(["init"]);
  expect(fresh.read(PINS)).toMatchInlineSnapshot(`
    "version: 1

    required_phrases:
      # Tags
      - sentence: Never retag.
        section: Tags

      # Input
      - sentence: 'Do not:'
        section: Input
      - sentence: 'post in #general: it is loud'
        lead_in: 'Do not:'
        section: Input

    validation_prose:
      - section: Input
    "
  `);
});
