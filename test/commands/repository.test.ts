import { describe, expect, test } from "vitest";
import { skill } from "../helpers.js";
import { sampleSkill } from "../sample.js";

const { GOOD, BAD, sample } = sampleSkill(" Read x.md and y.md.");

describe("--staged", () => {
  test("reads the index, and not the working tree", async () => {
    const repository = sample().commit().write({ "a/SKILL.md": BAD });
    expect(await repository.json(["--staged"])).toMatchObject({
      status: 0,
      summary: { skills: 0 },
    });
    repository.git("add", "-A");
    expect(await repository.write({ "a/SKILL.md": GOOD }).found("--staged")).toEqual([
      "removed-guard a/SKILL.md:1",
      "required-phrase a/SKILL.md:5",
    ]);
    expect((await repository.run(["--staged"], { cwd: "a" })).status).toBe(1);
  });

  test.each([
    ["a/x.md", ["required-phrase a/invariants.yaml:7"]],
    ["a/SKILL.md", ["invalid-invariants a/invariants.yaml:1"]],
    ["a", []],
  ])("sees the deletion of %s", async (path, expected) => {
    const repository = sample().commit();
    repository.git("rm", "-rq", "--cached", path);
    expect(await repository.found("--staged", "--base", "none")).toEqual(expected);
  });

  test("lints every skill when skillpin.yaml changes, and follows links in the index", async () => {
    const repository = sample()
      .write({ "a/x.md": null, "stop.md": "Stop.\n" })
      .write({ "a/x.md": { link: "../stop.md" } })
      .commit();
    repository
      .write({ "skillpin.yaml": { defaults: { forbidden_phrases: ["retag"] } } })
      .git("add", "-A");
    expect(await repository.found("--staged")).toEqual(["forbidden-phrase a/SKILL.md:5"]);
  });

  test("sees a change to a link's target, and the deletion of what enforces a pin", async () => {
    const pins = {
      required_phrases: [{ phrase: "Stop", file: "y.md", enforced_by: "t/check.py" }],
    };
    const linked = () =>
      sample()
        .write({
          "a/invariants.yaml": pins,
          "a/y.md": { link: "../stop.md" },
          "stop.md": "Stop.\n",
          "t/check.py": "1",
        })
        .commit();
    for (const [change, rule] of [
      [{ "stop.md": "Go.\n" }, "required-phrase"],
      [{ "t/check.py": null }, "enforced-by"],
    ]) {
      const repository = linked().write(change);
      repository.git("add", "-A");
      const { findings } = await repository.json(["--staged", "--base", "none"]);
      expect(findings).toMatchObject([{ rule }]);
    }
  });

  test("PATHs select skills, as they do without it", async () => {
    const repository = sample()
      .write({ "b/SKILL.md": skill("Go.", "b") })
      .commit()
      .write({ "a/SKILL.md": BAD });
    repository.git("add", "-A");
    const status = async (path) => (await repository.run(["--staged", path])).status;
    expect([await status("a/invariants.yaml"), await status("b"), await status("nope")]).toEqual([
      1, 0, 2,
    ]);
  });

  test("needs a repository", async () => {
    expect(await sample().run(["--staged"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs a git repository"),
    });
  });
});
