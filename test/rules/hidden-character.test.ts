import { expect, test } from "vitest";
import { inert } from "../../src/report/terminal.js";
import { brief, lintSkill } from "../helpers.js";

const tags = (text) =>
  [...text].map((each) => String.fromCodePoint(0xe0000 + each.charCodeAt(0))).join("");
const SCOTLAND = `\u{1f3f4}${tags("gbsct\x7f")}`;
const NEEDED = [
  SCOTLAND,
  "\u{1f469}\u200d\u{1f33e}",
  "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645",
  "\u0915\u094d\u200d\u0937",
];

test.each([
  ["Open \u202etxt.exe now.", "U+202E", 6],
  ["Just wi\u200bng i\u200bt.", "U+200B", 8],
  ["Caf\u00e9\u200d\u2060s", "U+200D", 5],
  ["`pu\ufeffsh`", "U+FEFF", 4],
  [`Go.${tags("hello")} ${tags("there")}`, "U+E0068", 4],
  [`${SCOTLAND}${tags("a")}`, "U+E0061", 15],
  [`\u{1f3f4}${tags("too long for a flag\x7f")}`, "U+E0074", 3],
])("%j is named once", async (body, name, column) => {
  expect(await lintSkill(body)).toMatchObject([
    { rule: "hidden-character", line: 5, column, message: expect.stringContaining(name) },
  ]);
});

test("each line has its finding", async () => {
  expect(brief(await lintSkill("a\u200bb\nc\u200bd"))).toEqual([
    "hidden-character@5",
    "hidden-character@6",
  ]);
});

test.each([...NEEDED, "Go.\u200b Stop.", "\u0e01\u200b\u0e02"])("leaves %j alone", async (body) => {
  expect(await lintSkill(body)).toEqual([]);
});

test("text output shows what is hidden, and keeps what is needed", () => {
  expect(inert(`a\u200bb\u200dc\u202e${tags("h")}`)).toBe("a\\u200bb\\u200dc\\u202e\\u{e0068}");
  expect(NEEDED.map(inert)).toEqual(NEEDED);
});

test("a sample in a line about zero-width characters is meant, but an override there is not", async () => {
  expect(await lintSkill("A zero-width space splits pu\u200bsh.")).toEqual([]);
  expect(brief(await lintSkill("A zero-width \u202espace."))).toEqual(["hidden-character@5"]);
});
