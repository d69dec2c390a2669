import {
  exampleSkill,
  type Document,
  type Report,
  type Rule,
  type Subject,
} from "../src/engine/rule.js";
import { findCopies } from "../src/pins/kinds/shared-block.js";
import { wordDiff } from "../src/compare/word-diff.js";
import { driftedCopies, sharedSource, type Drift } from "../src/project/shared-blocks.js";
import { firstDifference } from "../src/text/difference.js";
import { quote } from "../src/text/messages.js";

function reportOf({ name, document, copy, source }: Drift, subject: Subject): Report {
  const [mine, theirs] = [document.slice(copy.content), source.at.source.slice(source.at)];
  const same = firstDifference(mine, theirs);
  const here = document.lineAt(copy.content.start + same);
  const there = source.at.source.lineAt(source.at.start + same);
  const [now, was] = [document.slice(here), source.at.source.slice(there)];
  const diff = wordDiff(was, now);
  const change =
    now.trim() === "" || was.trim() === ""
      ? `the source has ${was.trim() === "" ? "a blank line" : quote(was)} here.`
      : /\[-|\{\+/.test(diff)
        ? diff
        : "the white space on this line differs.";
  return {
    at: document.at(here),
    message: `This copy of shared block \`${name}\` differs from its source: ${change}`,
    help: `Copy the block again from ${subject.workspace.show(source.at.source.path)}. To change it, change the source first.`,
    related: [{ at: source.at.source.at(there), message: "the source" }],
  };
}

function* strayMarkers(document: Document, name: string): Generator<Report> {
  for (const marker of findCopies(document, name).strays) {
    const partner = document.slice(marker).includes(":start") ? "end" : "start";
    yield {
      at: document.at(marker),
      message: `This marker of shared block \`${name}\` has no partner.`,
      help: `Add \`<!-- ${name}:${partner} -->\` at the block's ${partner}.`,
    };
  }
}

const block = (text: string): string => `<!-- signing:start -->\n${text}\n<!-- signing:end -->`;

export const sharedBlock: Rule = {
  id: "shared-block",
  severity: "error",
  summary: "A copy of a shared block differs from its source, or is missing.",
  description:
    "Skills cannot include files from outside their folder, so common text is copied, and copies drift. Every block between `<!-- NAME:start -->` and `<!-- NAME:end -->` must equal the one in the source that skillpin.yaml names, line endings aside. A skill that lists the block must have it. The finding shows the first line that differs.",
  remedy: "Change the source, then run `skillpin update` to refresh the copies.",
  failing: {
    "skillpin.yaml": "shared_blocks: { signing: shared/signing.md }\n",
    "shared/signing.md": `${block("Sign every tag.")}\n`,
    "release/SKILL.md": exampleSkill(block("Sign most tags.")),
  },
  passing: { "release/SKILL.md": exampleSkill(block("Sign every tag.")) },
  reportsPins: true,
  waiver: "none",
  checkSubject(subject, context) {
    context.reportAll(context.failedPins());
    const pinOf = (name: string): Report["pin"] =>
      subject.pins.findLast((pin) => pin.kind === "block" && pin.name === name);
    for (const drift of driftedCopies(subject))
      context.report({ ...reportOf(drift, subject), pin: pinOf(drift.name) });
    for (const name of subject.project.sharedBlocks) {
      for (const document of subject.documents)
        for (const report of strayMarkers(document, name))
          context.report({ ...report, pin: pinOf(name) });
    }
  },
  checkProject({ project }, context) {
    for (const [name, { value, at }] of project.config.shared_blocks ?? []) {
      const source = sharedSource(project, name);
      if ("cause" in source)
        context.report({
          at,
          message: `The copies of \`${name}\` cannot be checked against ${value}: ${source.cause}.`,
          help: source.help,
        });
    }
  },
};
