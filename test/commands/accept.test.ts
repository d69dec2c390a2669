import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readable } from "../../src/engine/fingerprint.js";
import { lintFiles } from "../../src/index.js";
import { parseAccepted } from "../../src/project/accepted.js";
import { acceptedText } from "../../src/project/accepted-writing.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const FILE = "skillpin-accepted.yaml";
const DEAD = "See [the list](gone.md).";
const RULE = "Never force-push a shared branch.";
const accept = (files, ...args) => files.run(["accept", "--reason", "Old.", ...args]);
const rulesOf = async (files, ...args) => (await files.json(args)).findings.map((f) => f.rule);

async function indebted(more = {}) {
  const files = project({ "a/SKILL.md": skill(DEAD), ...more });
  expect((await accept(files)).status).toBe(0);
  return files;
}

describe("accept", () => {
  test("covers a finding that moves or is rewrapped, and no second one", async () => {
    const files = await indebted();
    files.write({ "a/SKILL.md": skill("Go.\n\n> See [the\n> list](gone.md).") });
    expect(await files.json()).toMatchObject({ status: 0, summary: { accepted: 1 } });
    files.write({ "a/SKILL.md": skill(`${DEAD}\n\n${DEAD}`) });
    expect(await files.found()).toEqual(["broken-reference a/SKILL.md:7"]);
  });

  test("knows a dead link by its target, whatever its label", async () => {
    const files = await indebted();
    expect(await rulesOf(files.write({ "a/SKILL.md": skill("Read [this](gone.md).") }))).toEqual(
      [],
    );
    files.write({ "a/SKILL.md": skill("See [the list](gone.md#top).") });
    expect(await rulesOf(files)).toEqual(["broken-reference"]);
  });

  test("honours an entry written by hand with ./, and does not prune it", async () => {
    const entry = {
      file: "./a/SKILL.md",
      rule: "broken-reference",
      text: "gone.md",
      reason: "Old",
    };
    const files = project({ "a/SKILL.md": skill(DEAD), [FILE]: { accepted: [entry] } });
    expect(await rulesOf(files)).toEqual([]);
    expect((await files.run(["accept", "--prune"])).stdout).toBe("Nothing to drop.\n");
  });

  test("is honoured by the library, the hook, standard input and a linked path", async () => {
    const files = (await indebted()).write({ link: { link: "a" } });
    const inMemory = await lintFiles({ "a/SKILL.md": skill(DEAD), [FILE]: files.read(FILE) });
    expect(inMemory.summary).toMatchObject({ errors: 0, accepted: 1 });
    const input = JSON.stringify({
      session_id: files.root,
      tool_input: { file_path: "a/SKILL.md" },
    });
    expect((await files.commit().run(["hook"], { input })).status).toBe(0);
    const piped = await files.json(["--stdin-filename", "a/SKILL.md"], { input: skill(DEAD) });
    expect(piped.summary.accepted).toBe(1);
    expect(await rulesOf(files, "link")).not.toContain("broken-reference");
  });

  test("keeps --fix from what is accepted", async () => {
    const files = await indebted({ "a/SKILL.md": `\uFEFF${skill("Go.")}` });
    expect((await files.run(["--fix"])).status).toBe(0);
    expect(files.read("a/SKILL.md")).toMatch(/^\uFEFF/);
  });

  test.each([
    ["is not UTF-8", { "a/SKILL.md": Buffer.from(skill(`Caf\u00e9. ${DEAD}`), "latin1") }],
    ["has a conflict", { "a/SKILL.md": skill("<<<<<<< HEAD\nGo.\n=======\nStop.\n>>>>>>> b") }],
    ["has an open fence", { "a/SKILL.md": skill(`\`\`\`\n${DEAD}`) }],
    ["has broken frontmatter", { "a/SKILL.md": "---\nname: [a\n---\nGo." }],
    ["has invalid pins", { "a/SKILL.md": skill("Go."), "a/invariants.yaml": "budget: [" }],
    ["has an unreadable reference", { "a/SKILL.md": skill("Go."), "a/b.md": Buffer.from([0xe9]) }],
  ])("prunes nothing of a skill that %s, and goes on to the others", async (_, broken) => {
    const files = await indebted({
      "b/SKILL.md": skill(DEAD, "b"),
      "skillpin.yaml": { rules: { "conflict-marker": "off" } },
    });
    files.write({ ...broken, "b/SKILL.md": skill("Go.", "b") });
    await files.run(["accept", "--prune"]);
    expect(files.read(FILE).match(/file: .*/g)).toEqual(["file: a/SKILL.md"]);
  });

  test.each([
    { required_phrases: [{ phrase: "Stop", severity: "warning" }] },
    { budget: { max_bytes: 10 } },
    { requird_phrases: [] },
  ])("refuses what %j gives, and takes the rest", async (pins) => {
    const files = project({ "a/SKILL.md": skill(DEAD), "a/invariants.yaml": pins });
    expect(await accept(files)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cannot be accepted"),
    });
    expect((await files.json()).summary.accepted).toBe(1);
    expect(await rulesOf(files)).toHaveLength(1);
  });

  test("an unreadable file counts again once its skill has pins", async () => {
    const files = await indebted({ "a/SKILL.md": Buffer.from([0xe9]) });
    expect(await rulesOf(files)).toEqual([]);
    files.write({ "a/invariants.yaml": { required_phrases: ["Stop"] } });
    expect(await rulesOf(files)).toEqual(["unreadable-file"]);
  });

  test("takes only the rules and PATHs given, into each project's file", async () => {
    const files = project({
      "a/SKILL.md": skill(`${DEAD}\n\nTODO: say how.`),
      "b/SKILL.md": skill(DEAD, "b"),
      "p/skillpin.yaml": "",
      "p/a/SKILL.md": skill(DEAD),
    });
    await accept(files, "--rule", "broken-reference", "a", "p");
    expect(await files.found()).toEqual([
      "placeholder a/SKILL.md:7",
      "broken-reference b/SKILL.md:5",
    ]);
    expect(files.read(`p/${FILE}`)).toContain("file: a/SKILL.md");
    expect((await accept(files, "--rule", "nope")).status).toBe(2);
  });

  test("prunes only inside the PATHs, and keeps reasons, comments and line endings", async () => {
    const files = await indebted({ "b/SKILL.md": skill(DEAD, "b") });
    const edited = files
      .read(FILE)
      .replace("Old.", "Mine. # see the wiki")
      .replaceAll("\n", "\r\n");
    files.write({ [FILE]: edited, "a/SKILL.md": skill("Go."), "b/SKILL.md": skill("Go.", "b") });
    await files.run(["accept", "--prune", "b"]);
    expect(files.read(FILE)).toBe(edited.slice(0, edited.indexOf("  - file: b/")));
  });

  test("an approval counts until it is merged, and the same loss can be approved again", async () => {
    const [whole, cut] = [`Go. ${RULE}`, "Go."].map((body) => ({ "a/SKILL.md": skill(body) }));
    const files = project(whole).commit().write(cut);
    for (let round = 0; round < 2; round++) {
      expect(await rulesOf(files, "--base", "main")).toEqual(["removed-guard"]);
      await accept(files, "--base", "main");
      await files.run(["accept", "--prune"]);
      expect(await rulesOf(files, "--base", "main")).toEqual([]);
      files.write(whole).commit().write(cut);
    }
  });

  test.each([
    ["placeholder", skill("TODO: say how."), skill("TODO: say when.")],
    ["frontmatter", "---\ndescription: Tidies.\n---\n", "---\nname: a\n---\n"],
    ["hidden-character", skill("Ask fi\u200brst."), skill("Ask la\u200bst.")],
  ])("one %s does not cover another", async (rule, before, after) => {
    const files = await indebted({ "a/SKILL.md": before });
    expect(await rulesOf(files)).toEqual([]);
    expect(await rulesOf(files.write({ "a/SKILL.md": after }))).toEqual([rule]);
  });

  test("approving one weakened pin or limit approves no other", async () => {
    const pins = (max_bytes, ...required_phrases) => ({
      "a/invariants.yaml": { required_phrases, budget: { max_bytes } },
    });
    const files = project({ "a/SKILL.md": skill("Tag. Sign."), ...pins(500, "Tag", "Sign") });
    await accept(files.commit().write(pins(600, "Tag")), "--base", "main");
    expect(await rulesOf(files, "--base", "main")).toEqual([]);
    expect(await rulesOf(files.write(pins(700, "Sign")), "--base", "main")).toHaveLength(2);
  });

  test("staging the removal of an entry lints its skill", async () => {
    const files = (await indebted()).commit().write({ [FILE]: "" });
    files.git("add", "-A");
    expect(await rulesOf(files, "--staged")).toEqual(["broken-reference"]);
  });

  test("the file is no part of a skill at the root", async () => {
    const pins = { required_phrases: [{ phrase: "Old.", file: "**" }] };
    const files = await indebted({ "a/skillpin.yaml": "" });
    expect(await rulesOf(files.write({ "a/invariants.yaml": pins }))).toEqual(["required-phrase"]);
  });

  test("a comment on a later report of a once-a-file rule is in use", async () => {
    const body = "Pay $2.\n\n<!-- skillpin-disable-next argument-substitution -->\nPay $3.";
    expect(await rulesOf(await indebted({ "a/SKILL.md": skill(body) }))).toEqual([]);
  });

  test("--base shows what the change accepts, even with --quiet", async () => {
    const files = project({ "a/SKILL.md": skill(DEAD) }).commit();
    await accept(files);
    const review = async () => (await files.run(["--base", "main", "--quiet"])).stdout;
    expect(await review()).toMatch(/accepts 1 finding:\n.*gone\.md.*Old\./);
    files.commit();
    expect(await review()).toBe("");
  });

  test("a malformed file stops a clean run, and is not written over", async () => {
    const bad = "accepted:\n  - file: a/SKILL.md\n    rule: placeholder\n";
    const files = project({ "a/SKILL.md": skill("Go."), [FILE]: bad });
    const stopped = { status: 2, stderr: expect.stringMatching(/yaml:2:5: .*needs `reason`/) };
    expect(await files.run()).toMatchObject(stopped);
    expect(await accept(files.write({ "a/SKILL.md": skill(DEAD) }))).toMatchObject(stopped);
    expect(files.read(FILE)).toBe(bad);
  });

  test("any entries read back as written, and writing again changes nothing", () => {
    const unit = fc.constantFrom(..."a1 #:-'\"\\[{&*!|>~\n\t\0\x1b\x85\u00a0\u2028\ufeffé😀");
    const words = fc.string({ unit, minLength: 1 }).map(readable).filter(Boolean);
    const entry = fc.record({
      file: words,
      rule: fc.constant("placeholder"),
      text: words,
      reason: words,
    });
    const start = fc.constantFrom(
      undefined,
      "",
      "# mine\r\n",
      "---\n",
      "\uFEFFaccepted: []\n",
      "accepted: [\n  ]\n",
      "accepted: ~ # none",
      '{"accepted": []}',
    );
    const brief = (entries) => entries.map((e) => [e.file, e.text, e.reason].join("\n")).sort();
    fc.assert(
      fc.property(fc.array(entry), start, (entries, saved) => {
        const text = acceptedText({ path: "/f", saved, entries: [] }, entries);
        const file = parseAccepted("/f", text, "/");
        expect(brief(file.entries)).toEqual(brief(entries));
        expect(acceptedText(file, file.entries)).toBe(text);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe("a long run", () => {
  const links = (count) => Array.from({ length: count }, (_, i) => `See [it](gone${i}.md).`);
  const shown = (text, rule) => text.split(`[${rule}]:`).length - 1;

  test("gives each error past the fifth of a built-in rule one line", async () => {
    const { stdout } = await project({ "a/SKILL.md": skill(links(40).join("\n\n")) }).run();
    expect(shown(stdout, "broken-reference")).toBe(40);
    expect(stdout.match(/^error\[broken-reference\]: a\/SKILL.md:\d+:5: .*gone/gm)).toHaveLength(
      35,
    );
  });

  test("shows five warnings of a built-in rule, every pin, and how to go on", async () => {
    const files = project({
      "skillpin.yaml": { rules: { "broken-reference": "warning" } },
      "a/SKILL.md": skill(links(24).join("\n\n")),
      "a/invariants.yaml": { required_phrases: [..."1234567"].map((n) => `Stop ${n}`) },
    });
    const { stdout } = await files.run();
    expect([shown(stdout, "broken-reference"), shown(stdout, "required-phrase")]).toEqual([5, 7]);
    expect(stdout).toMatch(/24 {2}warning\[broken-reference\] \(19 not shown\)/);
    expect(stdout).toContain("--verbose");
    expect(shown((await files.run(["--verbose"])).stdout, "broken-reference")).toBe(24);
    files.write({ "a/SKILL.md": skill(links(23).join("\n\n")) });
    expect(shown((await files.run()).stdout, "broken-reference")).toBe(23);
  });
});
