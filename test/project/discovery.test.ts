import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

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
