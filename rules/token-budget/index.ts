import { chainsOf } from "./chains.js";
import { brokenLimit, describeLoss, lineFrom } from "../../src/budget/size.js";
import { exampleSkill, type Rule } from "../../src/engine/rule.js";
import { HOST_LIMITS, offsetPastTokens, tokensOf } from "../../src/project/hosts.js";
import { hasBrokenPinsFile } from "../../src/project/subject.js";
import { figure, listOf } from "../../src/text/messages.js";

export const tokenBudget: Rule = {
  id: "token-budget",
  severity: "error",
  severityNote: "error for a declared limit or a chain, else a warning over a host's cut",
  severityVaries: true,
  summary: "A skill, or a chain of skills, is over its estimated tokens.",
  description:
    "After compaction, Claude Code keeps the first 5,000 tokens of each skill that was invoked, and 25,000 in all. The figure is an estimate: the body's characters divided by four. With no `max_tokens`, the rule applies unless `hosts` leaves out `claude-code`, and is silent where `byte-budget` has reported the skill.",
  remedy: "Move detail into reference files, or split the chain.",
  failing: {
    "release/SKILL.md": exampleSkill(
      "Tag the commit, taking every care that it is the right commit and no other.",
    ),
    "release/invariants.yaml": "budget: { max_tokens: 10 }\n",
  },
  passing: { "release/SKILL.md": exampleSkill("Tag the commit.") },
  checkSubject(subject, context) {
    const document = subject.main;
    if (!document) return;
    const declared = subject.budget.max_tokens;
    const max = declared ?? HOST_LIMITS.claudeTokens;
    const tokens = tokensOf(document);
    if (tokens <= max) return;
    if (declared === undefined) {
      const isReported =
        brokenLimit(subject, document) !== undefined && subject.level("byte-budget") !== "off";
      const isCut = subject.outerLimits.isCutBy("claude-code");
      if (isReported || !isCut || hasBrokenPinsFile(subject)) return;
    }
    const offset = offsetPastTokens(document, max);
    const limit =
      declared === undefined
        ? `the ${figure(max)} that Claude Code keeps after compaction`
        : `its budget of ${figure(max)}`;
    context.report({
      at: lineFrom(document, offset),
      severity: declared === undefined ? "warning" : "error",
      waiver: declared === undefined ? "comment" : "none",
      about: "",
      message: `${subject.mainName} is an estimated ${figure(tokens)} tokens, ${figure(tokens - max)} over ${limit}.${describeLoss(subject, document, offset)}`,
      help: `Move about ${figure(document.text.length - offset)} characters of detail into ${subject.mainName === "SKILL.md" ? "reference" : "other"} files.`,
    });
  },
  checkProject(linted, context) {
    const max = HOST_LIMITS.claudeTokensInAll;
    for (const { name, at, members } of chainsOf(linted)) {
      const total = members.reduce((sum, member) => sum + member.tokens, 0);
      const [oldest] = members;
      if (!oldest || total <= max) continue;
      const largest = members
        .toSorted((a, b) => b.tokens - a.tokens)
        .map((member) => `${member.name} (${figure(member.tokens)})`);
      context.report({
        at,
        waiver: "none",
        message: `The chain \`${name}\` is an estimated ${figure(total)} tokens, ${figure(total - max)} over the ${figure(max)} that Claude Code keeps after compaction. It keeps the newest, so \`${oldest.name}\` is the first to go.`,
        help: `Shorten its skills, or split the chain. The largest are ${listOf(largest.slice(0, 3))}.`,
      });
    }
  },
};
