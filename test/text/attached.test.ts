import { expect, test } from "vitest";
import { Attached } from "../../src/text/attached.js";

test("a value belongs to one key and one table, and can be replaced", () => {
  const [table, other] = [new Attached(), new Attached()];
  const key = { name: "a" };
  table.set(key, 1);
  table.set(key, 2);
  expect([table.get(key), table.get({ ...key }), other.get(key)]).toEqual([
    2,
    undefined,
    undefined,
  ]);
});
