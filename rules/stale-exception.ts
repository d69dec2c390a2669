import { allowanceOf, tightestLimit } from "../src/budget/size.js";
import { missingDocument } from "../src/engine/missing-documents.js";
import {
  exampleSkill,
  type LintedProject,
  type Location,
  type Report,
  type Rule,
  type Skill,
} from "../src/engine/rule.js";
import { isGlob } from "../src/pins/scope.js";
import { nameOf, skillsOf } from "../src/project/discovery.js";
import { appliesTo, namesSkill } from "../src/project/overrides.js";
import { isNegated } from "../src/project/path-globs.js";
import { hasBrokenPinsFile } from "../src/project/subject.js";
import { didYouMean, figure } from "../src/text/messages.js";

const SLACK = 0.05;

function staleness(skill: Skill): Report | undefined {
  const allowance = allowanceOf(skill);
  if (!allowance || !skill.main || hasBrokenPinsFile(skill)) return undefined;
  const { at, value } = allowance;
  const limit = tightestLimit(skill, skill.main);
  if (!limit || limit.size <= limit.max) {
    const fact = limit
      ? `now fits: it is ${figure(limit.size)} bytes, and its limit is ${figure(limit.max)}`
      : "has no byte limit to be over";
    return {
      at,
      message: `\`${skill.name}\` ${fact}.`,
      help: "Remove it from `over_budget`, so that it cannot grow back.",
    };
  }
  if (value === "any" || limit.size >= value * (1 - SLACK)) return undefined;
  return {
    at,
    message: `\`${skill.name}\` is ${figure(limit.size)} bytes, more than ${SLACK * 100}% under the ${figure(value)} that it is allowed.`,
    help: `Lower its number to ${limit.size}, so that it cannot grow back.`,
  };
}

/** A glob may be there for skills to come, so among other items only a plain name can be stale. */
function* staleOverrides(linted: LintedProject): Generator<Report> {
  const { project } = linted;
  for (const override of project.overrides) {
    // A shared policy speaks of other repositories' skills too.
    if (project.borrows(override.entry.origin.at)) continue;
    const skills = linted.skillsAndFixtures;
    const { skills: globs, origin } = override.entry;
    const unknown = globs.filter(
      (glob) =>
        !isNegated(glob) &&
        !isGlob(glob.value) &&
        !skills.some(({ folder }) => namesSkill(glob, project, folder)),
    );
    for (const { value, at } of unknown)
      yield {
        at,
        message: `No skill's folder is ${value.includes("/") ? "at" : "named"} \`${value}\`.${didYouMean(value, skills.map(nameOf))}`,
        help: "Correct it, or remove it from `overrides`.",
      };
    if (unknown.length === 0 && !skills.some(({ folder }) => appliesTo(override, project, folder)))
      yield {
        at: globs[0]?.at ?? origin.at,
        message: "This override matches no skill, so it checks nothing.",
        help: "Correct its `skills`, or remove it. A glob is matched with a skill's folder name or, if it has a slash, with its path.",
      };
  }
}

export const staleException: Rule = {
  id: "stale-exception",
  severity: "error",
  summary: "An exception in skillpin.yaml is no longer needed, or names no skill.",
  description:
    "`over_budget` is a ratchet, so its entries may only shrink. One is stale when its skill fits, is gone, or is more than 5% under its number. A name in a chain that is no skill's is stale too, since the chain would be undercounted. So is an override that matches no skill, and an item of a `documents` entry that matches no file.",
  remedy: "Remove the entry, or lower its number to the skill's size.",
  failing: {
    "skillpin.yaml": "over_budget: { release: 9000 }\n",
    "release/SKILL.md": exampleSkill("Tag the commit."),
  },
  passing: { "skillpin.yaml": "over_budget: {}\n" },
  waiver: "accept",
  runsWhenOff: true,
  checkSkill(linted, context) {
    const skill = linted.subject;
    const report = staleness(skill);
    if (!report || skill.project.borrows(report.at)) return;
    // Skills in different folders may share a name, and so an entry.
    const namesakes = skillsOf(skill.workspace, skill.project).filter(
      (ref) => ref.folder !== skill.folder && nameOf(ref) === skill.name,
    );
    if (namesakes.every((ref) => staleness(linted.other(ref).subject))) context.report(report);
  },
  checkProject(linted, context) {
    const { project, selection } = linted;
    const unmatched = selection.unmatched.filter((each) => each.project === project);
    context.reportAll(unmatched.map(missingDocument));
    if (!linted.isWhole) return;
    context.reportAll(staleOverrides(linted));
    const { over_budget, chains } = project.config;
    const named: { name: string; at: Location; list: string }[] = [
      ...[...(over_budget ?? [])].map(([name, { at }]) => ({ name, at, list: "`over_budget`" })),
      ...[...(chains ?? [])].flatMap(([chain, members]) =>
        members.value.map(({ value, at }) => ({
          name: value,
          at,
          list: `the chain \`${chain}\``,
        })),
      ),
    ];
    const names = new Set(named.length > 0 ? linted.skillsAndFixtures.map(nameOf) : []);
    for (const { name, at, list } of named) {
      if (!names.has(name) && !project.borrows(at))
        context.report({
          at,
          message: `No skill's folder is named \`${name}\`.${didYouMean(name, names)}`,
          help: `Correct the name, or remove it from ${list}.`,
        });
    }
  },
};
