import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { convertRegex, escapeRegex, FLAGS } from "../../../src/import/python/runtime/regex.js";

function finds(pattern: string, text: string, bits = 0): boolean {
  const converted = convertRegex(pattern, bits);
  if ("refused" in converted) throw new Error(converted.refused);
  return new RegExp(converted.source, converted.flags).test(text);
}

describe("a Python pattern in JavaScript", () => {
  it.each([
    ["(?i)frost", "FROST", "thaw"],
    ["(?s)a.b", "a\nb", "ab"],
    ["(?m)^b$", "a\nb\nc", "a b"],
    ["^b", "b", "a\nb"],
    ["b$", "b\n", "b\nc"],
    ["b\\Z", "b", "b\n"],
    ["(?m)\\Ab", "b", "a\nb"],
    ["(?m)^b\\Z", "a\nb", "b\nc"],
    ["(?P<w>a)(?P=w)", "aa", "ab"],
    ["^a{,2}b", "aab", "aaab"],
    ["a{x}", "a{x}", "ax"],
    ["[]a]", "]", "b"],
    ["[^]a]", "b", "]"],
    ["^\\w+$", "café", "ca-fé"],
    ["^[\\w-]+$", "ca-fé", "ca fé"],
    ["(?a)^\\w+$", "cafe", "café"],
    ["\\bété\\b", "un été", "répété"],
    ["(?x) a \\  b  # why\n [ ]c", "a b c", "abc"],
    ["a(?#note)b", "ab", "a b"],
    ["[🌱🌿]", "🌿", "🌲"],
    ["\\U0001F331\\-\\w", "🌱-a", "🌱a"],
  ])("%j finds %j and not %j", (pattern, yes, no) => {
    expect([finds(pattern, yes), finds(pattern, no)]).toEqual([true, false]);
  });

  it("takes flags beside the pattern", () => {
    expect(finds("^A.b", "x\na\nb", FLAGS.i | FLAGS.m | FLAGS.s)).toBe(true);
  });

  it.each([
    "a++",
    "a{2}+",
    "(?>a)",
    "(?i:a)b",
    "(a)?(?(1)b|c)",
    "\\N{DASH}",
    "[\\W_]",
    "(a",
    "a\\",
  ])("refuses %j", (pattern) => expect(convertRegex(pattern, 0)).toHaveProperty("refused"));

  it("finds any escaped text, and only that", () => {
    const property = fc.property(fc.string({ unit: "grapheme" }), fc.string(), (wide, plain) => {
      const pattern = `\\A${escapeRegex(wide + plain)}\\Z`;
      expect([finds(pattern, wide + plain), finds(pattern, `${wide}x${plain}`)]).toEqual([
        true,
        false,
      ]);
    });
    fc.assert(property, { seed: 1 });
  });
});
