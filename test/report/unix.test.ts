import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GOOD = skill("Never retag. Read x.md.");
const BAD = skill("Tag freely. Read x.md.");
const PINS = {
  required_phrases: [
    { phrase: "Never retag", why: "100%\n::error::two" },
    { phrase: "Stop", file: "x.md" },
  ],
};
const sample = (text = GOOD, at = "a") =>
  project({ [`${at}/SKILL.md`]: text, [`${at}/x.md`]: "Stop.\n", [`${at}/invariants.yaml`]: PINS });

test("unix is one line a finding", async () => {
  expect((await sample(BAD).run(["--format", "unix"])).stdout).toMatch(
    /^a\/SKILL\.md:5:1: error: .+ \[required-phrase\]\n$/,
  );
});
