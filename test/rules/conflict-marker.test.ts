import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const CONFLICT = "<<<<<<< HEAD\nTag it.\n=======\nShip it.\n>>>>>>> other";

test.each([
  [CONFLICT, [5]],
  [CONFLICT.replaceAll("\n", "\r\n"), [5]],
  [`${CONFLICT}\n\nGo.\n\n${CONFLICT}`, [5, 13]],
  ["Go.\n<<<<<<< HEAD\nTag it.", [6]],
  ["Ship it.\n>>>>>>> 1a2b3c4 (Ship)", [6]],
  [`\`\`\`text\n${CONFLICT}\n\`\`\``, []],
  ["```\n>>>>>>> other\n```", []],
  ["Steps\n=======\n\nLook for `<<<<<<< HEAD`.", []],
])("%j", async (body, lines) => {
  expect(brief(await lintSkill(body))).toEqual(lines.map((line) => `conflict-marker@${line}`));
});
