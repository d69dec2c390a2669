import { resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sentenceChanges } from "../../src/change/wording-changes.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { skillIn } from "../../src/project/discovery.js";
import { Skill } from "../../src/project/skill.js";
import { Workspace } from "../../src/project/workspace.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";
const READ = "Read `references/x.md`.";

/** A body, or the files of a skill with the body as `SKILL.md`. */
function skillOf(content) {
  const { "SKILL.md": body, ...others } =
    typeof content === "string" ? { "SKILL.md": content } : content;
  const folder = resolve("/project/a");
  const files = Object.entries<string>({ "SKILL.md": skill(body), ...others }).map(
    ([name, text]) => [resolve(folder, name), text] as const,
  );
  const workspace = new Workspace(new Overlay(NO_FILES, files), resolve("/project"));
  return new Skill(workspace, skillIn(workspace, folder)!);
}

const changesOf = (before, after) => sentenceChanges(skillOf(before), skillOf(after));
const fates = (before, after) =>
  changesOf(before, after)
    .filter((change) => change.before)
    .map(({ fate, signals }) => [fate, ...signals].join(" "));
const pairs = (before, after) =>
  changesOf(before, after).map((change) => [
    change.before?.text,
    ...change.after.map((s) => s.text),
  ]);

test.each([
  ["typography", `Don't say "done" - ever.`, "Don’t say “done”—ever.", []],
  ["a new order", `${RULE} Sign it.`, `Sign it.\n\n## Tags\n\n${RULE}`, []],
  ["one of two copies", `${RULE}\n\n${RULE}`, RULE, ["gone"]],
  [
    "a lost lead-in",
    `If it is late:\n\n- ${RULE}`,
    `If it is late:\n\nGo.\n\n- ${RULE}`,
    ["reworded condition"],
  ],
  ["a named file", RULE, { "SKILL.md": READ, "references/x.md": RULE }, ["moved"]],
  [
    "a file that is not named",
    RULE,
    { "SKILL.md": "", "references/x.md": RULE },
    ["moved unreachable"],
  ],
  ["a changelog", RULE, { "SKILL.md": "See CHANGELOG.md.", "CHANGELOG.md": RULE }, ["gone"]],
  [
    "a copy that stood there all along",
    { "SKILL.md": `${READ} ${RULE}`, "references/x.md": RULE },
    { "SKILL.md": READ, "references/x.md": `${RULE} Go.` },
    ["gone"],
  ],
  ["code", RULE, "```\nNever retag a version\nthat is already published.\n```", ["moved inactive"]],
  ["code that held it all along", `${RULE}\n\n    ${RULE}`, `Go.\n\n    ${RULE}`, ["gone"]],
  ["a comment", RULE, `<!-- ${RULE} -->`, ["moved inactive"]],
  ["an example", RULE, `<example>\n${RULE}\n</example>`, ["moved inactive"]],
  ["a deprecated section", `## Rules\n\n${RULE}`, `## Deprecated\n\n${RULE}`, ["moved inactive"]],
  ["a heading", RULE, `## ${RULE}`, ["moved"]],
  [
    "a renamed file",
    { "SKILL.md": "See references/.", "references/x.md": RULE },
    { "SKILL.md": "See references/.", "references/y.md": RULE },
    ["moved"],
  ],
])("follows a sentence through %s", (_, before, after, expected) => {
  expect(fates(before, after)).toEqual(expected);
});

test("of two copies, the one whose section lost it is gone", () => {
  const [change] = changesOf(`## A\n\n${RULE}\n\n## B\n\n${RULE}`, `## A\n\n## B\n\n${RULE}`);
  expect(change?.before?.at.start).toBe(skill(`## A\n\n${RULE}`).indexOf(RULE));
});

test("finds splits and merges", () => {
  const whole = "Never push to main, and always sign the tag.";
  const parts = ["Never push to main.", "Always sign the tag."];
  expect(pairs(whole, parts.join(" "))).toEqual([[whole, ...parts]]);
  expect(pairs(parts.join(" "), whole)).toEqual(parts.map((part) => [part, whole]));
});

test("a reworded sibling does not absorb a deleted rule", () => {
  expect(
    pairs("Never push tags to main. Never push tags to dev.", "Do not push tags to dev."),
  ).toEqual([
    ["Never push tags to main."],
    ["Never push tags to dev.", "Do not push tags to dev."],
  ]);
});

test("names a rename that repeats, but not one that changes the meaning", () => {
  const text = "Never write outside docs/plans. You must list docs/plans first. You must sign.";
  const renames = (after) => changesOf(text, after).map(({ rename }) => rename);
  const rename = { from: "docs/plans", to: "notes/plans" };
  expect(renames(text.replaceAll("docs/", "notes/"))).toEqual([rename, rename]);
  expect(renames(text.replace("docs/", "notes/"))).toEqual([undefined]);
  expect(renames(text.replaceAll("must", "may"))).toEqual([undefined, undefined]);
});

test.each([
  ["code", "Run `rm -d` on the old tags. Never run `rm -d` on main."],
  [
    "a lead-in's code",
    "With `rm -d`:\n\n- Keep the old tags safe.\n- List the old branches first.",
  ],
])("a repeated rename hides no change in %s", (_title, text) => {
  const changes = changesOf(text, text.replaceAll("-d", "-D").replaceAll("old", "stale"));
  expect(changes.length).toBeGreaterThan(1);
  expect(changes.flatMap(({ rename }) => rename ?? [])).toEqual([]);
});

test("a new or deleted skill loses no guard", () => {
  expect(sentenceChanges(undefined, skillOf(RULE))).toMatchObject([{ fate: "added" }]);
  expect(sentenceChanges(skillOf(RULE), undefined)).toMatchObject([
    { fate: "gone", kind: "guard", isLostGuard: false },
  ]);
});

test("a file that cannot be read loses nothing", () => {
  const before = { "SKILL.md": `${READ} Never guess a checksum.`, "references/x.md": RULE };
  const after = { "SKILL.md": READ, "references/x.md": `${">".repeat(5000)} ${RULE}` };
  expect(changesOf(before, after)).toMatchObject([
    { before: { file: "SKILL.md" }, isLostGuard: false },
  ]);
});

test("parses nothing when no file changed, and compares a pair once", () => {
  const [before, after] = [skillOf(RULE), skillOf(RULE)];
  expect(sentenceChanges(before, after)).toBe(sentenceChanges(before, after));
  expect([before.loaded.size, after.loaded.size]).toEqual([0, 0]);
});

const word = fc.constantFrom(..."tag shelf tray sign push main dry the not before".split(" "));
const sentence = fc
  .tuple(
    fc.constantFrom("Never", "Always", "Only", "Then"),
    fc.array(word, { minLength: 1, maxLength: 5 }),
  )
  .map(([first, rest]) => `${first} ${rest.join(" ")}.`);
const sentences = fc.array(sentence, { maxLength: 8 });
const RUNS = { seed: 13, numRuns: 150 };

test("each sentence is unchanged or in exactly one change", () => {
  const files = (main, other) => ({
    "SKILL.md": [READ, ...main].join("\n\n"),
    "references/x.md": other.join("\n\n"),
  });
  const edits = sentences.chain((pool) => {
    const some = fc.array(
      pool.length > 0 ? fc.oneof(fc.constantFrom(...pool), sentence) : sentence,
    );
    return fc.tuple(some, some, some, some);
  });
  const property = fc.property(edits, ([oldMain, oldOther, newMain, newOther]) => {
    const changes = changesOf(files(oldMain, oldOther), files(newMain, newOther));
    const sides = [
      ["SKILL.md", oldMain, newMain],
      ["references/x.md", oldOther, newOther],
    ] as const;
    for (const [file, old, now] of sides) {
      const left = changes.flatMap(({ before }) => (before?.file === file ? [before] : []));
      const arrived = changes.flatMap(({ after }) => after.filter((each) => each.file === file));
      const distinct = (placed) => [...new Map(placed.map((s) => [s.at.start, s.text])).values()];
      expect(distinct(left)).toHaveLength(left.length);
      expect([...old, ...distinct(arrived)].sort()).toEqual([...now, ...distinct(left)].sort());
    }
  });
  fc.assert(property, RUNS);
});

test("a change of layout gives no change", () => {
  const layout = fc.constantFrom(
    (text) => text.replaceAll(" ", "\n"),
    (text) => text.replace(" ", "\r\n"),
    (text) => text.replace(" ", "\u00a0"),
    (text) => text.replace(/^\w+/, "**$&**"),
    (text) => text.replace(/(\w+)\.$/, "[$1](https://example.com)."),
    (text) => `- ${text}`,
    (text) => `> ${text}`,
  );
  const property = fc.property(fc.array(fc.tuple(sentence, layout)), (items) => {
    const after = items.map(([text, lay]) => lay(text)).join("\n\n");
    expect(changesOf(items.map(([text]) => text).join(" "), after)).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test.each([
  [
    "a sibling in its own section",
    "Only upload signed archives from the release folder.",
    "Only upload signed manifests from the release folder.",
  ],
  [
    "a like guard in another section",
    "Never delete a remote tag without asking.",
    "## Branches\n\nNever delete a remote branch without asking.",
  ],
  [
    "a long guard of the same family",
    "Never run a schema migration against the production database without a verified backup and written approval from the owner.",
    "## Load\n\nNever run a load test against the staging database without written approval from the owner.",
  ],
])("a deleted rule is gone in spite of %s", (_title, rule, rest) => {
  expect(fates(`${rule}\n\n${rest}`, rest)).toEqual(["gone"]);
});
