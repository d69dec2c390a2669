import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readUpTo } from "../../src/commands/stdin.js";

test("gives the input up to one byte past the limit, however it arrives", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.uint8Array()), fc.nat(40), async (parts, limit) => {
      const chunks = parts.map((part) => Buffer.from(part));
      const start = Buffer.concat(chunks).subarray(0, limit + 1);
      expect(await readUpTo(Readable.from(chunks), limit)).toEqual(start);
    }),
    { seed: 1 },
  );
});

test("stops reading an input that has no end", async () => {
  function* endless() {
    for (;;) yield Buffer.from("yes\n");
  }
  expect((await readUpTo(Readable.from(endless()), 5)).toString()).toBe("yes\nye");
});
