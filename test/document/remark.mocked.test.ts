import { afterEach, expect, test, vi } from "vitest";
import { lintSkill } from "../helpers.js";

// The parse limit is reached at once, so that the test depends on no clock.
vi.mock("../../src/node/timer.js", async (original) => {
  const { Timer } = await original<typeof import("../../src/node/timer.js")>();
  const { LIMITS, TimeoutError } = await import("../../src/text/limits.js");
  class Impatient extends Timer {
    within(milliseconds, work) {
      if (milliseconds === LIMITS.parseMs) throw new TimeoutError();
      return super.within(milliseconds, work);
    }
  }
  return { Timer: Impatient };
});

afterEach(() => vi.unstubAllEnvs());

test("a file that takes too long to parse is one error, which names the limit", async () => {
  vi.stubEnv("SKILLPIN_PARSER", "remark");
  expect(await lintSkill("Tag it.", { required_phrases: ["Tag it"] })).toMatchObject([
    {
      rule: "unreadable-file",
      severity: "error",
      path: "a/SKILL.md",
      message: expect.stringContaining("parsing it takes longer than the limit of 10 s"),
      help: expect.stringContaining("Split the file"),
    },
  ]);
});
