import { expect, it } from "vitest";
import { lintSkill } from "../helpers.js";

const messages = async (body, pins) =>
  (await lintSkill(body, pins))
    .filter(({ rule }) => rule.endsWith("-phrase"))
    .map(({ message }) => message);

it.each([
  ["See the [guide](a.md).", true],
  ["See the [**guide**](./a.md).", true],
  ["See the guide.", true],
  ["See [the](b.md) guide.", true],
  ["See the [guide](b.md).", false],
  ["See [the guide](b.md).", false],
  ["See the [guide][g].\n\n[g]: b.md", false],
])("a quoted link in %j matches: %s", async (body, matches) => {
  const phrases = ["See the [guide](a.md)"];
  expect(await messages(body, { required_phrases: phrases })).toHaveLength(matches ? 0 : 1);
  expect(await messages(body, { forbidden_phrases: phrases })).toHaveLength(matches ? 1 : 0);
});

it.each([
  ["[//]: # (keep this)", "[//]: # (keep this)"],
  ["[//]: # (keep this)", { pattern: String.raw`\[//\]:\s+# \(keep` }],
  ['See [a](a.md "The guide").', '[a](a.md "The guide")'],
  ['See [a](a.md "The guide").', { pattern: String.raw`\]\(a\.md "The \w+"\)` }],
  ['[a]: a.md "The guide"', '[a]: a.md "The guide"'],
])("%j is seen by %j, unless it is commented out", async (body, pin) => {
  const pins = { required_phrases: [pin] };
  expect(await messages(body, pins)).toEqual([]);
  expect(await messages(`<!-- ${body} -->`, pins)).toHaveLength(1);
});

it.each([
  ["[//]: # (Never push)", "a comment of the form"],
  ['[a](a.md "Never push")', "a link's title"],
  ["<<<<<<< a\nNever push\n=======\nb\n>>>>>>> b", "a merge conflict"],
])("says why %j does not count", async (body, cause) => {
  expect((await messages(body, { required_phrases: ["Never push"] }))[0]).toContain(cause);
});
