import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { skill } from "../helpers.js";
import { applied, editor } from "./editor.js";

const [MAIN, PINS] = ["a/SKILL.md", "a/invariants.yaml"];
const RULE = "Never retag a **published** release.";
const PINNED = {
  [PINS]: "required_phrases:\n  - sentence: Never retag a published release.\n  - Go\n",
};

/** The actions on a file's first finding, by the start of their titles. */
async function onFinding({ ask, uri, shown }, name = MAIN) {
  const [diagnostic] = shown.get(uri(name));
  const actions = await ask("codeAction", {
    textDocument: { uri: uri(name) },
    range: diagnostic.range,
    context: { diagnostics: [diagnostic] },
  });
  return Object.fromEntries(actions.map((each) => [each.title.split(" ")[0], each]));
}

test("a reworded rule can be restored, taken or retired, and gets no second pin", async () => {
  const text = skill(`Go. ${RULE}`);
  const session = await editor({ ...PINNED, [MAIN]: text });
  const reworded = text.replace("a **published**", "any shipped");
  session.files.commit().write({ [MAIN]: reworded });
  await session.open(MAIN);
  await session.shows(MAIN, ["required-phrase"]);
  const actions = await onFinding(session);
  expect(Object.keys(actions)).toEqual(["Restore", "Take", "Retire", "Open"]);
  expect(applied(actions.Restore, reworded)).toBe(text);
  expect(applied(actions.Retire, PINNED[PINS])).toBe("required_phrases:\n  - Go\n");
  await session.files.run(["update", "--accept", "a/invariants.yaml:2"]);
  expect(applied(actions.Take, PINNED[PINS])).toBe(session.files.read(PINS));
});

test("a rule that was turned round is never taken", async () => {
  const session = await editor({
    ...PINNED,
    [MAIN]: skill("Go. Always retag a published release."),
  });
  await session.open(MAIN);
  await session.shows(MAIN, ["required-phrase"]);
  expect(Object.keys(await onFinding(session))).toEqual(["Restore", "Retire", "Open"]);
});

const SHAPES = [
  [`Build it. ${RULE} Sign it.`, "Build it. Sign it."],
  [`${RULE} Sign it.`, "Sign it."],
  [`Build it.\n\n${RULE}\n\nSign it.`, "Build it.\n\nSign it."],
  [`- ${RULE}\n- Sign it.`, "- Sign it."],
  [`- Build it.\n- ${RULE}`, "- Build it."],
  [`| Rule |\n|---|\n| ${RULE} |\n| Sign it. |`, "| Rule |\n|---|\n| Sign it. |"],
  [`Build it.\n\n> ${RULE}`, "Build it."],
];

test("a deleted sentence is reported where it stood, and restored there, with no git", async () => {
  const filler = fc.subarray(["## Steps", "Water the plants.", "```sh\nls\n```"]);
  const cases = fc.tuple(
    fc.constantFrom(...SHAPES),
    filler,
    fc.constantFrom("", "\n\nThe end."),
    fc.constantFrom("\n", "\r\n"),
  );
  const property = fc.asyncProperty(cases, async ([shapes, above, below, ending]) => {
    const [before, after] = shapes.map((shape) =>
      `${skill(["Go.", ...above, shape].join("\n\n") + below).trimEnd()}\n`.replaceAll(
        "\n",
        ending,
      ),
    );
    const pins = "required_phrases:\n  - Never retag a published release\n";
    const session = await editor({ [PINS]: pins, [MAIN]: before });
    await session.open(MAIN);
    await session.shows(MAIN, []);
    await session.type(MAIN, after);
    await session.shows(MAIN, ["required-phrase"]);
    const line = before.split("\n").findIndex((each) => each.includes(RULE));
    const { start } = session.shown.get(session.uri(MAIN))[0].range;
    expect(start.line).toBe(Math.min(line, after.split("\n").length - 2));
    expect(applied((await onFinding(session)).Restore, after)).toBe(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a sentence that had a line of its own gets it back", async () => {
  const text = skill(`Go.\n${RULE}\nSign it.`);
  const session = await editor({ ...PINNED, [MAIN]: text });
  await session.open(MAIN);
  await session.shows(MAIN, []);
  await session.type(MAIN, text.replace(RULE, ""));
  await session.shows(MAIN, ["required-phrase"]);
  expect(applied((await onFinding(session)).Restore, text.replace(RULE, ""))).toBe(text);
});

test("`check --base` reports a deleted sentence where it stood", async () => {
  const { files } = await editor({ ...PINNED, [MAIN]: skill(`Go.\n\n${RULE}\n\nSign it.`) });
  files.commit().write({ [MAIN]: skill("Go.\n\nSign it.") });
  const result = await files.run(["check", "--base", "HEAD", "--format", "unix"]);
  expect(JSON.stringify(result)).toContain("a/SKILL.md:7:1: error: Required sentence");
});

test("a document's pin is mended too", async () => {
  const config = "documents:\n  - files: AGENTS.md\n    required_phrases: [Go, Sign each tag]\n";
  const session = await editor({ "skillpin.yaml": config, "AGENTS.md": "Go. Sign each tag.\n" });
  await session.open("AGENTS.md");
  await session.shows("AGENTS.md", []);
  await session.type("AGENTS.md", "Go.\n");
  await session.shows("AGENTS.md", ["required-phrase"]);
  const { Restore, Retire } = await onFinding(session, "AGENTS.md");
  expect(applied(Restore, "Go.\n")).toBe("Go. Sign each tag.\n");
  expect(applied(Retire, config)).toBe(config.replace(", Sign each tag", ""));
});

test("a built-in finding can be suppressed, with its reason selected, and opens its page", async () => {
  const text = skill("Never retag.\n\nSee [it](gone.md).");
  const session = await editor({ [MAIN]: text });
  await session.open(MAIN);
  await session.shows(MAIN, ["broken-reference"]);
  const { href } = session.shown.get(session.uri(MAIN))[0].codeDescription;
  expect(readFileSync(new URL(href), "utf8")).toMatch(/^# broken-reference\n/);
  const { Suppress, Open } = await onFinding(session);
  expect(Open.command.arguments).toEqual([{ uri: href }]);
  await session.run(Open.command);
  expect(session.requests).toContain("window/showDocument");

  const silenced = applied(Suppress, text);
  const { start, end } = Suppress.command.arguments[0].selection;
  expect(silenced.split("\n")[start.line].slice(start.character, end.character)).toBe("REASON");
  await session.type(MAIN, silenced);
  await session.shows(MAIN, []);
});

test("a command lints the files that are not open, and opening one keeps it current", async () => {
  const session = await editor({ "b/SKILL.md": skill("See [it](gone.md).", "b") });
  await session.run({ command: "skillpin.lintWorkspace" });
  await session.shows("b/SKILL.md", ["broken-reference"]);
  await session.open("b/SKILL.md", skill("Go.", "b"));
  await session.shows("b/SKILL.md", []);
  await session.close("b/SKILL.md");
  await session.shows("b/SKILL.md", ["broken-reference"]);
});

test("a document's pin does not follow to a copy that HEAD had", async () => {
  const config = `documents:\n  - files: AGENTS.md\n    required_phrases: [{ phrase: Never retag, section: Rules }]\n`;
  const text = `# Team\n\n## Rules\n\nGo. ${RULE}\n\n## Old notes\n\n${RULE}\n`;
  const session = await editor({ "skillpin.yaml": config, "AGENTS.md": text });
  const cut = text.replace(` ${RULE}`, "");
  session.files.commit().write({ "AGENTS.md": cut });
  await session.open("AGENTS.md");
  await session.shows("AGENTS.md", ["required-phrase"]);
  const actions = await onFinding(session, "AGENTS.md");
  expect(Object.keys(actions)).toEqual(["Restore", "Retire", "Open"]);
  expect(applied(actions.Restore, cut)).toBe(text);
});

/** The offer to restore, once one body has been typed over another. */
async function restoring(pins, before, after, rule = "required-phrase") {
  const session = await editor({ [PINS]: pins, [MAIN]: skill(before) });
  await session.open(MAIN);
  await session.shows(MAIN, []);
  await session.type(MAIN, skill(after));
  await session.shows(MAIN, [rule]);
  const { Restore } = await onFinding(session);
  return Restore && { title: Restore.title, text: applied(Restore, skill(after)) };
}

test.each(["## Bounds\n\n", ""])("a heading comes back without its text: %j", async (heading) => {
  const before = `Go.\n\n## Limits\n\n${RULE}`;
  const after = `Go.\n\n${heading}${RULE}`;
  const pins = "required_sections: [Limits]\n";
  expect((await restoring(pins, before, after, "required-section")).text).toBe(skill(before));
});

test("a deleted section comes back whole", async () => {
  const before = `Go.\n\n## Limits\n\n${RULE}\n\n## End\n\nSign it.`;
  const after = "Go.\n\n## End\n\nSign it.";
  const pins = "required_sections: [Limits]\n";
  expect((await restoring(pins, before, after, "required-section")).text).toBe(skill(before));
});

test.each([
  [
    "Never retag a release. Ask the owner before you delete a branch.",
    "Never retag a release, and ask the owner before you delete a branch.",
  ],
  [
    "Never retag a release or delete a shared branch.",
    "Never retag a release. The server keeps its log for thirty days. Never delete a shared branch.",
  ],
])("a restore overwrites no other sentence: %s", async (before, after) => {
  const pinned = before.split(/(?<=\.) /)[0];
  const { text } = await restoring(`required_phrases:\n  - sentence: ${pinned}\n`, before, after);
  expect(text).toBe(skill(`${pinned} ${after}`));
});

test("a phrase is restored alone, unless its sentence would then say something else", async () => {
  const pins = "required_phrases: [push to the main branch]\n";
  const before = "Never push to the main branch.";
  const kept = await restoring(pins, before, "Never **ever** push to the master branch.");
  expect(kept.text).toBe(skill("Never **ever** push to the main branch."));
  const turned = await restoring(pins, before, "Always push to the master branch.");
  expect(turned.text).toBe(skill(before));
  expect(turned.title).toMatch(/, over "Always push to the master branch\."$/);
});

test.each([
  ["Always:\n\n- sign it.", "Never:\n\n- drop the tables."],
  ["## On production\n\nMake a backup.", "## In a sandbox\n\nYou may drop the tables."],
])("words are not restored under another lead-in or heading: %j", async (left, lost) => {
  const pins = "required_phrases: [drop the tables]\n";
  expect(await restoring(pins, `${left}\n\n${lost}`, left)).toBeUndefined();
});

test("a pin that another skill shares through a link can only be restored", async () => {
  const session = await editor({
    [PINS]: `required_phrases:\n  - sentence: ${RULE}\n`,
    [MAIN]: skill(RULE),
    "b/invariants.yaml": { link: `../${PINS}` },
    "b/SKILL.md": skill(RULE, "b"),
  });
  await session.open(MAIN);
  await session.shows(MAIN, []);
  await session.type(MAIN, skill(RULE.replace(/\.$/, " today.")));
  await session.shows(MAIN, ["required-phrase"]);
  expect(Object.keys(await onFinding(session))).toEqual(["Restore", "Open"]);
});

test.each([
  [
    "Never push to main.\n\nTag it.",
    "Never push to main, except for hotfixes. Those may be pushed to main.\n\nTag it.",
    "Never push to main. Those may be pushed to main.\n\nTag it.",
  ],
  [
    "- Build.\n- Never push to main.\n- Tag it.",
    "- Build.\n  - Use the cache.\n- Tag it.",
    "- Build.\n  - Use the cache.\n- Never push to main.\n- Tag it.",
  ],
  [
    "Do this:\n\n- Never push to main.\n- Sign it.\n\nTag it.",
    "Do this:\n\n- Eat lunch.\n\nTag it.",
    "Do this:\n\n- Never push to main.\n- Eat lunch.\n\nTag it.",
  ],
  [
    "Build it.\n\nNever push to main.\n\nTag it.",
    "Build it:\n\n```sh\nmake\n```\n\nTag it.",
    "Build it:\n\n```sh\nmake\n```\n\nNever push to main.\n\nTag it.",
  ],
])(
  "a restore takes the place of what the rule became, and parts nothing: %j",
  async (before, after, restored) => {
    const leadIn = before.startsWith("Do this:") ? { lead_in: "Do this:" } : {};
    const pins = { required_phrases: [{ sentence: "Never push to main.", ...leadIn }] };
    expect((await restoring(pins, before, after)).text).toBe(skill(restored));
  },
);
