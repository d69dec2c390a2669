import fc from "fast-check";
import { expect, test } from "vitest";
import { bareName } from "../../src/pins/section-name.js";
import { lintSkill } from "../helpers.js";

const rulesOf = async (body: string, pins: object) =>
  (await lintSkill(body, pins)).map(({ rule }) => rule);
const finds = async (section: string, title: string) =>
  (await rulesOf(`## ${title}\n\nGo.`, { required_sections: [section] })).length === 0;

test.each<[string, string, boolean]>([
  ["Limits", "**Step 2:** Limits", true],
  ["Limits", "1️⃣ Limits", true],
  ["限制", "第1步：限制", true],
  ["Step 2", "Step 2:", true],
  ["Step 2: Limits", "🚧 Step 2: Limits:", true],
  ["2. Limits", "2. 🚧 Limits", true],
  ["Step *", "🚧 Step 2: Limits", true],
  ["Step 2: Limits", "Step 3: Limits", false],
  ["2. Limits", "Limits", false],
  ["✅ Patterns", "❌ Patterns", false],
  ["Limits", "Python 2: Limits", false],
  ["Errors", "404 Errors", false],
  ["Models", "3D Models", false],
  ["Limits", "No Limits", false],
])("%j names the heading %j: %s", async (name, title, found) => {
  expect(await finds(name, title)).toBe(found);
});

test.each([
  ["Step 2", "Step 2"],
  ["Step 2.1", "Step 2.1"],
  ["🚧", "🚧"],
  ["2. ❌ Patterns:", "❌ Patterns"],
])("the bare name of %j is %j", (title, name) => {
  expect(bareName(title)).toBe(name);
});

test("a heading answers to its whole title and to its bare name", async () => {
  const emoji = fc.constantFrom("", "🚧 ", "⚠️ ", "👩‍💻");
  const number = fc.constantFrom("", "2. ", "2) ", "2.1 ", "2 - ", "Step 12: ", "Phase 2b — ");
  const name = fc.constantFrom("Limits", "On main", "Step back", "Étapes");
  const parts = fc.tuple(emoji, number, emoji, name, fc.constantFrom("", ":"));
  await fc.assert(
    fc.asyncProperty(parts, async (each) => {
      const title = each.join("");
      expect(bareName(title)).toBe(each[3]);
      expect([await finds(title, title), await finds(each[3], title)]).toEqual([true, true]);
    }),
    { seed: 20, numRuns: 60 },
  );
});

test("paths, orders and bans name sections alike", async () => {
  const body = "## Deploy\n\nGo.\n\n## 1. Deploy\n\n### 🔙 Undo:\n\nForce it.\n\n## 2. Tell\n\nGo.";
  const pins = {
    required_phrases: [{ phrase: "Force it", section: "Deploy > Undo" }],
    order: [[{ section: "Undo" }, { section: "Tell" }]],
    forbidden_phrases: [{ phrase: "Force", section: "Deploy" }],
  };
  expect(await rulesOf(body, pins)).toEqual(["forbidden-phrase"]);
});
