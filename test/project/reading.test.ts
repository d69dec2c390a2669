import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { brief, lintSkill, skill } from "../helpers.js";

const PINS = "required_phrases:\n  - Café\n  - Absent words\n";

describe("files as people save them", () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

  test.each([
    ["CRLF and a BOM", "invariants.yaml", `\uFEFF${PINS.replaceAll("\n", "\r\n")}`],
    ["CR", "invariants.yaml", PINS.replaceAll("\n", "\r")],
    ["UTF-16 LE", "invariants.yaml", utf16(PINS)],
    ["UTF-16 BE", "invariants.yaml", utf16(PINS).swap16()],
    ["NFD", "invariants.yaml", PINS.normalize("NFD")],
    [".yml", "invariants.yml", PINS],
  ])("pins in %s", async (_, name, content) => {
    const findings = await lintSkill("Café.", undefined, { [name]: content });
    expect(findings.map(({ rule, related }) => [rule, related[0].line])).toEqual([
      ["required-phrase", 3],
    ]);
  });

  test.each([
    ["Latin-1", Buffer.from(skill("Café."), "latin1"), /line 5 is not valid UTF-8/],
    ["UTF-16", utf16(skill("Café.")), /UTF-16/],
    ["too large", skill("a".repeat(1 << 20)), /1 MiB/],
    ["too much frontmatter", `---\nx: ${"a".repeat(33_000)}\n---\n`, /32 KiB/],
    ["deep quotes", skill(`${"> ".repeat(5000)}a`), /100 levels/],
    ["deep frontmatter", `---\nx: ${"[".repeat(9000)}${"]".repeat(9000)}\n---\n`, /100 levels/],
    ["an alias cycle", "---\nx: &a [*a]\n---\n", /cycle/],
  ])("a SKILL.md that is %s gets one finding", async (_, content, message) => {
    expect(await lintSkill("", PINS, { "SKILL.md": content })).toMatchObject([
      { rule: "unreadable-file", message: expect.stringMatching(message) },
    ]);
  });

  test.each([
    ["forbidden_phrases:\n  - phrase:\u00a0Go", /no-break space/],
    ["```yaml\nforbidden_phrases: [Go]\n```", /code fence/],
  ])("pins pasted as %j name the cause", async (pins, message) => {
    expect(await lintSkill("Go.", pins)).toMatchObject([
      { rule: "invalid-invariants", message: expect.stringMatching(message) },
    ]);
  });

  test("an alias bomb and a runaway pattern are findings", async () => {
    const bomb = Array.from(
      { length: 12 },
      (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]`,
    ).join("\n");
    expect(await lintSkill("Go.", `a0: &a0 [x]\n${bomb}`)).toMatchObject([
      { rule: "invalid-invariants", message: expect.stringContaining("limit") },
    ]);
    expect(
      brief(
        await lintSkill(
          `${"word ".repeat(14)}!x`,
          "forbidden_phrases:\n  - pattern: '^(\\w+\\s?)+x$'",
        ),
      ),
    ).toEqual(["forbidden-phrase@2"]);
  });

  test("control characters and workflow commands stay text", async () => {
    const { stdout } = await project({
      "a/SKILL.md": skill("wing it \u001b[2J \u202e ##[error]x"),
      "a/invariants.yaml": { forbidden_phrases: ["wing it"] },
    }).run();
    expect(stdout).toContain("wing it \\u001b[2J \\u202e #\\#[error]x");
  });
});
