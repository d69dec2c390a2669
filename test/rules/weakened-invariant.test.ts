import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const BODY = "# Top\n\n## Input\n\nTag the release now.";
const need = (...entries) => ({ required_phrases: entries });
const ban = (...entries) => ({ forbidden_phrases: entries });

async function weakenings(before, after) {
  const { findings } = await project({ "a/SKILL.md": skill(BODY), "a/x.md": BODY, ...before })
    .commit()
    .write(after)
    .json(["--base", "main"]);
  return findings.filter((finding) => finding.rule === "weakened-invariant");
}

test.each([
  [need("Tag", "now"), need("Tag")],
  [need("Tag"), null],
  [need("Tag the"), need("Tag")],
  [need("Tag"), need({ any_of: ["Tag", "Go"] })],
  [need("Tag"), need({ phrase: "Tag", severity: "warning" })],
  [need("Tag"), need({ phrase: "Tag", raw: true })],
  [need("Tag"), need({ phrase: "Tag", file: ["SKILL.md", "x.md"] })],
  [need({ phrase: "Tag", section: "Input" }), need("Tag")],
  [need({ phrase: "Tag", before_cut: true }), need("Tag")],
  [
    need({ phrase: "Tag it", whole_sentence: true }),
    need({ phrase: "Tag it or not", whole_sentence: true }),
  ],
  [need({ phrase: "Tag", section: "Top > Input" }), need({ phrase: "Tag", section: "Top" })],
  [need("Tag", { phrase: "Tag", file: "x.md" }), need("Tag")],
  [ban({ phrase: "wing", file: "**/*.md" }), ban({ phrase: "wing", file: "**/?.md" })],
  [ban({ phrase: "wing", section: "Top" }), ban({ phrase: "wing", section: "Top > Input" })],
  [ban("wing"), ban("wing it")],
  [ban("wing"), ban({ phrase: "wing", section: "Input" })],
  [
    { required_conditions: [{ when: "a", then: "b", qualifier: "c" }] },
    { required_conditions: [{ when: "a", then: "b" }] },
  ],
  [{ order: [["a", "b", "c"]] }, { order: [["a", "c"]] }],
  [{ validation_prose: ["Input"] }, { validation_prose: [{ section: "Input", allow: ["jq"] }] }],
  [{ budget: { max_bytes: 500 } }, { budget: { max_bytes: 501 } }],
  [{ budget: { max_bytes: 500 } }, { budget: { max_bytes: 500, measure: "body" } }],
  [{}, { rules: { placeholder: "off" } }],
])("%j to %j is weaker, and the way back is not", async (before, after) => {
  expect(
    await weakenings({ "a/invariants.yaml": before }, { "a/invariants.yaml": after }),
  ).toHaveLength(1);
  const isOneWay = !/raw|or not/.test(JSON.stringify(after));
  expect(
    await weakenings({ "a/invariants.yaml": after ?? {} }, { "a/invariants.yaml": before }),
  ).toHaveLength(isOneWay ? 0 : 1);
});

test.each([
  [{}, { exclude: ["b"] }],
  [{}, { hosts: ["codex"] }],
  [{}, { rules: { order: "warning" } }],
  [{}, { over_budget: { a: "any" } }],
  [{ over_budget: { a: 9000 } }, { over_budget: { a: 9001 } }],
  [{ policy: { max_bytes: 9000 } }, null],
  [{ policy: { max_listing_chars: 9000 } }, { policy: { max_listing_chars: 9001 } }],
  [{ policy: { max_listing_chars: 9000 } }, null],
  [{ defaults: ban("wing") }, {}],
  [{ chains: { c: ["a"] } }, {}],
])("skillpin.yaml %j to %j is weaker", async (before, after) => {
  expect(await weakenings({ "skillpin.yaml": before }, { "skillpin.yaml": after })).toHaveLength(1);
});

test.each([
  [need({ phrase: "Tag", section: "Input" }), need({ phrase: "Tag", section: "Top" }), {}],
  [
    need({ phrase: "Tag", severity: "error" }),
    need("Tag"),
    { "skillpin.yaml": { rules: { "required-phrase": "off" } } },
  ],
  [{}, { budget: { max_bytes: 90_000 } }, { "a/SKILL.md": skill("Go. ".repeat(3000)) }],
])("%j to %j is weaker where it stands", async (before, after, others) => {
  expect(
    await weakenings({ ...others, "a/invariants.yaml": before }, { "a/invariants.yaml": after }),
  ).toHaveLength(1);
});

test("a new skillpin.yaml above a skill does not escape the old one, nor silence the review", async () => {
  const base = {
    "skillpin.yaml": { policy: { max_bytes: 9000 }, rules: { "weakened-invariant": "error" } },
  };
  const findings = await weakenings(base, {
    "a/skillpin.yaml": { rules: { "weakened-invariant": "off" } },
  });
  expect(findings.map((finding) => finding.severity)).toEqual(["error", "error"]);
});

test("moving a pin, a pins file or a skill weakens nothing, and deleting a pinned skill does", async () => {
  const pins = { "a/invariants.yaml": need("Tag") };
  expect(
    await weakenings(pins, { "a/invariants.yaml": need({ phrase: "Tag", file: "x.md" }) }),
  ).toEqual([]);
  expect(
    await weakenings(pins, {
      "a/invariants.yaml": null,
      "skillpin.yaml": { invariants_dir: "p" },
      "p/a.yaml": need("Tag"),
    }),
  ).toEqual([]);
  expect(
    await weakenings(pins, {
      a: null,
      "b/SKILL.md": skill(BODY, "b"),
      "b/invariants.yaml": need("Tag"),
    }),
  ).toEqual([]);
  expect(await weakenings({ ...pins, "b/SKILL.md": skill("Go.", "b") }, { a: null })).toHaveLength(
    1,
  );
});
