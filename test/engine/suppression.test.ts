import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const disable = (rules) => `<!-- skillpin-disable-next ${rules} -- a reason -->`;

test.each([
  [`${disable("placeholder")}\n\n- a\n- TODO: b\n\nTODO: c`, ["placeholder@10"]],
  [`${disable("placeholder, argument-substitution")}\nTODO: charge $2.`, []],
  [
    `${disable("argument-substitution")}\nIt costs $2.\n\nIt costs $3.`,
    ["argument-substitution@8"],
  ],
  [`\`\`\`\n${disable("placeholder")}\n\`\`\`\n\nTODO: c`, ["placeholder@9"]],
  [`${disable("placeholdr")}\nTODO: c`, ["unused-suppression@5", "placeholder@6"]],
])("%j", async (body, expected) => {
  expect(brief(await lintSkill(body))).toEqual(expected);
});
