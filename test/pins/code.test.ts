import { resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sentenceChanges } from "../../src/change/wording-changes.js";
import { Document } from "../../src/document/document.js";
import { NO_FILES, Overlay } from "../../src/files/overlay.js";
import { findSentences, quoteSentence } from "../../src/pins/sentence.js";
import { skillIn } from "../../src/project/discovery.js";
import { Skill } from "../../src/project/skill.js";
import { Workspace } from "../../src/project/workspace.js";
import { differsOnlyInTrivia } from "../../src/prose/trivia.js";
import { sentencesIn } from "../../src/passages/sentences.js";
import { project } from "../command.js";
import { lintSkill, skill } from "../helpers.js";

function skillOf(body) {
  const folder = resolve("/project/a");
  const files = new Overlay(NO_FILES, [[resolve(folder, "SKILL.md"), skill(body)]]);
  const workspace = new Workspace(files, resolve("/project"));
  return new Skill(workspace, skillIn(workspace, folder)!);
}

const fates = (before, after) =>
  sentenceChanges(skillOf(before), skillOf(after)).map(({ fate }) => fate);

/** Pins the sentence of `before` as init does, and looks for it in `after`. */
function stillHolds(before, after) {
  const sentence = quoteSentence(sentencesIn(new Document("a.md", before))[0]!);
  const document = new Document("a.md", after);
  return findSentences({ sentence }, { document, spans: [document.body] }).length > 0;
}

const rulesOf = async (body, pins) => (await lintSkill(body, pins)).map(({ rule }) => rule);
const fenced = (code) => `\`\`\`sh\n${code}\n\`\`\``;

describe("any code span", () => {
  const character = fc.constantFrom(..."adD1-–—*_.!?:;,'’\"“<>=&|\\/[]()~…✅\u00a0\u200b");
  const word = fc.string({ unit: character, minLength: 1, maxLength: 4 });
  const code = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
  const frame = fc.constantFrom("Never run § here.", "Never run §.", "Never run §", "§ is banned.");
  const fill = (text, inside) => text.replace("§", () => `\`${inside}\``);
  const runs = { seed: 18, numRuns: 300 };

  test("one changed, lost or added character fails the pin, and diff lists it", () => {
    const edit = fc.tuple(fc.nat(), fc.nat(1), fc.oneof(character, fc.constant("")));
    const property = fc.property(frame, code, edit, (text, old, [place, lost, added]) => {
      const at = place % (old.length + 1);
      const now = old.slice(0, at) + added + old.slice(at + lost);
      // A pin's one space stands for any gap.
      fc.pre(now !== old && now !== "" && now.replace(/ +/g, " ") !== old);
      const [before, after] = [fill(text, old), fill(text, now)];
      expect(stillHolds(before, before)).toBe(true);
      expect(stillHolds(before, after)).toBe(false);
      expect(fates(before, after)).not.toEqual([]);
      expect(differsOnlyInTrivia(before, after)).toBe(false);
    });
    fc.assert(property, runs);
  });

  test("wrapping it, CRLF and bold are layout", () => {
    const gap = fc.constantFrom(" ", "  ");
    const wrap = fc.constantFrom("\n", "\r\n", "\n  ");
    const property = fc.property(code, gap, wrap, (start, space, lineBreak) => {
      const before = fill("Never run § here.", `${start}${space}now`);
      const after = fill("**Never** run **§** here.", `${start}${lineBreak}now`);
      expect(stillHolds(before, after)).toBe(true);
      expect(fates(before, after)).toEqual([]);
    });
    fc.assert(property, { ...runs, numRuns: 100 });
  });
});

test.each([
  [{ sentence: "Don't run git log -- a" }, "Don’t run `git log -- a`.", true],
  [{ sentence: "Run git log -- a." }, "Run `git log - a`.", false],
  [{ sentence: "Run `a b`." }, "Run `a   b`.", true],
  [{ sentence: "Run `a   b`." }, "Run `a b`.", false],
  [{ sentence: "Run `ls -d`.", ignore_case: true }, "RUN `ls -D`.", true],
  [{ sentence: "Stop.", lead_in: "After `a -- b`:" }, "After `a -- b`:\n\n- Stop.", true],
  [{ sentence: "Stop.", lead_in: "After `a -- b`:" }, "After `a - b`:\n\n- Stop.", false],
  [{ phrase: "git log -- a" }, fenced("git log - a"), false],
  [{ phrase: "push --force" }, "Never `push ‐‐force`.", false],
  [{ phrase: 'echo "a"' }, fenced("echo “a”"), false],
  [{ phrase: 'Don\'t `echo "a"`' }, 'Don’t **`echo\n"a"`**.', true],
  [{ phrase: "a=`date` b=1" }, fenced("a=`date`\n  b=1"), true],
  [{ pattern: 'echo "\\w"' }, fenced("echo “a”"), false],
  [{ pattern: "Don't echo \\S+ now" }, "Don’t `echo “a”` now.", true],
])("%j in %j holds: %s", async (entry, body, holds) => {
  const rules = await rulesOf(body, { required_phrases: [entry] });
  expect(rules.includes("required-phrase")).toBe(!holds);
});

test("a ban still sees through the typography of code", async () => {
  const forbidden_phrases = ['echo "a"', { pattern: 'echo "\\w"' }];
  const rules = await rulesOf(fenced("echo “a”"), { forbidden_phrases });
  expect(rules).toEqual(["forbidden-phrase", "forbidden-phrase"]);
});

test("the code of a condition's term keeps its case", async () => {
  const pins = { required_conditions: [{ when: "merged", then: "`branch -d`" }] };
  expect(await rulesOf("Once merged, run `git branch -d`.", pins)).toEqual([]);
  expect(await rulesOf("Once merged, run `git branch -D`.", pins)).toEqual(["required-condition"]);
});

test.each([
  ["Always run `a b` first.", "Always run `a  b` first.", "reworded"],
  ["Always delete with `-d` here.", "## Always delete with `-d` here.", "moved"],
  ["Always delete with `-d` here.", "## Always delete with `-D` here", "reworded"],
  ["Always stop if n < 3.", "## Always stop if n > 3", "reworded"],
])("from %j to %j is %s", (before, after, fate) => {
  expect(fates(before, after)).toEqual([fate]);
});

const asSentence = (text) => [text, { sentence: text }];
const inBlock = (code) => [fenced(code), { phrase: code }];

test.each([
  [asSentence("Delete with `git branch -d`."), asSentence("Delete with `git branch -D`."), true],
  [asSentence("Never commit `.env*` here."), asSentence("Never commit `.env` here."), true],
  [asSentence("Stop if a && b."), asSentence("Stop if a || b."), true],
  [inBlock("rm -r build/*"), inBlock("rm -r build/"), true],
  [asSentence("Run the `tests` now."), asSentence("Run tests now."), false],
])("a pin that follows %j to %j is weakened: %s", async (before, after, isWeakened) => {
  const side = ([body, entry]) => ({
    "a/SKILL.md": skill(body),
    "a/invariants.yaml": { required_phrases: [entry] },
  });
  const { stdout } = await project(side(before))
    .commit()
    .write(side(after))
    .run(["--base", "HEAD"]);
  expect(stdout.includes("weakened-invariant")).toBe(isWeakened);
});

test("code in a section's name keeps its case", async () => {
  const pins = { required_phrases: [{ phrase: "Go", section: "with `-f`" }] };
  expect(await lintSkill("## With `-f`\n\nGo.", pins)).toEqual([]);
  expect(await lintSkill("## With `-F`\n\nGo.", pins)).toHaveLength(1);
});

test("a term in backticks is no part of a longer word of code", async () => {
  const pins = { required_conditions: [{ when: "merged", never: "`push --force`" }] };
  const rule = (code) => lintSkill(`Once it is merged, never run \`${code}\`.`, pins);
  expect(await rule("git push --force origin")).toEqual([]);
  expect(await rule("git push --force-with-lease")).toHaveLength(1);
});

test("a backtick inside code is code", () => {
  expect(differsOnlyInTrivia("Run ``echo `id` -u`` now.", "Run ``echo id -u`` now.")).toBe(false);
});

test("an entry whose anchor has one alias can be retired", async () => {
  const pins =
    "required_phrases:\n  - { id: x, phrase: Gone, why: &w because }\n  - { phrase: Go, why: *w }\n";
  const files = project({ "a/SKILL.md": skill("Go."), "a/invariants.yaml": pins });
  expect((await files.run(["update", "--retire", "x"])).status).toBe(0);
  expect(files.read("a/invariants.yaml")).toBe(
    "required_phrases:\n  - { phrase: Go, why: because }\n",
  );
});
