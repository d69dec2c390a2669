import { expect, it } from "vitest";
import { contentOf, quotingOf } from "../../../src/import/python/lower/strings.js";

function valueOf(literal: string): string | undefined {
  const quoting = quotingOf(literal);
  return contentOf(literal.slice(quoting.opening, -quoting.closing), quoting);
}

it.each([
  [String.raw`"a\n\t\"\\n"`, 'a\n\t"\\n'],
  [String.raw`'\x41\101\u2014\U0001F331'`, "AA—🌱"],
  [String.raw`"\d\."`, "\\d\\."],
  [String.raw`R"\n\""`, '\\n\\"'],
  ['"""a\\\nb\n"c" """', 'ab\n"c" '],
  [String.raw`b"\xe2\x80\x94\u2014"`, "—\\u2014"],
  ['f"{{a}}"', "{a}"],
  ['"{{a}}"', "{{a}}"],
  [String.raw`"\N{EM DASH}"`, undefined],
  [String.raw`b"\xe2"`, undefined],
])("reads the literal %s", (literal, value) => {
  expect(valueOf(literal)).toBe(value);
});
