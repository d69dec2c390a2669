import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

test("a NUL byte in UTF-8 text is reported on its line", async () => {
  const [finding] = await lintSkill("Go.", undefined, { "tree.md": "Layout:\r\n\r\n\0\0 notes" });
  expect(finding).toMatchObject({ rule: "unreadable-file", line: 3 });
  expect(finding.help).toMatch(/^Delete the NUL bytes/);
});
