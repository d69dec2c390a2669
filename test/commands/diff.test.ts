import { describe, expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never force-push a shared branch.";
const changed = (before, after, others = {}) =>
  project({ "a/SKILL.md": skill(before), ...others })
    .commit()
    .write({ "a/SKILL.md": skill(after) });
const textOf = async (repository, ...args) => (await repository.run(["diff", ...args])).stdout;

describe("text", () => {
  test("puts the doubtful first, and accounts for every sentence", async () => {
    const text = await textOf(
      changed(
        `Start. You must run the tests before you push. ${RULE} The shed is green.`,
        "Start. You may run the tests before you push.",
      ),
    );
    expect(text).toMatch(/Gone \(1\)[^]*- Never force-push[^]*~ You \[-must-\] \{\+may\+\} run/);
    expect(text).toContain("! force: Must, never");
    expect(text).toContain(
      "Of 4 sentences in the changed files of 1 skill: 1 unchanged, 1 reworded and 2 gone.",
    );
    expect(text).not.toContain("shed");
  });

  test("folds clean moves", async () => {
    const rules = `${RULE} Always sign the tag.`;
    const text = await textOf(changed(rules, "Read `x.md`.").write({ "a/x.md": rules }));
    expect(text).toContain("a/SKILL.md\n  → a/x.md  2 sentences (2 rules)");
    expect(text).not.toContain("force-push");
  });

  test("shows a changed lead-in once", async () => {
    const list = "- Never redo the phase.\n- Always keep the log.";
    const text = await textOf(changed(`If a checkpoint exists:\n\n${list}`, list));
    expect(text).toContain(
      "under: [-If a checkpoint exists:-]\n  = Never redo the phase.\n  = Always keep the log.",
    );
  });

  test.each(["text", "markdown"])("%s shows a change to many skills once", async (format) => {
    const copies = (text) =>
      Object.fromEntries(["a", "b", "c"].map((name) => [`${name}/SKILL.md`, skill(text, name)]));
    const repository = project(copies(`Go. ${RULE}`))
      .commit()
      .write(copies("Go."));
    const text = await textOf(repository, "--format", format);
    expect(text.match(/force-push/g)).toHaveLength(1);
    expect(text).toMatch(/also in b, c/i);
  });

  test("shows the changed lines of code", async () => {
    const code = (flag) => `~~~sh\ncd site\nmake\ngit push${flag}\n~~~`;
    expect(await textOf(changed(code(""), code(" -f")))).toContain(
      "(code)\n  = cd site\n  - git push\n  + git push -f\n",
    );
  });

  test("says so when only layout changed", async () => {
    const repository = changed(RULE, RULE.replace(" a ", "\r\na "));
    expect(await textOf(repository)).toMatch(
      /^Nothing but layout has changed since HEAD, in 1 skill\./,
    );
  });

  test("fits the terminal, and passes on no control character", async () => {
    const repository = changed(`Never ${"go on and ".repeat(20)}\u001b[2J stop.`, "Go.");
    const { stdout } = await repository.run(["diff"], {
      terminal: { color: false, columns: 50 } as never,
    });
    expect(stdout.split("\n").filter((line) => line.length > 50)).toEqual([]);
    expect(stdout).toContain("\\u001b[2J");
  });

  test("lists what was accepted since the base", async () => {
    const repository = changed(`Go. ${RULE}`, "Go.");
    await repository.run(["accept", "--base", "main", "--reason", "Branches are private."]);
    expect(await textOf(repository)).toContain("reason: Branches are private.");
    expect(await textOf(repository.commit())).not.toContain("private");
  });
});

test("only a pin that matched in a sentence makes it pinned", async () => {
  const pins = {
    required_phrases: ["shed"],
    required_sections: ["Rules"],
    order: [[{ section: "Rules" }, { section: "End" }]],
  };
  const repository = changed(`## Rules\n\n${RULE} The shed is green.\n\n## End\n\nGo.`, "Go.", {
    "a/invariants.yaml": pins,
  });
  const { changes } = await repository.json(["diff"]);
  expect(changes.filter(({ form, fate }) => form === "sentence" && fate === "gone")).toMatchObject([
    { kind: "guard", fate: "gone", pinned: false, after: [] },
    { kind: "prose", pinned: true, before: { path: "a/SKILL.md", text: "The shed is green." } },
  ]);
  expect(await textOf(repository)).toContain("shed");
});

describe("skills", () => {
  test("added, deleted and renamed, and selected by PATH", async () => {
    const repository = project({
      "a/SKILL.md": skill(RULE),
      "b/SKILL.md": skill("Always lock doors.", "b"),
    })
      .commit()
      .write({
        a: null,
        b: null,
        "c/SKILL.md": skill(RULE, "c"),
        "d/SKILL.md":
          "---\nname: d\ndescription: Garden care.\n---\n\nYou must water each fern twice.\n",
      });
    const fates = async (...paths) =>
      (await repository.json(["diff", ...paths])).changes
        .filter(({ form }) => form === "sentence")
        .map((each) => `${each.skill} ${each.fate}`);
    expect(await fates()).toEqual(["b gone", "d added"]);
    expect([await fates("b"), await fates("c"), await fates("d")]).toEqual([
      ["b gone"],
      [],
      ["d added"],
    ]);
    expect(await textOf(repository)).toContain(
      "Renamed skill: a → c\nDeleted skill: b\nNew skill: d",
    );
  });

  test("the last one is deleted", async () => {
    expect(await textOf(changed(RULE, RULE).write({ a: null }))).toContain(RULE);
  });

  test("a file that cannot be read is named", async () => {
    const repository = changed("Read `x.md`.", "Read `x.md`.", { "a/x.md": RULE });
    repository.write({ "a/x.md": "a ".repeat(3_000_000) });
    expect(await textOf(repository)).toMatch(/Left out a\/x\.md[^]*in the readable files/);
  });
});

test("bad input is explained, with exit 2", async () => {
  const repository = project({ "a/SKILL.md": skill(RULE), "empty/x.txt": "" });
  const refuses = async (args, message) =>
    expect(await repository.run(["diff", ...args])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  await refuses([], "`skillpin diff` needs a git repository");
  repository.git("init", "-q", "-b", "main");
  await refuses([], "has none yet");
  repository.commit();
  await refuses(["--base", "nope"], "names no commit");
  await refuses(["nope"], "does not exist");
  await refuses(["empty"], "No skills found");
});

test("the job summary has the report, within 1 MiB", async () => {
  const rules = Array.from({ length: 900 }, (_, i) => `Only ${"a&b ".repeat(250)}${i}.`).join(
    "\n\n",
  );
  const repository = changed(`Go.\n\n${rules}`, "Go.");
  const env = { GITHUB_STEP_SUMMARY: repository.path("summary") };
  await repository.run(["--base", "main", "--format", "github"], { env });
  const summary = repository.read("summary");
  expect(summary).toContain("### Gone (900)");
  expect(summary.endsWith("shows it all.\n")).toBe(true);
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
});
