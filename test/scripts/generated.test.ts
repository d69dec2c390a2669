import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { rules } from "../../rules/index.js";
import { generatedFiles } from "../../scripts/generated.js";

describe("generated files (`npm run generate` writes them)", () => {
  test.each(Object.entries(generatedFiles()))("%s is current", (path, text) => {
    expect(readFileSync(path, "utf8").replaceAll("\r\n", "\n")).toBe(text);
  });

  test("no page is left over", () => {
    expect(readdirSync("docs/rules").sort()).toEqual(
      ["README.md", ...rules.map((rule) => `${rule.id}.md`)].sort(),
    );
  });
});
