import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

const RULE = "Never retag a version that is already published.";

test.each([
  ["Read x.md.", { "references/x.md": RULE }, "moved"],
  ["Never retag a release that is already published.", {}, "reworded"],
  ["Never retag it.", {}, "gone"],
  ["Never retag a version.", {}, "reworded"],
  ["## Never retag a version", {}, "gone"],
  ["Never water a plant that is already wet.", {}, "gone"],
  [`<!-- ${RULE} -->`, {}, "gone"],
])("fate of %j", async (body, others, fate) => {
  expect(await lintSkill(body, { required_phrases: [RULE] }, others)).toMatchObject([{ fate }]);
});
