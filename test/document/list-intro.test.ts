import { expect, test } from "vitest";
import { brief, lintSkill } from "../helpers.js";

const pinned = (lead_in?) => ({ required_phrases: [{ sentence: "Never sow.", lead_in }] });

test.each([
  ["<a>\nIf wet:\n- Wait.\n</a>\n\n<b>\n- Never sow.\n</b>", undefined],
  ["<a>\nIf wet:\n- Wait.\n</a>\n\n1. Never sow.", undefined],
  ["If wet:\n<list>\n- Wait.\n- Never sow.\n</list>", "If wet:"],
  ["If wet:\n- Wait.\n  <note>\n  A while.\n  </note>\n- Never sow.", "If wet:"],
  ["<a>\nIf wet:\n\n- Wait.\n  </a>\n\n  <b>\n  If cold:\n\n- Never sow.\n  </b>", "If cold:"],
  ["## If wet\n\n- Never sow.", "If wet:"],
  ["> \\[!NOTE]\n> Never sow.", undefined],
  ["Say “hi.“ Never sow.", undefined],
])("in %j the lead-in is %j", async (body, leadIn) => {
  expect(await lintSkill(body, pinned(leadIn))).toEqual([]);
  expect(brief(await lintSkill(body, pinned("If dry:")))).toHaveLength(1);
});
