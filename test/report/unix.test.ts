import { expect, test } from "vitest";
import { sampleSkill } from "../sample.js";

const { BAD, sample } = sampleSkill(" Read x.md.");

test("unix is one line a finding", async () => {
  expect((await sample(BAD).run(["--format", "unix"])).stdout).toMatch(
    /^a\/SKILL\.md:5:1: error: .+ \[required-phrase\]\n$/,
  );
});
