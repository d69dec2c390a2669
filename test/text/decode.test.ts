import fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "../../src/text/decode.js";

const line = fc.string({ unit: fc.constantFrom("a", "é", "🎉", "\uFFFD", "\uFEFF") });
const ending = fc.constantFrom("\n", "\r\n", "\r");
const fault = fc.constantFrom([0xe9], [0xc3], [0xef, 0xbf], [0xf0, 0x9f, 0x8e], [0x80], [0]);

test("bytes that are not UTF-8 text are reported on their own line", () => {
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), ending, fault, line, (lines, eol, bad, rest) => {
      const before = Buffer.from(lines.join(eol));
      expect(decode(before)).toBe(lines.join(eol));
      for (const after of ["", rest, eol + rest]) {
        const bytes = Buffer.concat([before, Buffer.from(bad), Buffer.from(after)]);
        expect(() => decode(bytes)).toThrow(`line ${lines.length} `);
      }
    }),
    { seed: 3 },
  );
});
