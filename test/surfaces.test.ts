import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import { describe, expect, test } from "vitest";
import { project } from "./command.js";
import { skill } from "./helpers.js";

const GOOD = skill("Never retag.");
const BAD = skill("Tag freely.");
const PINS = {
  required_phrases: [
    { phrase: "Never retag", why: "100%\n::error::two" },
    { phrase: "Stop", file: "x.md" },
  ],
};
const sample = (text = GOOD, at = "a") =>
  project({ [`${at}/SKILL.md`]: text, [`${at}/x.md`]: "Stop.\n", [`${at}/invariants.yaml`]: PINS });

test("standard input stands in for any file of a skill, which need not exist", async () => {
  const status = async (path, input) =>
    (await sample().run(["--stdin-filename", path], { input })).status;
  expect([
    await status("a/SKILL.md", BAD),
    await status("a/x.md", "Go."),
    await status("a/invariants.yaml", "]"),
  ]).toEqual([1, 1, 1]);
  expect([
    await status("new/SKILL.md", skill("Go.", "new")),
    await status("notes.md", "Go."),
  ]).toEqual([0, 0]);
});

describe("--staged", () => {
  test("reads the index, and not the working tree", async () => {
    const repository = sample().commit().write({ "a/SKILL.md": BAD });
    expect(await repository.json(["--staged"])).toMatchObject({
      status: 0,
      summary: { skills: 0 },
    });
    repository.git("add", "-A");
    expect(await repository.write({ "a/SKILL.md": GOOD }).found("--staged")).toEqual([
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
    expect(await repository.found("--staged")).toEqual(expected);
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
      expect((await repository.json(["--staged"])).findings).toMatchObject([{ rule }]);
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

test("unix is one line a finding", async () => {
  expect((await sample(BAD).run(["--format", "unix"])).stdout).toMatch(
    /^a\/SKILL\.md:5:1: error: .+ \[required-phrase\]\n$/,
  );
});

test("workflow commands are escaped, use the repository's paths, and come with a job summary", async () => {
  const repository = sample(GOOD, "x,y/a").commit().write({ "x,y/a/SKILL.md": BAD });
  const env = { GITHUB_STEP_SUMMARY: repository.path("summary.txt") };
  const { stdout } = await repository.run(["--format", "github", "--base", "main"], {
    cwd: "x,y",
    env,
  });
  expect(stdout.match(/^::\w+/gm)).toEqual(["::warning", "::error"]);
  expect(stdout).toMatch(/file=x%2Cy\/a\/SKILL\.md,line=5.*100%25/);
  expect(repository.read("summary.txt").match(/^### .*/gm)).toEqual([
    "### Weakened pins and removed guards",
    "### Findings",
    "### Tightest budgets",
  ]);
});

test("SARIF is valid against the 2.1.0 schema", async () => {
  const schema = createRequire(import.meta.url)(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
    schema,
  );
  const log = JSON.parse((await sample(BAD, "my skills/a").run(["--format", "sarif"])).stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
    "my%20skills/a/SKILL.md",
  );
  expect(validate({ ...log, runs: [{}] })).toBe(false);
});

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

  test("exits 1 on a bad skillpin.yaml", async () => {
    expect((await edit(sample().write({ "skillpin.yaml": "hots: []" }), "a/SKILL.md")).status).toBe(
      1,
    );
  });
});
