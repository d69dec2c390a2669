import { expect, test } from "vitest";
import { parse } from "yaml";
import { scalar } from "../../src/config/edit.js";

test("a byte order mark is written so that it can be seen", () => {
  expect(scalar("^\ufeff")).toBe('"^\\ufeff"');
  expect(parse(scalar("^\ufeff"))).toBe("^\ufeff");
});
