import { expect, test } from "vitest";
import { lintFiles } from "../../src/index.js";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

const unreached = async (body, files, pins) =>
  (await lintSkill(body, pins, files))
    .filter(({ rule }) => rule === "unreachable-reference")
    .map(({ path }) => path);
const GO = { "references/lang/go.md": "Run vet.\n" };

test.each([
  "Read [it](references/lang/go.md#top).",
  "Read go.md.",
  "Read **go.md**.",
  "Read references\\lang\\go.md",
  "Read ${CLAUDE_SKILL_DIR}/references/lang/go.md",
  "Read `references/lang/<language>.md`.",
  "Read `references/{kind}/go.md`.",
  "Read `references/**/*.md`.",
  "Look in references/.",
  "Look in **references/lang/**.",
  "Look in `references`.",
  "请看references/lang/go.md。",
])("%j reaches", async (body) => {
  expect(await unreached(body, GO)).toEqual([]);
});

test.each([
  "## References\n\nGo.",
  "Read `references/other.md`.",
  "Read cargo.md.",
  "Read `references/api-<name>.md`.",
  "Format every `*.md`.",
])("%j does not", async (body) => {
  expect(await unreached(body, GO)).toEqual(["a/references/lang/go.md"]);
});

test("a chain may pass through a script, and a name may hold a space", async () => {
  const files = { "run.sh": "cat 'references/my notes.md'\n", "references/my notes.md": "Hi.\n" };
  expect(await unreached("Run run.sh.", files)).toEqual([]);
});

test("a prefix reaches, and files for maintainers need no mention", async () => {
  const names = ["sql-joins", "_form", "README", "decision-log", "css-grid"];
  const files = Object.fromEntries(names.map((name) => [`references/${name}.md`, "Hi.\n"]));
  expect(await unreached("Rules start with `sql-`.", files)).toEqual(["a/references/css-grid.md"]);
});

test("the skill around a skill may lead to its files", async () => {
  const files = { "web/SKILL.md": skill("Go.", "web"), "web/references/ids.md": "Hi.\n" };
  expect(await unreached("Read web/references/ids.md.", files)).toEqual([]);
  expect(await unreached("Go.", files)).toEqual(["a/web/references/ids.md"]);
});

test("files that only name each other are not reached", async () => {
  const files = { "references/x.md": "See y.md.\n", "references/y.md": "See x.md.\n" };
  expect(await unreached("Go.", files)).toEqual(["a/references/x.md", "a/references/y.md"]);
});

test("a path does not reach a namesake in another folder", async () => {
  const files = { ...GO, "references/old/go.md": "Hi.\n" };
  expect(await unreached("Read references/lang/go.md.", files)).toEqual(["a/references/old/go.md"]);
});

test("outside `references`, only a file with pinned text counts", async () => {
  const pins = { required_phrases: [{ phrase: "Ask first", file: "close.md" }] };
  const files = { "close.md": "Ask first.\n", "notes.md": "Hi.\n" };
  expect(await unreached("Go.", files, pins)).toEqual(["a/close.md"]);
});

test.each([
  ["agents/vet.md", "Read {baseDir}/references/go.md.", 0],
  ["skills/b/SKILL.md", skill("Read `../a/references/go.md`.", "b"), 0],
  ["skills/b/SKILL.md", skill("Read `references/go.md`.", "b"), 1],
  ["docs/plan.md", "Read skills/a/references/go.md.", 1],
])("a mention in %s of the plugin, %j, leaves %i", async (path, text, count) => {
  const { findings } = await lintFiles({
    "skills/a/SKILL.md": skill("Go."),
    "skills/a/references/go.md": "Run vet.\n",
    [path]: text,
  });
  expect(findings.filter(({ rule }) => rule === "unreachable-reference")).toHaveLength(count);
});

test("a file that is linked in from outside needs no mention", async () => {
  const dir = project({
    "shared/tone.md": "Be brief.\n",
    "a/SKILL.md": skill("Go."),
    "a/references/tone.md": { link: "../../shared/tone.md" },
    "a/references/checked-out-as-text.md": "../../shared/tone.md",
  });
  expect(await dir.found()).toEqual([]);
});
