import { resolve } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { passageChanges } from "../../src/change/passage-changes.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { comparisonOf } from "../../src/follow/comparison.js";
import { skillIn } from "../../src/project/discovery.js";
import { Skill } from "../../src/project/skill.js";
import { Workspace } from "../../src/project/workspace.js";
import { skill } from "../helpers.js";

const RULE = "Never retag a published version.";

function skillOf(text) {
  const folder = resolve("/project/a");
  const file = [resolve(folder, "SKILL.md"), text.startsWith("---") ? text : skill(text)] as const;
  const workspace = new Workspace(new Overlay(NO_FILES, [file]), resolve("/project"));
  return new Skill(workspace, skillIn(workspace, folder)!);
}

const changesOf = (before, after) => passageChanges(comparisonOf(skillOf(before), skillOf(after)));
const summarize = ({ form, fate, signals, kind, isNotable, isLostGuard }) =>
  [form, fate, ...signals, (isNotable || kind !== "prose") && "shown", isLostGuard && "lost"]
    .filter(Boolean)
    .join(" ");
const table = (head) => `| Topic | ${head} |\n|-|-|-|\n| Tags | Sign them | Move them |`;

test.each([
  [
    "a heading over a guard",
    `## Main\n\n${RULE}`,
    `## Mirrors\n\n${RULE}`,
    ["heading reworded shown"],
  ],
  [
    "a heading over prose",
    "## Shed\n\nIt is green.",
    "## Barn\n\nIt is green.",
    ["heading reworded"],
  ],
  [
    "a heading's guard",
    "## Never commit secrets\n\nUse the vault.",
    "## Commit secrets\n\nUse the vault.",
    ["heading reworded negation shown lost"],
  ],
  [
    "a guard's section",
    `## A\n\nGo. ${RULE}\n\n## B\n\nPlay.`,
    `## A\n\nGo.\n\n## B\n\nPlay. ${RULE}`,
    ["sentence moved context shown"],
  ],
  ["a new title", RULE, `# Tags\n\n${RULE}`, ["heading added"]],
  [
    "steps",
    "1. Back up.\n2. Migrate.",
    "1. Migrate.\n2. Back up.",
    Array(2).fill("sentence moved order shown"),
  ],
  [
    "a new step",
    "1. Back up.\n2. Migrate.",
    "1. Back up.\n2. Eat.\n3. Migrate.",
    ["sentence added"],
  ],
  ["a link", "Always obey [it](a.md).", "Always obey [it](b.md).", ["sentence reworded shown"]],
  [
    "a definition",
    "Always obey [it].\n\n[it]: a.md",
    "Always obey [it].\n\n[it]: b.md",
    ["sentence reworded shown"],
  ],
  ["a guard's neighbour", RULE, `${RULE} That was last year.`, ["sentence added shown"]],
  [
    "a guard's code",
    "Never run:\n\n    rm a b",
    "Never run:\n\n    rm a b c",
    ["code reworded shown"],
  ],
  [
    "an example's tag",
    "<good-example>\nGo.\n</good-example>",
    "<bad-example>\nGo.\n</bad-example>",
    ["sentence reworded shown", "sentence reworded"],
  ],
  [
    "a frontmatter comment",
    "---\nname: a # old\n---\n",
    "---\nname: a # new\n---\n",
    ["frontmatter reworded"],
  ],
  ["a mark", "- ❌ Push to main", "- ✅ Push to main", [expect.stringMatching(/shown lost$/)]],
  [
    "a German guard",
    "Lösche niemals 3 alte Tags, Zweige oder Notizen.",
    "Lösche niemals 4 alte Tags.",
    ["sentence reworded shown"],
  ],
  [
    "a German guard word",
    "Lösche niemals ein altes Tag.",
    "Lösche ein altes Tag.",
    ["sentence reworded shown lost"],
  ],
])("reads a change to %s", (_, before, after, expected) => {
  expect(changesOf(before, after).map(summarize)).toEqual(expected);
});

test("cells whose columns swap their heads have another context", () => {
  const changes = changesOf(table("Do | Don't"), table("Don't | Do"));
  expect(changes.flatMap(({ context }) => context?.after ?? [])).toEqual([
    "Tags > Don't",
    "Tags > Do",
  ]);
});

test("a rule that falls past the cut is signalled, and is not lost", () => {
  const changes = changesOf(RULE, `${"word ".repeat(4100)}.\n\n${RULE}`);
  expect(summarize(changes[0]!)).toBe("sentence moved cut shown");
});

/** Each row is one thing to say, and each of its texts is another layout of it. */
const PIECES = [
  ["Never push to main.", "Never push\nto **main**.", "> Never push to main."],
  ["Never push to dev.", "_Never_ push to dev."],
  ["Don't wait.", "Don’t  wait."],
  ["## Rules", "Rules\n-----", "## Rules ##"],
  ["### Rules"],
  ["## Notes"],
  ["```sh\nls -a\n```", "~~~~ sh\nls -a\n~~~~"],
  ["```py\nls -a\n```"],
  ["```sh\nls -A\n```"],
  ["See [it](a.md).", "See\n[it](<a.md>)."],
  ["See [it](b.md)."],
  ['See [it](b.md "now").'],
  ["See it."],
  ["![Map](a.png)"],
  ["![Map](b.png)"],
  ["[spare]: a.md"],
  ["[spare]: b.md"],
  ["<!-- Old note -->", "<!-- Old\nnote -->"],
  ["<!-- New note -->"],
  ["Go ~~fast~~ home.", "Go ~~fast~~\nhome."],
  ["Go ~~slowly~~ home."],
  ["- [ ] Sign.", "* [ ] Sign."],
  ["- [x] Sign.", "+ [X] Sign."],
  ["- Pack.\n- Ship.", "* Pack.\n\n* Ship."],
  ["- Pack.\n  - Ship.", "* Pack.\n    * Ship."],
  ["1. Plan.\n2. Build.", "1) Plan.\n1) Build."],
  ["1. Build.\n2. Plan."],
  ["<good-example>\nRest.\n</good-example>", "<good-example>\n\nRest.\n\n</good-example>"],
  ["<bad-example>\nRest.\n</bad-example>"],
  [table("Do | Don't"), table("Do   |   Don't")],
  [table("Don't | Do")],
];
const KEYS = [
  ["tools: [Read, Grep]", "tools:\n  - Read\n  - 'Grep'"],
  ["tools: [Read]"],
  ["tools: [Read] # Few"],
  ["model: small", 'model:   "small"'],
];
const pieces = fc.array(fc.nat(PIECES.length - 1), { maxLength: 6 });
const file = fc.record({ key: fc.nat(KEYS.length - 1), pieces });
const layouts = fc.array(fc.nat(5), { minLength: 8, maxLength: 8 });
const RUNS = { seed: 20, numRuns: 200 };

function write({ key, pieces }, layout) {
  const lay = (texts, at) => texts[layout[at] % texts.length];
  const body = pieces.map((piece, at) => lay(PIECES[piece], at + 1)).join("\n\n");
  return `---\nname: a\n${lay(KEYS[key], 0)}\n---\n\n${body}\n`;
}

test("versions that differ only in layout have no change", () => {
  const property = fc.property(file, layouts, layouts, (content, one, other) => {
    expect(changesOf(write(content, one), write(content, other)).map(summarize)).toEqual([]);
  });
  fc.assert(property, RUNS);
});

test("versions that differ in more than layout have a change", () => {
  const edited = fc.tuple(file, file, fc.nat(6), fc.nat(6)).chain(([old, other, from, to]) => {
    const moved = old.pieces
      .toSpliced(from, 1)
      .toSpliced(to, 0, ...old.pieces.slice(from, from + 1));
    const edits = fc.constantFrom(
      { ...old, key: other.key },
      { ...old, pieces: moved },
      { ...old, pieces: old.pieces.toSpliced(from, to % 2, ...other.pieces.slice(0, 1)) },
      other,
    );
    return fc.tuple(fc.constant(old), edits);
  });
  const property = fc.property(edited, layouts, layouts, ([old, now], one, other) => {
    fc.pre(write(old, one) !== write(now, one));
    expect(changesOf(write(old, one), write(now, other))).not.toEqual([]);
  });
  fc.assert(property, RUNS);
});
