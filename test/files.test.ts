import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lintFiles } from "../src/index.js";
import { project } from "./command.js";
import { brief, lintSkill, skill } from "./helpers.js";

const PINS = "required_phrases:\n  - Café\n  - Absent words\n";

describe("discovery", () => {
  const tree = () =>
    project({
      ".gitignore": "out/\n",
      "out/x/SKILL.md": "broken",
      "node_modules/y/SKILL.md": "broken",
      "README.md": "Hi.\n",
      ".claude/skills/a/SKILL.md": skill("Go."),
      "odd [1] (é)/b/SKILL.md": skill("Go.", "b"),
      ".agents/skills/a": { link: "../../.claude/skills/a" },
      "loop/again": { link: ".." },
    });

  test("enters dot folders and lints a skill once, with or without git", async () => {
    expect(await tree().json()).toMatchObject({ findings: [], summary: { skills: 2 } });
    expect(await tree().commit().json()).toMatchObject({ findings: [], summary: { skills: 2 } });
  });

  test("a tracked file is never ignored", async () => {
    const repository = tree().commit();
    repository.git("add", "-f", "out");
    expect(await repository.found()).toEqual(["frontmatter out/x/SKILL.md:1"]);
  });

  test.each([
    [["odd [1] (é)/b/SKILL.md"], 1],
    [[".claude/skills/a/references/deleted.md"], 1],
    [[".claude\\skills\\a"], 1],
    [[".agents/skills/a", ".claude"], 1],
    [["**/SKILL.md"], 2],
    [[".agents/**/SKILL.md"], 1],
    [[".agents/*/*/SKILL.md"], 1],
    [["README.md"], 0],
  ])("%j selects %i", async (paths, skills) => {
    expect(await tree().json(paths)).toMatchObject({ status: 0, summary: { skills } });
  });

  test("pins with no skill are a finding, and another tool's file is not", async () => {
    const orphaned = project({ "a/invariants.yaml": PINS, "db/invariants.yaml": "tables: []\n" });
    expect(await orphaned.found()).toEqual(["invalid-invariants a/invariants.yaml:1"]);
    expect(await orphaned.found("a/SKILL.md")).toEqual(["invalid-invariants a/invariants.yaml:1"]);
  });

  test("a file selects each skill that pins it, and a glob sees a linked folder", async () => {
    const nested = project({
      "a/SKILL.md": skill("Go."),
      "a/invariants.yaml": {
        forbidden_phrases: [{ phrase: "bad", file: "**/docs/*.md" }],
        rules: { "skill-location": "off" },
      },
      "a/docs": { link: "b" },
      "a/b/SKILL.md": skill("Go.", "b"),
      "a/b/x.md": "bad\n",
    });
    expect(await nested.found("a/b/x.md")).toContain("forbidden-phrase a/docs/x.md:1");
    expect((await nested.run(["a/typo*.md"])).status).toBe(2);
  });

  test("a link out of the project is not read", async () => {
    const outside = project({ "secret.md": "marigold\n" });
    const linked = project({
      "a/SKILL.md": skill("Go."),
      "a/x.md": { link: outside.path("secret.md") },
      "a/invariants.yaml": { link: outside.path("secret.md") },
    });
    const { stdout } = await linked.commit().run();
    expect([stdout.match(/error\[.*?\]/g), stdout.includes("marigold")]).toEqual([
      ["error[unreadable-file]", "error[unreadable-file]"],
      false,
    ]);
  });
});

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
          `${"word ".repeat(14)}!`,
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

test("generated markdown and YAML never throw, and every position is inside its file", async () => {
  const soup = (pieces) =>
    fc
      .array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" })
      .map((parts) => parts.join(""));
  const common = [
    "\n",
    "\n",
    "\r\n",
    " ",
    "  ",
    "\t",
    "- ",
    ": ",
    "#",
    "'",
    '"',
    "[",
    "]",
    "*",
    "🌱",
    "e\u0301",
    "\uFEFF",
    "\\",
    "|",
    ">",
    "a",
    "---\n",
  ];
  const markdown = soup([
    ...common,
    "## A",
    "`",
    "```",
    "**",
    "~~",
    "<!--",
    "-->",
    "<x>",
    "</x>",
    "](b.md#c)",
    "TODO: ",
    "$2.40",
    "Never go. ",
    "if not,",
    "jq",
  ]);
  const yaml = soup([
    ...common,
    "{",
    "}",
    ",",
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "!",
    "name: ",
    "description: ",
    "required_phrases:",
    "phrase: ",
    "budget: ",
  ]);
  const valid = JSON.stringify({
    required_phrases: [
      "Never go on",
      { phrase: "a", section: "A", whole_sentence: true },
      { phrase: "a", in: "description" },
    ],
    forbidden_phrases: ["a", { pattern: "\\S$" }, { phrase: "é", between: ["a", "#"] }],
    required_conditions: [{ when: "a", never: "go" }],
    validation_prose: [{ in: "body" }],
    notation: [{ forbid: ["fields", "code_fences"] }],
    budget: { max_bytes: 30 },
  });
  await fc.assert(
    fc.asyncProperty(
      yaml,
      markdown,
      fc.oneof(yaml, fc.constant(valid)),
      async (head, body, pins) => {
        const files = {
          "a/SKILL.md": `---\ndescription: ${head}\n---\n${body}`,
          "a/b.md": body,
          "a/invariants.yaml": pins,
        };
        for (const finding of (await lintFiles(files)).findings) {
          const places = [
            finding,
            { ...finding, line: finding.endLine, column: finding.endColumn },
            ...finding.related,
          ];
          for (const { path, line, column } of places) {
            const text = files[path].replace(/^\uFEFF/, "").split(/\r\n?|\n/)[line - 1];
            expect(column >= 1 && column <= text.length + 1, JSON.stringify(finding)).toBe(true);
          }
          expect(
            finding.endLine - finding.line || finding.endColumn - finding.column,
          ).toBeGreaterThanOrEqual(0);
        }
      },
    ),
    { seed: 20, numRuns: 300 },
  );
});
