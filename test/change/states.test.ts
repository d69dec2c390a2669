import { expect, test } from "vitest";
import { stateOf, stateOfPin } from "../../src/change/states.js";
import { readYaml } from "../../src/config/read.js";
import { pinsOf } from "../../src/pins/load.js";
import { invariantsShape } from "../../src/pins/schema.js";
import { Source } from "../../src/text/source.js";

function state(entry, list = "required_phrases") {
  const source = new Source("/invariants.yaml", JSON.stringify({ [list]: [entry] }));
  return stateOfPin(pinsOf(readYaml(source, invariantsShape).value)[0]);
}

test("a state is readable, whatever the layout, the notes and the defaults", () => {
  const typed = {
    section: "Rules",
    why: "So.",
    id: "x",
    sentence: "**Never**\nguess.",
    file: "SKILL.md",
    in: "body",
    each: false,
  };
  expect(state(typed)).toBe('sentence "Never guess.", section "Rules"');
  expect(stateOf("budget.max_bytes", 500)).toBe("budget.max_bytes: 500");
  expect(stateOf("budget.max_bytes", undefined)).toBe("");
});

test("every key that bears on strictness shows", () => {
  const keys = [
    {},
    { file: "x.md" },
    { count: 2 },
    { count: { min: 2 } },
    { severity: "warning" },
    { ignore_case: true },
    { within_bytes: 9 },
    { between: ["a", "b"] },
  ];
  const states = [
    ...keys.map((more) => state({ phrase: "Tag", ...more })),
    state("Tag", "forbidden_phrases"),
    ...["a\n  b", "a\nb"].map((sentence) => state({ sentence, in: "code" })),
  ];
  expect(new Set(states).size).toBe(states.length);
});
