import fc from "fast-check";
import { expect, test } from "vitest";
import { approvalShape, approvalText } from "../../src/approvals/format.js";
import { readYaml } from "../../src/config/read.js";
import { Source } from "../../src/text/source.js";

const MARKS = [..."\n\n  \t\r\0\u00a0\u2028\ufeff\ud800#:-'\"\\|>&*![{`~é", "null", "---", "word "];
const text = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...MARKS) }),
  fc.string({
    unit: fc.constantFrom("Never ", "a: ", " #b", "\n", " ", "long-word"),
    size: "medium",
  }),
);
const item = fc.record({
  rule: fc.constant("removed-guard"),
  files: fc.array(text, { minLength: 1, maxLength: 2 }),
  was: text,
  now: text,
});

test("any text is read back as it was written, with either line ending", () => {
  const approvals = fc.record({
    reason: text,
    items: fc.array(item, { minLength: 1, maxLength: 2 }),
  });
  fc.assert(
    fc.property(approvals, fc.constantFrom("\n", "\r\n"), (approval, ending) => {
      const saved = Buffer.from(approvalText(approval).replaceAll("\n", ending)).toString();
      expect(readYaml(new Source("/a.yaml", saved), approvalShape).value).toEqual(approval);
    }),
    { seed: 1, numRuns: 600 },
  );
});
