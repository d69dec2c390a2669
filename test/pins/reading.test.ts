import { expect, it } from "vitest";
import { lintSkill } from "../helpers.js";

const holds = async (body, pins) =>
  !(await lintSkill(body, pins)).some(({ rule }) => rule.startsWith("required-"));

it.each([
  ["don&rsquo;t reject", "never"],
  ["do n\u200bot reject", "never"],
  ["avoid&nbsp;rejecting", "never"],
  ["don't fix it&mdash;reject", "then"],
  ["you don't always need to reject", undefined],
  ["you do not really have to reject", undefined],
])("%j meets %s", async (words, met) => {
  for (const key of ["then", "never"]) {
    const pins = { required_conditions: [{ when: "malformed", [key]: "reject" }] };
    expect(await holds(`If malformed, ${words} it.`, pins)).toBe(key === met);
  }
});

it.each([
  ["Say &quot;no.&quot; Go on.", undefined],
  ["Stop.&nbsp;Go on.", undefined],
  ["Stop.\u200b Go on.", undefined],
  ["## Don&rsquo;t\n\n- Go on.", "Don't"],
])("finds the sentence in %j", async (body, lead_in) => {
  expect(await holds(body, { required_phrases: [{ sentence: "Go on.", lead_in }] })).toBe(true);
});
