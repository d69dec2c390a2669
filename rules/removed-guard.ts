import { isLive } from "../src/follow/comparison.js";
import type { ChangeRule, SubjectChange } from "../src/change/review.js";
import type { PlacedSentence, SentenceChange } from "../src/change/sentence-change.js";
import { sentenceChanges } from "../src/change/wording-changes.js";
import { WHOLE_SKILL } from "../src/change/states.js";
import { topOf } from "../src/change/weakening.js";
import { exampleSkill, type Document, type Report, type Subject } from "../src/engine/rule.js";
import { wordDiff } from "../src/compare/word-diff.js";
import { isGuard } from "../src/passages/guard.js";
import { sentencesIn } from "../src/passages/sentences.js";
import { Skill } from "../src/project/skill.js";
import type { Signal } from "../src/prose/signals.js";
import { listOf, plural, quote, shorten } from "../src/text/messages.js";
import { Source, type Location } from "../src/text/source.js";

/** The heading that the sentence was under, else the top of its file, else of the main file. */
function formerPlace(
  old: PlacedSentence,
  before: Subject,
  after: Subject,
  main: Document,
): Location {
  const now = (after.has(old.file) ? after.document(old.file) : undefined) ?? main;
  const title = before.document(old.file)?.sectionAt(old.at.start)?.title;
  return now.at(now.sections.find((section) => section.title === title)?.heading ?? now.line(1));
}

const LOSSES: Partial<Record<Signal, string>> = {
  negation: "has been turned round",
  force: "has lost its force",
  condition: "has a different condition",
  exception: "has gained an exception",
  number: "has a different number",
  clause: "has lost a part",
  rewritten: "has been written anew",
  inactive: "stands only in text that is not in force",
  unreachable: "has moved to a file that nothing leads to",
};

/** With the lead-in, where that is part of what changed. */
function wordings(old: PlacedSentence, after: readonly PlacedSentence[]): [string, string] {
  const now = after.map(({ text }) => text).join(" ");
  const leadIn = after[0]?.leadIn;
  if (leadIn === old.leadIn || after.length === 0) return [old.text, now];
  return [`${old.leadIn ?? ""} ${old.text}`.trim(), `${leadIn ?? ""} ${now}`.trim()];
}

/** Always with the lead-in, so that one approval's `now` is the next one's `was`. A guard may move, so with no file. */
function stateOf(sentences: readonly PlacedSentence[], signals: readonly Signal[] = []): string {
  const leadIn = sentences[0]?.leadIn;
  return [
    ...sentences.map(({ text }) => text),
    leadIn && `(under "${leadIn}")`,
    signals.includes("inactive") && "(not in force)",
    signals.includes("unreachable") && "(in a file that nothing leads to)",
  ]
    .filter(Boolean)
    .join(" ");
}

function whatHappened({ fate, signals, after }: SentenceChange, old: PlacedSentence): string {
  const losses = signals.flatMap((signal) => LOSSES[signal] ?? []);
  const loss =
    fate === "gone" ? "is no longer stated" : listOf(losses) || "has lost its guard word";
  const shown =
    fate === "reworded" ? shorten(wordDiff(...wordings(old, after)), 600) : quote(old.text, 400);
  return `${loss}: ${shown}`;
}

function* deletedSkill(skill: Skill): Generator<Report> {
  const guards = skill.documents
    .flatMap((document) => sentencesIn(document))
    .filter((sentence) => isLive(sentence) && isGuard(sentence));
  const [first] = guards;
  if (!first) return;
  const { text } = first;
  yield {
    at: topOf(new Source(skill.mainPath, "")),
    about: "the whole skill",
    approval: WHOLE_SKILL,
    before: { at: first.document.at(first), text },
    message: `The skill \`${skill.name}\` was removed, with its ${plural(guards.length, "guard")}${guards.length > 1 ? ", such as" : ":"} ${quote(text, 400)}`,
    help: "Restore the skill.",
  };
}

export function* lostGuards({ before, after }: SubjectChange): Generator<Report> {
  if (!after) {
    if (before instanceof Skill) yield* deletedSkill(before);
    return;
  }
  for (const change of sentenceChanges(before, after)) {
    const old = change.before;
    if (!old || !change.isLostGuard || !after.main) continue;
    const [now] = change.after;
    const { line } = old.at.source.position(old.at.start);
    const [was, is] = wordings(old, change.after);
    yield {
      at: now?.at ?? formerPlace(old, before, after, after.main),
      about: now ? `${was} → ${is}` : was,
      approval: { was: stateOf([old]), now: stateOf(change.after, change.signals) },
      before: { at: old.at, text: old.text },
      message: `A guard of the base (${old.file}:${line}) ${whatHappened(change, old)}`,
      help: "Write it back.",
    };
  }
}

export const removedGuard: ChangeRule = {
  id: "removed-guard",
  severity: "warning",
  summary:
    "With `--base`, `--staged` or `--tracked`: a guard sentence is gone, or says something else.",
  description:
    "A guard sentence says never, must, always or do not, or tells the model to stop, reject or refuse. This rule needs no pins: it follows each guard of the base, from SKILL.md, a reference or a document, to what is said today. It reports one that is gone, has been turned round or softened, or has a different condition, exception or number. It also reports one that stands only in code, a comment, an example, a deprecated section or a file that nothing leads to. A guard in another language is reported when it is gone, or has lost its guard word. A deleted skill that had guards is one finding. Moving, rewrapping, splitting or lightly rewording one is fine. So is deleting a copy, if another stands in the same section, in one around it, or in SKILL.md for a reference's. It compares words and not meaning, so a rule that is restated in wholly new words is reported too, and a loss in a heavy rewrite can be missed. `skillpin diff` lists every change, the doubtful ones included.",
  remedy:
    "Write the rule back, with its condition. Approve a deliberate change with `skillpin accept --base REF --reason TEXT`.",
  base: { "release/SKILL.md": exampleSkill("Never retag a version that is already published.") },
  failing: { "release/SKILL.md": exampleSkill("Never retag a version.") },
  passing: {
    "release/SKILL.md": exampleSkill("Do not retag a version that is already published."),
  },
  waiver: "accept",
  checkChange(changed, context) {
    if (changed.kind === "skill" || changed.kind === "document")
      context.reportAll(lostGuards(changed));
  },
};
