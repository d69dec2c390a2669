import { expect, test } from "vitest";
import { lintSkill } from "./helpers.js";

const REJECT = { required_conditions: [{ when: "JSON", then: "reject" }] };
const NEVER_REDO = { required_conditions: [{ when: "checkpoint", never: "redo" }] };
const READ = { required_reads: ["references/x.md"] };
const whole = (phrase) => ({ required_phrases: [{ phrase, whole_sentence: true }] });

test.each([
  ["If a checkpoint exists but is not valid, redo the phase.", NEVER_REDO, false],
  ["However, if a checkpoint does not exist, redo the phase.", NEVER_REDO, false],
  ["If a checkpoint is not valid, redo it, or stop, as needed.", NEVER_REDO, false],
  ["Unless, for some reason, a checkpoint exists, never redo a phase.", NEVER_REDO, false],
  ["Never redo a phase unless it failed, or a checkpoint exists.", NEVER_REDO, false],
  ["Without a checkpoint, redo the phase.", NEVER_REDO, false],
  ["After a checkpoint never erase state, redo a phase, or retry.", NEVER_REDO, true],
  ["If a checkpoint exists, do not erase it, redo it, or retry.", NEVER_REDO, true],
  ["Never edit the\n<plan>\nblock or redo a checkpoint.\n\n<plan>\nA.\n</plan>", NEVER_REDO, true],
  ["If the JSON is present but not valid, reject it.", REJECT, true],
  ["If the JSON files do not parse, reject them.", REJECT, true],
  ["If the JSON is never closed, reject it.", REJECT, true],
  ["> [!WARNING]\n> If the JSON is not valid, reject it.", REJECT, true],
  ["If the JSON is not valid, reject it, or ask the user, before any action.", REJECT, true],
  ["If the JSON is not signed, dated, or sealed, reject it.", REJECT, true],
  ["If the JSON, after trimming, is not valid, reject it.", REJECT, true],
  ["When JSON is malformed do not log, reject, or retry it.", REJECT, false],
  ["When JSON is malformed do not:\n\n- reject it", REJECT, false],
  ["When the JSON is not valid:\n\n- reject it", REJECT, true],
  ["Do not a) log or b) reject malformed JSON.", REJECT, false],
  ["Read the diff, and never use `references/x.md`.", READ, false],
  ["Read the diff; `references/x.md` is obsolete.", READ, false],
  ["Read `references/y.md`, not `references/z.md` or `references/x.md`.", READ, false],
  ["Open the PR and delete `references/x.md`.", READ, false],
  ["`references/x.md` lists open questions.", READ, false],
  ["Read `old/references/x.md`.", READ, false],
  ["Read `a.md`, `b.md`, and `references/x.md`.", READ, true],
  ["`references/x.md` owns the format: read it now.", READ, true],
  ["Read [the guide][g].\n\n[g]: references/x.md", READ, true],
  ["First read:\n\n- `references/x.md`", READ, true],
  ["Do **not** reject it.", { required_phrases: [{ pattern: "(?<!not )reject" }] }, false],
  ["Do **not** force-push.", { forbidden_phrases: [{ pattern: "(?<!not )force-push" }] }, true],
  ["Return it as plain\nJSON: nothing else.", { notation: [{ forbid: "fields" }] }, true],
  ["Run `git add`.", whole("Run git add ."), false],
  ["Run `git add .`", whole("Run git add ."), true],
  ["Run `git add .`", whole("Run git add"), false],
  ["> [!WARNING]\n> Never push.", whole("Never push"), true],
  ["Never push to `main` or `dev`.", { required_phrases: ["to `main` or dev"] }, true],
  ["Never push to main.", { required_phrases: ["to `main`"] }, false],
  [
    "START a END",
    {
      forbidden_phrases: [
        { phrase: "Sort", between: ["START", "END"], file: ["SKILL.md", "references/x.md"] },
      ],
    },
    false,
  ],
])("%j with %j holds: %s", async (body, pins, holds) => {
  const findings = await lintSkill(
    body,
    { ...pins, rules: { "broken-reference": "off" } },
    { "references/x.md": "Sort. END\n" },
  );
  expect(findings.map((finding) => finding.rule === "invalid-invariants")).toEqual(
    holds ? [] : [false],
  );
});

test.each([">\n  Use for routine base\n  movement", "Use for **routine** base movement"])(
  "a ban sees through the layout of the description %j",
  async (description) => {
    const files = { "SKILL.md": `---\nname: a\ndescription: ${description}\n---\nGo.\n` };
    const findings = await lintSkill(
      "",
      { forbidden_phrases: [{ pattern: "routine base movement" }] },
      files,
    );
    expect(findings.map((finding) => finding.rule)).toEqual(["forbidden-phrase"]);
  },
);
