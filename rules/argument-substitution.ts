import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { surroundsPrice } from "../src/prose/prices.js";
import { spanAt, spanOfMatch } from "../src/text/span.js";

/** `$2`, `$2.40`, `$5k` */
const ONE_DIGIT = /(?<![\\$])\$\d(?!\d)(?:[.,]\d+)*(?:[kKMB]\b)?/g;

export const argumentSubstitution: Rule = {
  id: "argument-substitution",
  severity: "warning",
  summary: "Claude Code will overwrite a price in SKILL.md with an argument.",
  description:
    "Claude Code replaces `$0`, `$1` and so on in the body with the arguments that the skill was invoked with, so `$2.40` can reach the model as `main.40`. The rule reports the first price with one leading digit in the prose of SKILL.md. A bare `$1` is taken to be meant as an argument.",
  remedy: "Put a backslash before the `$`, or write the amount as `2.40 USD`.",
  failing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than $2.40.") },
  passing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than \\$2.40.") },
  oncePerFile: true,
  *checkSkill({ main, project }) {
    if (!main || !project.hosts.includes("claude-code")) return;
    for (const match of main.slice(main.body).matchAll(ONE_DIGIT)) {
      const span = spanOfMatch(match, main.body.start);
      if (spanAt(main.code, span.start) || main.isHidden(span.start)) continue;
      const before = main.reading.slice({ start: Math.max(0, span.start - 40), end: span.start });
      const after = main.reading.slice({ start: span.end, end: span.end + 40 });
      const isBare = match[0].length === 2;
      if (isBare && !surroundsPrice(before, after)) continue;
      yield {
        at: main.at(span),
        message: `Claude Code replaces \`${match[0].slice(0, 2)}\` in this price with an argument, when the skill is invoked with one.`,
        help: `Write \`\\${match[0]}\`, and the same for any other price in this file.`,
      };
    }
  },
};
