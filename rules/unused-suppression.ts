import { RULE_IDS } from "../src/config/rule-ids.js";
import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { NEVER_SUPPRESSED, suppressionsOf, type Suppression } from "../src/engine/suppression.js";
import { didYouMean } from "../src/text/messages.js";

const FORM = "Write `<!-- skillpin-disable-next RULE -- reason -->`.";

function explain({ rule, directive }: Suppression): { message: string; help: string } {
  if (directive !== "disable-next")
    return {
      message: `\`skillpin-${directive}\` is not a comment that skillpin knows.`,
      help: FORM,
    };
  if (rule === "") return { message: "This suppression names no rule.", help: FORM };
  if (!(RULE_IDS as readonly string[]).includes(rule))
    return { message: `There is no rule \`${rule}\`.${didYouMean(rule, RULE_IDS)}`, help: FORM };
  if (NEVER_SUPPRESSED.includes(rule))
    return {
      message: `A comment cannot silence \`${rule}\`.`,
      help: "Remove the comment, and change the text or the pin.",
    };
  return {
    message: `The next block has no built-in \`${rule}\` finding to silence.`,
    help: "Remove the comment.",
  };
}

export const unusedSuppression: Rule = {
  id: "unused-suppression",
  severity: "warning",
  summary: "A suppression comment silences nothing.",
  description:
    "`<!-- skillpin-disable-next RULE -- reason -->` silences a built-in finding in the next block: a paragraph, heading, code block, or a whole list or table. It may name several rules, with commas. It never silences a pin or a declared budget, and does nothing inside a code block. One that is left behind costs the model bytes, and would hide the next real finding.",
  remedy: "Remove the comment.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "<!-- skillpin-disable-next placeholder -- filled in at build time -->\nTag the commit.",
    ),
  },
  passing: { "release/SKILL.md": exampleSkill("Tag the commit.") },
  checkLast: ({ documents }) =>
    documents
      .flatMap(suppressionsOf)
      .filter((suppression) => !suppression.used)
      .map((suppression) => ({
        at: suppression.at,
        about: `${suppression.directive} ${suppression.rule}`,
        ...explain(suppression),
      })),
};
