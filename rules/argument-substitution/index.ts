import { exampleSkill, type Document, type Report, type Rule } from "../../src/engine/rule.js";
import { spanAt, spanOfMatch, type Span } from "../../src/text/span.js";
import { awkPrograms, shellScripts } from "./code.js";
import { surroundsPrice } from "./prices.js";

/** What Claude Code replaces. It spares `\$1`, `US$5`, `$10`, `$5k`, `$2.40` and `$1,000`. */
const REPLACED = /(?<!(?<!\\)\\|\b(?:US|AU|HK|NZ|CA|MX|NT|[ARCS]))\$\d(?!\w|\.\d|,\d{3}(?!\d))/g;

const WHEN = "when the skill is invoked with enough arguments";

function isPrice(main: Document, { start, end }: Span): boolean {
  if (spanAt(main.code, start) || main.isHidden(start)) return false;
  const before = main.reading.slice({ start: Math.max(0, start - 40), end: start });
  return surroundsPrice(before, main.reading.slice({ start: end, end: end + 40 }));
}

/** Each `about` is a kind of occurrence, which is reported and accepted once a file. */
function* lostTexts(main: Document): Generator<Report> {
  const matches = [...main.slice(main.body).matchAll(REPLACED)];
  if (matches.length === 0) return;
  const [awk, shell] = [awkPrograms(main), shellScripts(main)];
  for (const match of matches) {
    const span = spanOfMatch(match, main.body.start);
    const [written, digit] = [match[0], match[0].slice(1)];
    const report = (about: string, help: string): Report => ({
      at: main.at(span),
      about,
      message: `Claude Code replaces \`${written}\` in this ${about}, ${WHEN}.`,
      help,
    });
    const program = spanAt(awk, span.start);
    if (program?.isSpared) continue;
    if (program)
      yield report(
        "awk program",
        `Write \`$(${digit})\`, which awk reads the same way, and likewise any other field in this file.`,
      );
    else if (spanAt(shell, span.start))
      yield report(
        "shell code",
        `Write \`\${${digit}}\`, which the shell reads the same way, and likewise its other parameters in this file.`,
      );
    else if (isPrice(main, span))
      yield report(
        "price",
        `Write \`\\${written}\`, and the same for any other one-digit price in this file.`,
      );
  }
}

export const argumentSubstitution: Rule = {
  id: "argument-substitution",
  severity: "warning",
  summary:
    "Claude Code will overwrite a price, an awk field or a shell parameter in SKILL.md with an argument.",
  description:
    "Claude Code replaces `$0` to `$9` in the body with the arguments that the skill was invoked with, so `$1 per month` can reach the model as `main per month`. It does so in code too. It spares amounts such as `$2.40`, `$1,000`, `$10` and `$5k`, and an awk program that only prints fields, such as `'{print $1}'`. The rule reports three kinds, each once a file: a one-digit price in prose, a field in any other awk program, and a parameter that belongs to a shell function, to `sh -c` or to a script with a `#!` line. Accepting one kind leaves the others reported. Any other `$1` is taken to be meant as an argument.",
  remedy:
    "Put a backslash before a price, or write it as `1 USD`. In awk, write `$(1)`. In shell, write `${1}`.",
  failing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than $2.") },
  passing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than \\$2.") },
  oncePerFile: true,
  checkSkill({ main, hosts }, context) {
    if (main?.text.includes("$") && hosts.includes("claude-code"))
      context.reportAll(lostTexts(main));
  },
};
