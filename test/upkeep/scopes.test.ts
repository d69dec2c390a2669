import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { proseScopes } from "../../src/upkeep/scopes.js";

const scopes = (text: string) => proseScopes(new Document("SKILL.md", text));
const JUDGES = "Reject the caller's payload if it is malformed.";

test.each([
  [`## Start\n\n${JUDGES}\n\n## Report\n\nRun \`jq . a.json\`.`, [{ section: "Start" }]],
  [`## Step 2: Start\n\n${JUDGES}`, [{ section: "Start" }]],
  ["## Arguments\n\nOne ticket.", [{ section: "Arguments" }]],
  [`## A\n\n${JUDGES}\n\n### B\n\n${JUDGES}\n\n## A\n\n${JUDGES}`, [{ section: "A" }]],
  [`# Title\n\n${JUDGES}`, [{ in: "body" }]],
  [`# Title\n\n${JUDGES}\n\n## Build\n\nGo.`, []],
  [`## Start\n\n<!-- ${JUDGES} -->`, []],
])("the scopes of %j", (text, entries) => expect(scopes(text)).toEqual({ entries, failing: [] }));

test("a scope that would fail is named, and not written", () => {
  expect(scopes(`## Start\n\n${JUDGES} Check it with \`jq\`.`)).toMatchObject({
    entries: [],
    failing: [{ section: "Start", tool: "jq" }],
  });
});

test("a declared scope is left alone", () => {
  const document = new Document("SKILL.md", `## Start\n\n${JUDGES}`);
  expect(proseScopes(document, [document.body]).entries).toEqual([]);
});
