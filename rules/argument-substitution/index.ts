import { exampleSkill, type Document, type Report, type Rule } from "../../src/engine/rule.js";
import { surroundsPrice } from "./prices.js";
import { sequence } from "../../src/text/regex.js";
import { spanAt, spanOfMatch } from "../../src/text/span.js";

/** `$2`, `$2.40`, `$5k` */
const ONE_DIGIT = /(?<![\\$])\$\d(?!\d)(?:[.,]\d+)*(?:[kKMB]\b)?/g;

/** `-F:`, `-F ','`, `-v n="$N"` */
const AWK_OPTIONS = /(?:[ \t]+-(?:[Fv][ \t]+)?(?:'[^'\n]*'|"[^"\n]*"|[^\s'"])+){0,8}/;
/** `awk -F: '{ print $1 }'`. In double quotes the shell would take a bare `$1` first. */
const AWK_PROGRAM = sequence([/\b[gmn]?awk/, AWK_OPTIONS, /[ \t\\\n]+'([^']*)'/], "g");
const FIELD = /(?<![\\$])\$\d(?!\w)/;

function* awkFields(main: Document): Generator<Report> {
  if (!main.text.includes("awk")) return;
  for (const code of main.code) {
    for (const { 0: command, 1: program = "", index } of main.slice(code).matchAll(AWK_PROGRAM)) {
      const field = FIELD.exec(program);
      if (!field) continue;
      const programStart = code.start + index + command.length - program.length - 1;
      yield {
        at: main.at(spanOfMatch(field, programStart)),
        message: `Claude Code replaces \`${field[0]}\` in this awk program with an argument, when the skill is invoked with one.`,
        help: `Write \`$(${field[0].slice(1)})\`, which awk reads the same way, and likewise any other field in this file.`,
      };
    }
  }
}

function* prices(main: Document): Generator<Report> {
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
}

export const argumentSubstitution: Rule = {
  id: "argument-substitution",
  severity: "warning",
  summary: "Claude Code will overwrite a price or an awk field in SKILL.md with an argument.",
  description:
    "Claude Code replaces `$0`, `$1` and so on in the body with the arguments that the skill was invoked with, so `$2.40` can reach the model as `main.40`. It does so in code too. The rule reports, once a file, a field from `$0` to `$9` in an awk program, or a price with one leading digit in prose. Any other bare `$1` is taken to be meant as an argument.",
  remedy:
    "Put a backslash before the `$`, or write the amount as `2.40 USD`. In awk, write `$(1)`.",
  failing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than $2.40.") },
  passing: { "release/SKILL.md": exampleSkill("Stop if the build costs more than \\$2.40.") },
  oncePerFile: true,
  checkSkill({ main, hosts }, context) {
    if (!main || !/\$\d/.test(main.text) || !hosts.includes("claude-code")) return;
    context.reportAll(awkFields(main));
    context.reportAll(prices(main));
  },
};
