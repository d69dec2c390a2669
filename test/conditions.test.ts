import { expect, test } from "vitest";
import { brief, lintSkill } from "./helpers.js";

const THEN = { when: "stale", then: "refuse" };
const NEVER = { when: "locked", never: "delete" };
const QUALIFIED = { ...THEN, qualifier: "before merging" };

test.each<[string, object, boolean]>([
  ["If the branch is stale, refuse it.", THEN, true],
  ["**Refusing** a `STALE` branch is right.", THEN, true],
  ["Refuse a stalemate.", THEN, false],
  ["The branch is stale. Refuse it.", THEN, false],
  ["Refuse version 1.2, e.g. when stale.", THEN, true],
  ["When the branch is stale:\n\n- Log it.\n- Refuse it.", THEN, true],
  ["| Rule |\n|---|\n| Refuse a stale branch |", THEN, true],
  ["| If | Do |\n|---|---|\n| stale | refuse |", THEN, false],
  ["<rule>\nRefuse a stale branch.\n</rule>", THEN, true],
  ["```\nRefuse a stale branch.\n```", THEN, false],
  ["<!-- Refuse a stale branch. -->", THEN, false],
  ["~~Refuse a stale branch.~~", THEN, false],
  ["Don't refuse a stale branch.", THEN, false],
  ["Do not log, close, or refuse a stale branch.", THEN, false],
  ["Do not wait; refuse a stale branch.", THEN, true],
  ["Never wait, and refuse a stale branch.", THEN, true],
  ["Do not wait but refuse a stale branch.", THEN, true],
  ["If a stale branch has no owner, refuse it.", THEN, true],
  ["Refuse the branch unless it is stale.", THEN, false],
  ["Never delete a locked file.", NEVER, true],
  ["Delete a locked file.", NEVER, false],
  ["Never delete a file.", NEVER, false],
  ["Do not:\n\n- rename a folder\n- delete a locked file", NEVER, true],
  ["## Do not:\n\n> - refuse a stale branch", THEN, false],
  ["> Do not:\n\n> - refuse a stale branch", THEN, false],
  ["> Do not:\n\n- refuse a stale branch", THEN, false],
  ["Do not:\n\n> - refuse a stale branch", THEN, false],
  ["Do not:\n\n- wait\n\n> - refuse a stale branch", THEN, true],
  ["- **Never**: refuse a stale branch without asking.", THEN, true],
  ["Do not wait: refuse a stale branch.", THEN, true],
  ["Do not ask, then delete the locked file.", NEVER, false],
  ["Refuse a stale branch before merging.", QUALIFIED, true],
  ["Refuse a stale branch. Do so before merging.", QUALIFIED, false],
  ["Refuse a stale branch. Do so before merging.", { ...QUALIFIED, unit: "paragraph" }, true],
  ["Refuse a stale branch.\n\nDo so before merging.", { ...QUALIFIED, unit: "paragraph" }, false],
  ["Close a stale fork.", { when: ["stale", "fork"], then: { any_of: ["refuse", "close"] } }, true],
  ["Close a stale branch.", { when: ["stale", "fork"], then: "close" }, false],
])("%j with %j holds: %s", async (body, pin, holds) => {
  const findings = await lintSkill(body, { required_conditions: [pin] });
  expect(findings.map(({ rule }) => rule)).toEqual(holds ? [] : ["required-condition"]);
});

test.each([
  ["Refuse a branch before merging.", "stale"],
  ["Refuse a stale branch.", "before merging"],
])("%j is reported at its sentence, naming %j", async (sentence, term) => {
  const findings = await lintSkill(`Hello.\n\n${sentence}`, { required_conditions: [QUALIFIED] });
  expect(brief(findings)).toEqual(["required-condition@7"]);
  expect(findings[0]!.message).toContain(term);
});
