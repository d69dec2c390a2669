import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

test.each([
  ["all_of: [one, two]", "`all_of` is only for `required_phrases`"],
  ["{ all_of: [one], why: Risky. }", "`all_of` is only for `required_phrases`"],
  ["sentence: Push it.", "`sentence` is only for `required_phrases`"],
  ["Note: push it", "holds a colon"],
])("the ban `%s` is refused for its real cause", async (item, cause) => {
  const { findings } = await project({
    "a/SKILL.md": skill("Go."),
    "a/invariants.yaml": `forbidden_phrases:\n  - ${item}\n`,
  }).json();
  expect(findings).toMatchObject([{ line: 2, message: expect.stringContaining(cause) }]);
});
