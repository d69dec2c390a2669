import { expect, test } from "vitest";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const main = (body) => ({ "a/SKILL.md": skill(body) });
const fence = (code) => `\`\`\`sh\n${code}\n\`\`\``;
const ROWS = "| # | Branch | Rule |\n|-|-|-|\n| 1 | main | Never push |\n| 2 | scratch | Push |";
const NESTED =
  "## 1. On main\n\nGo.\n\n### Never force it\n\nNever push.\n\n## On scratch\n\nPlay.";
const holds = async (body, pins) => (await lintSkill(body, pins)).length === 0;

async function edited(before, after) {
  const made = project(main(before));
  expect((await made.run(["init"])).status).toBe(0);
  expect((await made.run(["check"])).status).toBe(0);
  return made.commit().write(main(after));
}

test.each([
  ["- Phase 1: never write files.", "1", "2"],
  ["| Phase | Rule |\n|-|-|\n| 1 | Never write |", "1", "2"],
  [ROWS, /main(.*\n.*)scratch/, "scratch$1main"],
  ["- ❌ Push to main", "❌", "✅ ❌"],
  ["- Always run the tests.", "Always", "❌ Always"],
  ["- Always ask if no tag exists.", "Always", "❌ Always"],
  ["- Always test before the push, not after.", "Always", "❌ Always"],
  ["Always:\n\n- Run the tests.", "Run", "❌ Run"],
  ["| Step | Always |\n|-|-|\n| Push | Run the tests |", "Run", "❌ Run"],
  ["## Always\n\n- Sign the tag", "Always", "🚫 Always"],
  ["| Case | Always |\n|-|-|\n| main | Sign it |", "Always", "❌ Always"],
  ["## ❌ Patterns\n\n- Push to main", "❌", "✅ ❌"],
  [NESTED, /(###[^]*)(## On scratch[^]*)/, "$2\n\n$1"],
  [`## Never run this\n\n${fence("rm a")}`, "rm a", "ls"],
  [`## ❌ NEVER Install These\n\n${fence("rm a")}\n\n${fence("rm b")}`, "rm b", "ls"],
  [`Never run these:\n\n${fence("rm a")}\n\n${fence("rm b")}`, "rm b", "ls"],
  ["## 3 retries at most\n\nNever go on after that.", "3", "30"],
  ["You must set the pull policy to Never.", "Never", "never"],
  ["## When NOT to use this skill\n\n- Small fixes", "Small", "Large"],
  ["## Wann nicht verwenden\n\n- Kleine Korrekturen", "Kleine", "Große"],
  ["## 何时不使用\n\n- 小修改", "小", "大"],
])("init's pins fail when in %j, %s becomes %j", async (body, from, to) => {
  const made = await edited(body, body.replace(from, to));
  expect((await made.run(["check"])).stdout).toMatch(/required-(phrase|section)/);
});

test.each([
  [ROWS, "| 1", "| 7"],
  ["## Phase 1: Plan\n\nNever push.", "1", "2"],
  ["## 第二阶段：部署\n\n禁止推送主干。", "二", "三"],
  ["## 三、部署\n\n禁止推送主干。", "三", "四"],
  ["**Note:** Never push.", "Never", "NEVER"],
  ["You must never push.", "never", "NEVER"],
  ["Never push.", "Never", "⚠️ Never"],
  ["Never push.", "Never", "**⛔️** Never"],
  ["Always sign it.", "Always", "✅ Always"],
  ["You must not push.", "You", "⛔ You"],
  ["Stop if the tests fail.", "Stop", "⛔ Stop"],
  ["Stop when:\n\n- The tests fail.", "Stop", "⛔ Stop"],
  ["You must **never**:\n\n- Push to main.", "Push", "❌ Push"],
  ["You must avoid:\n\n- Force-pushing.", "Force", "❌ Force"],
  ["Always follow these:\n\n- No force-pushing.", "No", "❌ No"],
  ["The tag must hold no secrets.", "The", "❌ The"],
  ["If it fails, stop.", "If", "⛔ If"],
  ["Always:\n\n- Never push to main.", "Never", "❌ Never"],
])("init's pins hold when in %j, %s becomes %j", async (body, from, to) => {
  const made = await edited(body, body.replace(from, to));
  expect((await made.run(["check"])).status).toBe(0);
});

test.each([
  ["- Step 1: Build it.\n- Step 2: Ship it.", "- Step 2: Build it.\n- Step 1: Ship it.", "order"],
  [
    "- Phase 1: never write files.\n- Phase 2: write files.",
    "- Phase 2: never write files.\n- Phase 1: write files.",
    "Phase",
  ],
  ["- Always run the tests.", "- ❌ Always run the tests.", "❌"],
  ["- ❌ Push", "- ✅ ❌ Push", "✅"],
  ["## Required steps\n\nAlways test.", "## ❌ Required steps\n\nAlways test.", "❌"],
])("diff shows %j becoming %j", async (before, after, shown) => {
  const made = await edited(before, after);
  expect((await made.run(["diff", "--base", "HEAD"])).stdout).toContain(shown);
});

test("update follows a renamed parent, which then needs an approval", async () => {
  const made = await edited(NESTED, NESTED.replace("On main", "On the trunk"));
  expect((await made.run(["update"])).stdout).toContain("On the trunk > Never force it");
  const { stdout } = await made.run(["check", "--base", "HEAD"]);
  expect(stdout).toContain("weakened-invariant");
  expect(stdout).not.toContain("required-");
});

test("a row's number still holds as a lead-in", async () => {
  const pins = { required_phrases: [{ sentence: "Never push", lead_in: "1" }] };
  expect(await holds(ROWS, pins)).toBe(true);
});

test.each([
  ["you may, at your discretion, stop", false],
  ["optionally, tell the user, then stop", true],
])("a condition under %j holds: %s", async (action, expected) => {
  const pins = { required_conditions: [{ when: ["fail"], then: ["stop"] }] };
  expect(await holds(`If the tests fail, ${action}.`, pins)).toBe(expected);
});

test("a code pin that loses its lead-in still applies to code", async () => {
  const pins = (more) => ({
    "a/invariants.yaml": `required_phrases:\n  - sentence: rm a\n    in: code\n${more}`,
  });
  const made = project({ ...main(`Run:\n\n${fence("rm a")}`), ...pins("    lead_in: 'Run:'\n") });
  made.commit().write({ ...main(fence("rm a")), ...pins("") });
  const { stdout } = await made.run(["check", "--base", "HEAD"]);
  expect(stdout).toContain("weakened-invariant");
  expect(stdout).not.toContain("not the code");
});
