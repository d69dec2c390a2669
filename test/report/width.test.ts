import fc from "fast-check";
import stringWidth from "fast-string-width";
import { expect, it } from "vitest";
import { fit, keepEnd, keepStart, widthOf } from "../../src/report/width.js";

it("counts the columns of wide, combined and joined characters", () => {
  expect(["tag", "发布", "e\u0301", "⚠️", "👩‍💻"].map(widthOf)).toEqual([3, 4, 1, 2, 2]);
});

it("agrees with the library on the characters that it measures without it", () => {
  const characters = Array.from({ length: 0x2600 }, (_, code) => String.fromCharCode(code));
  expect(characters.filter((each) => widthOf(each) !== stringWidth(each))).toEqual([]);
});

it("keeps as much of either end as fits", () => {
  expect([keepStart("tag the commit", 6), keepEnd("tag the commit", 6)]).toEqual([
    "tag t…",
    "…ommit",
  ]);
  expect([keepStart("发布新版本", 6), keepEnd("发布新版本", 6)]).toEqual(["发布…", "…版本"]);
});

it("fits any text to exactly the width", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "发", "e\u0301", "👩‍💻"), maxLength: 30 });
  fc.assert(
    fc.property(text, fc.integer({ min: 1, max: 20 }), (each, width) => {
      expect(widthOf(fit(each, width))).toBe(width);
    }),
    { seed: 1 },
  );
});
