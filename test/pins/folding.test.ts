import fc from "fast-check";
import { expect, test } from "vitest";
import { Document } from "../../src/document/document.js";
import { foldTypography } from "../../src/document/typography.js";
import { findMatches } from "../../src/pins/match.js";
import { wordDiff } from "../../src/compare/word-diff.js";
import { isImplied } from "../../src/pins/strictness.js";
import { searchForTerm } from "../../src/prose/terms.js";
import { lintSkill, skill } from "../helpers.js";

function found(text: string, needle: object) {
  const document = new Document("a.md", text);
  const matches = findMatches(needle, { document, spans: [document.whole] });
  return matches.map((match) => document.slice(match));
}
const rulesOf = async (text: string, pins: object) =>
  (await lintSkill("", pins, { "SKILL.md": text.startsWith("---") ? text : skill(text) }))
    .map(({ rule }) => rule)
    .filter((rule) => rule !== "hidden-character");

test.each<[string, object, number]>([
  ["Don’t ask.", { phrase: "Don't ask" }, 1],
  ["Don't ask.", { phrase: "Don’t ask" }, 1],
  ["Don’t ask.", { phrase: "Don't ask", raw: true }, 0],
  ["Don’t ask. Don't ask.", { phrase: "Don't ask" }, 2],
  ["Stop -- ask. Stop—ask. Stop - ask. Stop---ask.", { phrase: "Stop — ask" }, 4],
  ["Stop -- ask. Stop-ask.", { phrase: "Stop—ask" }, 2],
  ["Run push -force.", { phrase: "push --force" }, 0],
  ["Run push --force.", { phrase: "push — force" }, 0],
  ["Run `git checkout - a`.", { phrase: "`git checkout -- a`" }, 0],
  ["A well-known step - yes.", { phrase: "—" }, 0],
  ["One - two.", { pattern: "\\w \\u2014 \\w" }, 0],
  ["One — two.", { pattern: "(?![\\x00-\\x7f])." }, 1],
  ["A & b.", { phrase: "&amp;" }, 0],
  ["A &amp; b.", { pattern: "&(?!amp;)" }, 0],
  ["Write `a &lt; b`.", { phrase: "a < b" }, 0],
  ["Never&#x20;**push**.", { phrase: "Never push.", whole_sentence: true }, 1],
  ["\u200bNever push\u200b.", { phrase: "Never push.", whole_sentence: true }, 1],
  ["Never push to [main](x) twice.", { phrase: "Never push to main", whole_sentence: true }, 0],
  [
    "Fetch <https://a.example/b>.",
    { phrase: "Fetch https://a.example/b.", whole_sentence: true },
    1,
  ],
  ["Read the guide now.", { phrase: "Read the [guide](a.md) now" }, 1],
  ["Read [a.md](a.md).", { phrase: "Read a.md" }, 1],
  ["Edit the <a> file.", { phrase: "Edit the file" }, 0],
  ["**Done:** *don’t* ask", { phrase: "**Done:** don't ask" }, 1],
  ["強制的に\n[送信](x)する", { phrase: "強制的に送信する" }, 1],
  ["Don’t push.", { pattern: "(?<!Don't )push" }, 0],
  ["Do <b>not</b> push.", { pattern: "(?<!not )push" }, 0],
  ["Do not\u00a0[push](x).", { pattern: "(?<!not )push" }, 0],
  ["Do [push](x), it’s fine.", { pattern: "(?<!not )push" }, 1],
  ["Don’t read [it](a.md).", { pattern: "(?<!Don't )read.*a\\.md" }, 0],
  ["Do read [it](a.md).", { pattern: "(?<!Don't )read.*a\\.md" }, 1],
  ["[Run](a.sh) it.", { pattern: "^(?!.*\\.sh).*it" }, 0],
  ["<<<<<<< HEAD\nGo.\n=======\nStop.\n>>>>>>> b\n", { phrase: "Go.", raw: true }, 0],
  ['[a](b "<!-- x")', { phrase: "<!-- x" }, 0],
  ["See [a.md](b).", { pattern: "(?<!\\[)a\\.md" }, 0],
])("%j holds %j in %i places", (text, needle, count) => {
  expect(found(text, needle)).toHaveLength(count);
});

test("a description is folded", async () => {
  const text = "---\nname: a\ndescription: Ships. Don’t ask the <b>user</b>.\n---\nText.\n";
  const pin = { phrase: "Don't ask the user", in: "description", whole_sentence: true };
  expect(await rulesOf(text, { required_phrases: [pin] })).toEqual([]);
});

test("a section's name matches however its dash is set", async () => {
  const names = ["Step 1 *", "Step 1—Go", "Step 1 -- Go", "* Go"];
  expect(await rulesOf("## Step 1 – Go\n\nText.\n", { required_sections: names })).toEqual([]);
});

test("a dash after a term does not turn it, and a hyphen does", () => {
  expect(searchForTerm("read")("Read—only then write.")).toHaveLength(1);
  expect(searchForTerm("read")("It is read\u2011only.")).toEqual([]);
});

test("plain texts that differ in dashes fold alike", () => {
  const forms = ["a—b", "a — b", "a -- b", "a&mdash;b", "a---b"].map(foldTypography);
  expect(new Set(forms)).toEqual(new Set(["a-b"]));
  expect(foldTypography("push --force &#99999999; &nope;")).toBe("push --force &#99999999; &nope;");
});

test("a diff names the code point of look-alike words only", () => {
  expect(wordDiff("Don't push", "Don’t push")).toBe("[-Don't-]{+Don’t+} (U+2019) push");
  expect(wordDiff("to main", "to m\u0430in")).toContain("(U+0430)");
  expect(wordDiff("to main", "to café")).toBe("to [-main-]{+café+}");
});

test("a pin that differs in typography asks for the same", () => {
  expect(isImplied({ phrase: "Don't go - ask" }, { phrase: "Don’t go—ask" }, true)).toBe(true);
  expect(isImplied({ phrase: "Don't", raw: true }, { phrase: "Don’t", raw: true })).toBe(false);
  expect(isImplied({ phrase: "—" }, { phrase: "-" })).toBe(false);
});

const FORMS: Record<string, string[]> = {
  "'": ["’", "&#39;", "&rsquo;"],
  '"': ["“", "”", "&quot;"],
  "-": ["\u2010", "\u2011", "–"],
  " ": ["\u00a0", "\u2009", "&nbsp;", "&#x20;"],
  u: ["u\u200b", "\u200eu", "u\u00ad"],
  main: ["[main](https://example.com)", "<b>main</b>", "<code>main</code>"],
};
const typeset = (text: string) =>
  fc
    .tuple(
      ...text.split(/(main|['" u-])/).map((part) => fc.constantFrom(part, ...(FORMS[part] ?? []))),
    )
    .map((parts) => parts.join(""));

test("typography never alters a verdict", async () => {
  const heading = "What's a follow-up";
  const rule = `Don't force-push "main" - ask.`;
  const condition = "If the user's check-in fails, run the clean-up.";
  const pins = {
    required_sections: [heading, "What's missing"],
    required_phrases: [
      { phrase: rule, section: heading },
      { pattern: 'Don\'t force-\\w+ "main"' },
      { pattern: "(?<!Don't )force-push" },
    ],
    forbidden_phrases: ["force-push", { pattern: '"main"(?! - ask)' }],
    required_conditions: [
      { when: "user's check-in", then: "clean-up" },
      { when: "user's check-in", then: "force-push" },
    ],
  };
  const verdict = async (...[title, first, second]: string[]) =>
    (await rulesOf(`## ${title}\n\n${first}\n\n${second}\n`, pins)).sort();
  const expected = [
    "forbidden-phrase",
    "required-condition",
    "required-phrase",
    "required-section",
  ];
  expect(await verdict(heading, rule, condition)).toEqual(expected);
  await fc.assert(
    fc.asyncProperty(typeset(heading), typeset(rule), typeset(condition), async (...texts) => {
      expect(await verdict(...texts)).toEqual(expected);
    }),
    { seed: 11, numRuns: 40 },
  );
});

test("a folded match maps back to where it is written, on either side", () => {
  const rule = `Don't push "main" to a follow-on`;
  fc.assert(
    fc.property(typeset("It's our main - go."), typeset(rule), typeset(rule), (a, b, phrase) => {
      expect(found(`${a} ${b}. ${a}`, { phrase })).toEqual([b]);
    }),
    { seed: 11, numRuns: 100 },
  );
});
