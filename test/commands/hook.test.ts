import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";
import { sampleSkill } from "../sample.js";

const { GOOD, BAD, sample } = sampleSkill();

describe("hook", () => {
  const edit = (files, path, session = files.root) =>
    files.run(["hook"], {
      input: JSON.stringify({
        session_id: session,
        cwd: files.root,
        tool_name: "Edit",
        tool_input: { file_path: files.path(path) },
      }),
    });

  test("asks for one redraft, then tells the person, and starts afresh once mended", async () => {
    const files = sample(BAD);
    const first = await edit(files, "a/SKILL.md");
    expect([first.status, first.stderr]).toEqual([2, expect.stringContaining("Never retag")]);
    expect(first.stderr).not.toMatch(/update|entry/);
    const second = await edit(
      files.write({ "a/SKILL.md": skill("\nNever re-tag.") }),
      "a/SKILL.md",
    );
    expect([second.status, JSON.parse(second.stdout).systemMessage]).toEqual([
      0,
      expect.stringMatching(/a\/SKILL\.md:6/),
    ]);
    expect((await edit(files, "a/SKILL.md", `${files.root}2`)).status).toBe(2);
    expect((await edit(files.write({ "a/x.md": "Go." }), "a/x.md")).status).toBe(2);
    expect(await edit(files.write({ "a/SKILL.md": GOOD, "a/x.md": "Stop." }), "a/x.md")).toEqual({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect((await edit(files.write({ "a/SKILL.md": BAD }), "a/SKILL.md")).status).toBe(2);
  });

  test("holds an edit to the overrides that name its skill", async () => {
    const files = project({
      "skillpin.yaml": { overrides: [{ skills: ["a"], required_phrases: ["Never retag"] }] },
      "a/SKILL.md": BAD,
      "b/SKILL.md": skill("Tag freely.", "b"),
    });
    expect((await edit(files, "a/SKILL.md")).status).toBe(2);
    expect((await edit(files, "b/SKILL.md")).status).toBe(0);
  });

  test("is silent outside skills, and stays under the host's cap", async () => {
    const files = sample(skill("bad ".repeat(900))).write({
      "a/invariants.yaml": { forbidden_phrases: ["bad"] },
    });
    expect(await edit(files, "main.c")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect((await edit(files, "a/SKILL.md")).stderr.length).toBeLessThan(10_000);
    expect((await edit(files, "a/SKILL.md")).stdout.length).toBeLessThan(10_000);
  });

  test.each(["", "{", "null", "{}", '{"tool_input":{"file_path":"a"}}'])(
    "exits 1 on the input %j",
    async (input) => {
      expect(await sample().run(["hook"], { input })).toMatchObject({
        status: 1,
        stderr: expect.stringContaining("PostToolUse"),
      });
    },
  );

  test("asks for one redraft of a skillpin.yaml that the edit broke", async () => {
    const files = sample();
    const save = (text) => edit(files.write({ "skillpin.yaml": text }), "skillpin.yaml");
    expect(await save("hots: []")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/skillpin\.yaml:1:1: .*hots[^]*Redraft/),
    });
    expect(JSON.parse((await save("\nhots: []")).stdout).systemMessage).toContain("still broken");
    expect(await save("hosts: [codex]")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect((await save("hots: []")).status).toBe(2);
  });

  test("refuses an event that is over the limit", async () => {
    expect(await sample().run(["hook"], { input: " ".repeat(33 * 1024 * 1024) })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("over the limit"),
    });
  });

  test("exits 1 on a bad skillpin.yaml that the edit did not touch", async () => {
    expect((await edit(sample().write({ "skillpin.yaml": "hots: []" }), "a/SKILL.md")).status).toBe(
      1,
    );
  });
});
