import { exampleSkill, type Rule } from "../src/engine/rule.js";
import { suppressionsOf, type Suppression } from "../src/engine/suppression.js";
import { didYouMean } from "../src/text/messages.js";

const FORM = "Write `<!-- skillpin-disable-next RULE -- reason -->`.";

function explain(
  { rule, directive }: Suppression,
  rules: readonly Rule[],
): { message: string; help: string } {
  if (directive !== "disable-next")
    return {
      message: `\`skillpin-${directive}\` is not a comment that skillpin knows.`,
      help: FORM,
    };
  if (rule === "") return { message: "This suppression names no rule.", help: FORM };
  const named = rules.find(({ id }) => id === rule);
  if (!named)
    return {
      message: `There is no rule \`${rule}\`.${didYouMean(
        rule,
        rules.map(({ id }) => id),
      )}`,
      help: FORM,
    };
  if ((named.waiver ?? "comment") !== "comment")
    return {
      message: `A comment cannot silence \`${rule}\`.`,
      help: "Remove the comment, and change the text or the pin.",
    };
  return {
    message: `The next block has no ${rule.includes("/") ? "" : "built-in "}\`${rule}\` finding to silence.`,
    help: "Remove the comment.",
  };
}

export const unusedSuppression: Rule = {
  id: "unused-suppression",
  severity: "warning",
  summary: "A suppression comment silences nothing.",
  description:
    "`<!-- skillpin-disable-next RULE -- reason -->` silences a built-in finding in the next block: a paragraph, heading, code block, or a whole list or table. It may name several rules, with commas. It never silences a pin or a declared budget, and does nothing inside a code block. One that is left behind costs the model bytes, and would hide the next real finding. One for a rule that is off is left alone.",
  remedy: "Remove the comment.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "<!-- skillpin-disable-next placeholder -- filled in at build time -->\nTag the commit.",
    ),
  },
  passing: { "release/SKILL.md": exampleSkill("Tag the commit.") },
  runsLast: true,
  checkSubject(subject, context) {
    for (const suppression of subject.documents.flatMap(suppressionsOf)) {
      const { at, rule, directive, covers, used } = suppression;
      // A rule that is off has not run, so the comment may well be needed when it is on again.
      if (used || (covers && subject.level(rule) === "off")) continue;
      context.report({ at, about: `${directive} ${rule}`, ...explain(suppression, context.rules) });
    }
  },
};
