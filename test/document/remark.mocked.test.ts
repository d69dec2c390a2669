import { afterEach, expect, test, vi } from "vitest";
import { lintSkill } from "../helpers.js";

// The parse limit is reached at once, so that the test depends on no clock.
vi.mock("../../src/text/limits.js", async (original) => {
  const limits = await original<typeof import("../../src/text/limits.js")>();
  const withinTime = (milliseconds, work) => {
    if (milliseconds === limits.LIMITS.parseMs) throw new limits.TimeoutError();
    return limits.withinTime(milliseconds, work);
  };
  return { ...limits, withinTime };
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
