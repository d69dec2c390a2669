import { exampleSkill, type Report, type Rule } from "../src/engine/rule.js";
import { STATE_THE_CONDITION } from "../src/pins/kinds/validation-prose.js";
import { resolveScopes } from "../src/pins/scope.js";
import { findRecipes } from "../src/recipes/index.js";
import { quote } from "../src/text/messages.js";
import { overlaps } from "../src/text/span.js";

/** Scopes may overlap, and a sentence is reported once. */
function oncePerSentence(reports: readonly Report[]): Report[] {
  return reports.filter(
    (report, index) =>
      !report.isHit ||
      reports.findIndex(
        (other) =>
          other.isHit && other.at.source === report.at.source && other.at.start === report.at.start,
      ) === index,
  );
}

export const toolRecipe: Rule = {
  id: "tool-recipe",
  severity: "error",
  severityNote:
    "error; outside declared scopes, a warning unless it is an outright order to validate a structured value",
  severityVaries: true,
  summary:
    "Prose tells the model to validate a value from its own context by running a tool on it.",
  description:
    "Parsing a caller's JSON with `jq` looks strict, but the model retypes the value before the tool sees it, and repairs it on the way. In a `validation_prose` scope, any prescribed mechanism is an error. Everywhere else, a finding needs a named parser, validator or checksum, and a value from the model's context that it is applied to.",
  remedy:
    "State the condition and what to do when it fails. Put a real check in a bundled script that is handed the raw bytes.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "Validate the caller's JSON argument with `jq empty`, and reject it if that fails.",
    ),
  },
  passing: {
    "release/SKILL.md": exampleSkill(
      "Reject the caller's argument if it is malformed JSON, before any other step.",
    ),
  },
  reportsPins: true,
  checkSubject: (_, context) => context.reportAll(oncePerSentence(context.failedPins())),
  checkFile({ document, subject, skill }, context) {
    if (!skill) return;
    for (const recipe of findRecipes(document)) {
      // A declared scope has already ruled on its text, and may have allowed the tool.
      const scopes = subject.pins
        .filter((pin) => pin.kind === "prose")
        .flatMap((pin) =>
          resolveScopes(pin, subject, "body").scopes.map((scope) => ({ pin, scope })),
        );
      const declared = scopes.filter(
        ({ scope }) =>
          scope.document === document && scope.spans.some((span) => overlaps(span, recipe)),
      );
      if (declared.some(({ pin }) => pin.allow?.length)) continue;
      if (context.failedPins().some(({ at }) => at.source === document && overlaps(at, recipe)))
        continue;
      context.report({
        at: document.at(recipe),
        severity: recipe.severity,
        message: `This runs \`${recipe.mechanism}\` on ${recipe.value ? `${quote(recipe.value, 50)}, ` : ""}a value from the model's own context. The model retypes it first, and may repair it on the way.`,
        help: STATE_THE_CONDITION,
      });
    }
  },
};
