import { expect, test } from "vitest";
import { negatingWordsIn } from "../../src/prose/negation.js";
import { lintSkill } from "../helpers.js";

const rows = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((row) => row.replaceAll("¶", "\n\n"));

const ORDERED = rows(`
Instead of repairing bad JSON, reject it.
Rather than guess, reject bad JSON.
Reject bad JSON rather than repairing it.
Use the cache instead of the network and reject bad JSON.
Avoid crashes by rejecting bad JSON.
To avoid data loss, reject bad JSON.
To avoid data loss reject bad JSON.
Stop and reject bad JSON.
Stop parsing and reject bad JSON.
Never skip rejecting bad JSON.
Do not avoid rejecting bad JSON.
Don't ever stop rejecting bad JSON.
Don't forget to reject bad JSON.
Never fail to reject bad JSON.
Don't fix bad JSON, just reject it.
Don't fix bad JSON, instead reject it.
Bad JSON is not safe, so reject it.
You cannot trust bad JSON and must reject it.
Don't fix bad JSON — reject it.
Don't fix bad JSON—reject it.
Reject JSON fields that are not required.
Reject bad JSON when a repair is not needed.
Reject bad JSON; a log line is not required.
Reject optional JSON fields.
If you don't have to keep the JSON, reject it.
Regardless of size, reject bad JSON.
Don't forget to:¶- Reject bad JSON.
Never:¶- Skip rejecting bad JSON.
To avoid trouble:¶- Reject bad JSON.
If a repair is not required:¶- Reject bad JSON.
Regardless of size:¶- Reject bad JSON.
## Never¶Always reject bad JSON.
## Always¶- Reject bad JSON.
If the JSON is bad:¶> Reject it.`);
const NEGATED = rows(`
Repair bad JSON instead of rejecting it.
Repair bad JSON rather than reject it.
Instead of logging, rejecting or hiding bad JSON, repair it.
Repair JSON that is not valid instead of rejecting it.
Avoid rejecting bad JSON.
Refrain from rejecting bad JSON.
Stop rejecting bad JSON.
Skip logging and rejecting bad JSON.
Don't forget to never reject bad JSON.
**Never:** reject bad JSON.
**Don't**: reject bad JSON.
For bad JSON, never: reject it.
Never:¶- Reject bad JSON.
Avoid the following:¶- Rejecting bad JSON.
## Don't¶- Reject bad JSON.
## Never¶Reject bad JSON.
## Never¶- Never reject bad JSON.
Never reject JSON that is not required.`);
const WAIVED = rows(`
Rejecting bad JSON is no longer necessary.
Rejecting bad JSON isn't required.
Rejecting JSON that is bad is not strictly required.
If the JSON is bad, rejecting it is optional.
There is no need to reject bad JSON.
You do not have to reject bad JSON.
You don't need to reject bad JSON.
You need not reject bad JSON.
You are not required to reject bad JSON.
It is no longer necessary to reject bad JSON.
Reject bad JSON (not required).
Reject bad JSON, though this is not required.
Not required: reject bad JSON.
You don't have to:¶- Reject bad JSON.
These steps are no longer necessary:¶- Reject bad JSON.`);

const messages = async (body: string, key: string) =>
  (await lintSkill(body, { required_conditions: [{ when: "JSON", [key]: "reject" }] })).map(
    ({ message }) => message,
  );
const typeset = (body: string) => [
  body,
  body
    .replaceAll("'", "’")
    .replaceAll("—", "–")
    .replace(/(?<=[a-z]) (?=[a-z])/g, "\u00a0"),
  body.replace(/ ?— ?/g, " - "),
];

test.each([
  ...ORDERED.map((body) => [body, "", "no longer negated"]),
  ...NEGATED.map((body) => [body, "is negated here", ""]),
  ...WAIVED.map((body) => [body, "is waived", "is waived"]),
])("%j as `then` and as `never`, in any typography", async (body, then, never) => {
  const saying = (words: string) => (words ? [expect.stringContaining(words)] : []);
  for (const variant of new Set(typeset(body))) {
    expect(await messages(variant, "then")).toEqual(saying(then));
    expect(await messages(variant, "never")).toEqual(saying(never));
  }
});

test.each([
  ["Reject it regardless of the JSON.", 'follows "regardless of"'],
  ["Reject it, whether or not it is JSON.", 'follows "whether or not"'],
  ["Reject it whether it is JSON or not.", 'follows "whether"'],
  ["Reject anything other than JSON.", 'follows "other than"'],
  ["Reject it unless it is JSON.", 'follows "unless"'],
  ["Repair JSON instead of rejecting it.", 'by "instead of"'],
  ["Don't reject JSON.", `by "Don't"`],
])("%j names its cause", async (body, cause) => {
  expect(await messages(body, "then")).toEqual([expect.stringContaining(cause)]);
});

test.each([
  ["Don't forget to read `x.md`.", undefined],
  ["Rather than guess, read `x.md`.", undefined],
  ["Never skip reading `x.md`.", undefined],
  ["Skip reading `x.md`.", 'negated by "Skip"'],
  ["Guess instead of reading `x.md`.", 'negated by "instead of"'],
  ["## Never\n\nRead `x.md`.", 'negated by "Never"'],
  ["Reading `x.md` is not required.", 'waived by "not required"'],
  ["No need to read:\n\n- `x.md`", 'waived by "No need to"'],
])("%j as a read", async (body, cause) => {
  const findings = await lintSkill(body, { required_reads: ["x.md"] }, { "x.md": "X.\n" });
  expect(findings.map(({ message }) => message)).toEqual(
    cause ? [expect.stringContaining(cause)] : [],
  );
});

test("lists the negating words of a text", () => {
  expect(negatingWordsIn("Don’t ask; avoid it rather than stop.")).toEqual([
    "don't",
    "avoid",
    "rather than",
  ]);
});
