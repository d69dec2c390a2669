import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import { expect, test } from "vitest";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const GOOD = skill("Never retag.");
const BAD = skill("Tag freely.");
const PINS = {
  required_phrases: [
    { phrase: "Never retag", why: "100%\n::error::two" },
    { phrase: "Stop", file: "x.md" },
  ],
};
const sample = (text = GOOD, at = "a") =>
  project({ [`${at}/SKILL.md`]: text, [`${at}/x.md`]: "Stop.\n", [`${at}/invariants.yaml`]: PINS });

test("SARIF is valid against the 2.1.0 schema", async () => {
  const schema = createRequire(import.meta.url)(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
    schema,
  );
  const log = JSON.parse((await sample(BAD, "my skills/a").run(["--format", "sarif"])).stdout);
  expect([validate(log), validate.errors]).toEqual([true, null]);
  expect(log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe(
    "my%20skills/a/SKILL.md",
  );
  expect(validate({ ...log, runs: [{}] })).toBe(false);
});
