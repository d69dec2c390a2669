import { expect, test } from "vitest";
import { lintSkill } from "../helpers.js";

test.each([
  ["Never mail a@example.com.", "Never mail <a@example.com>."],
  ["Never say wait... and go.", "Never say wait… and go."],
])("the sentence %j holds as %j", async (sentence, body) => {
  expect(await lintSkill(body, { required_phrases: [{ sentence }] })).toEqual([]);
});
