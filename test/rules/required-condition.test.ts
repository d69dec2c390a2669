import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const THEN = { when: "stale", then: "refuse" };
const NEVER = { when: "locked", never: "delete" };
const QUALIFIED = { ...THEN, qualifier: "before merging" };

const REJECT = { required_conditions: [{ when: "JSON", then: "reject" }] };
const NEVER_REDO = { required_conditions: [{ when: "checkpoint", never: "redo" }] };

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
  ["- **Never**: refuse a stale branch without asking.", THEN, false],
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

test.each([
  ["If a checkpoint exists but is not valid, redo the phase.", NEVER_REDO, ["required-condition"]],
  ["However, if a checkpoint does not exist, redo the phase.", NEVER_REDO, ["required-condition"]],
  [
    "If a checkpoint is not valid, redo it, or stop, as needed.",
    NEVER_REDO,
    ["required-condition"],
  ],
  [
    "Unless, for some reason, a checkpoint exists, never redo a phase.",
    NEVER_REDO,
    ["required-condition"],
  ],
  [
    "Never redo a phase unless it failed, or a checkpoint exists.",
    NEVER_REDO,
    ["required-condition"],
  ],
  ["Without a checkpoint, redo the phase.", NEVER_REDO, ["required-condition"]],
  ["After a checkpoint never erase state, redo a phase, or retry.", NEVER_REDO, []],
  ["If a checkpoint exists, do not erase it, redo it, or retry.", NEVER_REDO, []],
  ["Never edit the\n<plan>\nblock or redo a checkpoint.\n\n<plan>\nA.\n</plan>", NEVER_REDO, []],
  ["If the JSON is present but not valid, reject it.", REJECT, []],
  ["If the JSON files do not parse, reject them.", REJECT, []],
  ["If the JSON is never closed, reject it.", REJECT, []],
  ["> [!WARNING]\n> If the JSON is not valid, reject it.", REJECT, []],
  ["If the JSON is not valid, reject it, or ask the user, before any action.", REJECT, []],
  ["If the JSON is not signed, dated, or sealed, reject it.", REJECT, []],
  ["If the JSON, after trimming, is not valid, reject it.", REJECT, []],
  ["When JSON is malformed do not log, reject, or retry it.", REJECT, ["required-condition"]],
  ["When JSON is malformed do not:\n\n- reject it", REJECT, ["required-condition"]],
  ["When the JSON is not valid:\n\n- reject it", REJECT, []],
  ["Do not a) log or b) reject malformed JSON.", REJECT, ["required-condition"]],
])("%j with %j gives %j", async (body, pins, expected) => {
  const findings = await lintSkill(
    body,
    { ...pins, rules: { "broken-reference": "off", "unreachable-reference": "off" } },
    { "references/x.md": "Sort. END\n" },
  );
  expect(findings.map(({ rule }) => rule)).toEqual(expected);
});
