import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a shared release.";
const COMMAND = '`skillpin accept --base HEAD --reason "…"`';
const PINS = { required_phrases: [RULE] };
const WITH_WHY = { required_phrases: [{ sentence: RULE, why: "It broke a build." }] };
const own = (pins) => ({ "a/invariants.yaml": pins });
const edited = (pins, text) =>
  project({ "a/SKILL.md": skill(`## One\n\nTag. ${RULE}`), ...pins })
    .commit()
    .write({ "a/SKILL.md": skill(text) });

test.each([
  [own(PINS), "Go.", true],
  [own({ required_sections: ["One"] }), "Go.", true],
  [own(WITH_WHY), RULE.replace("shared", "public"), true],
  [{ "skillpin.yaml": { documents: [{ files: ["a/SKILL.md"], ...PINS }] } }, "Go.", true],
  [own({ forbidden_phrases: [{ phrase: "wing it", section: "One" }] }), "Go.", true],
  [own({ required_phrases: [{ phrase: "Tag", count: 1 }] }), "Tag. Tag.", false],
  [own(WITH_WHY), "Go.", false],
  [own({ required_phrases: ["Words that were never there"] }), "Go.", false],
  [own({ forbidden_phrases: ["wing it"] }), "Just wing it.", false],
  [own({ budget: { max_bytes: 200 } }), "Go on. ".repeat(50), false],
  [{ "skillpin.yaml": { defaults: PINS } }, "Go.", false],
  [{ "skillpin.yaml": { overrides: [{ skills: ["a"], ...PINS }] } }, "Go.", false],
])("the command is given just where it settles the pin: %j", async (pins, text, isGiven) => {
  const files = edited(pins, text);
  const { status, stdout } = await files.run();
  expect([status, stdout.includes(COMMAND)]).toEqual([1, isGiven]);
  await files.run(["accept", "--base", "HEAD", "--reason", "Meant."]);
  expect((await files.run()).status).toBe(isGiven ? 0 : 1);
});

test("a guard whose pin fails is shown once, and another on its line is shown too", async () => {
  const files = project({ "a/SKILL.md": skill(`${RULE} Always sign the tag.`), ...own(PINS) });
  files.commit().write({ "a/SKILL.md": skill("Go.") });
  const titles = async (...flags) =>
    (await files.run(["--base", "main", ...flags])).stdout.match(/^(?:error|warning)\[.*/gm);
  expect(await titles()).toEqual([
    expect.stringMatching(/removed-guard.*sign the tag/),
    expect.stringMatching(/required-phrase.*retag/),
  ]);
  expect(await titles("--verbose")).toHaveLength(3);
});

test("a pin that a branch added and then broke has the command, and an older failure has not", async () => {
  const files = project({ "a/SKILL.md": skill(RULE) }).commit();
  files.git("switch", "-qc", "work");
  files
    .write(own(PINS))
    .commit()
    .write({ "a/SKILL.md": skill("Go.") })
    .commit();
  const help = async (base) =>
    (await files.json(["--base", base])).findings.find(({ rule }) => rule === "required-phrase")
      .help;
  expect(await help("main")).toContain("skillpin accept --base main");
  expect(await help("work")).not.toContain("skillpin accept");
  await files.run(["accept", "--base", "main", "--reason", "Meant."]);
  expect(await files.found("--base", "main")).toEqual([]);
});

test("an editing agent is not given the command", async () => {
  const files = edited(own(PINS), "Go.");
  const event = { session_id: files.root, tool_input: { file_path: files.path("a/SKILL.md") } };
  const { stderr } = await files.run(["hook"], { input: JSON.stringify(event) });
  expect([stderr.includes("help:"), stderr.includes("accept")]).toEqual([true, false]);
});

test("of many failing pins most take a line each, and the command ends the output", async () => {
  const rules = Array.from({ length: 12 }, (_, i) => `Open drawer ${i} first.`);
  const files = project({
    "a/SKILL.md": skill(rules.join(" ")),
    ...own({ required_phrases: rules }),
  });
  const { stdout } = await files
    .commit()
    .write({ "a/SKILL.md": skill("Go.") })
    .run();
  expect([stdout.match(/^error\[/gm).length, stdout.match(/help:/g).length]).toEqual([12, 5]);
  expect(stdout.trimEnd().split("\n").at(-1)).toContain(COMMAND);
});

test.each(["--staged", "--tracked"])("%s names an approval that was not added", async (flag) => {
  const files = edited(own(PINS), "Go.");
  await files.run(["accept", "--base", "HEAD", "--reason", "Meant."]);
  files.git("add", "-u");
  const { status, stderr } = await files.run([flag]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/added to git: \.skillpin\/approvals/),
  ]);
  files.git("add", "-A");
  expect((await files.run([flag])).status).toBe(0);
});

test("a pin whose rule is off does not hide the warning about its guard", async () => {
  const files = edited(own({ ...PINS, rules: { "required-phrase": "off" } }), "## One\n\nTag.");
  expect((await files.run(["--base", "HEAD"])).stdout).toContain("removed-guard");
});
