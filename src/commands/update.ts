import { rules } from "../../rules/index.js";
import { applyEdits } from "../config/edit.js";
import { lintSubject } from "../engine/lint.js";
import type { Pin } from "../pins/schema.js";
import type { Skill } from "../project/skill.js";
import { inert, paint } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import { listOf, plural } from "../text/messages.js";
import type { Source } from "../text/source.js";
import { pinSteps, refreshSteps, type Step } from "../upkeep/update.js";
import { withoutProgress, type Io } from "./io.js";
import { replacing, save } from "./save.js";
import { forEachSkill, type SkillOptions } from "./skills.js";

const PIN_REPORTERS = rules.filter((rule) => rule.reportsPins);

/** Such a rule may have built-in findings too, which are those that a comment could silence. */
function countFailingPins(skill: Skill): number {
  return lintSubject(skill, PIN_REPORTERS).filter(({ details }) => !details.canSuppress).length;
}

/** Whether `--accept` names this entry: by its id, its line, or `path:line`. */
function names(accept: string, { id, origin: { at } }: Pin, skill: Skill): boolean {
  const { line } = at.source.position(at.start);
  return (
    accept === id ||
    accept === String(line) ||
    accept.replace(/^\.\//, "") === `${skill.workspace.show(at.source.path)}:${line}`
  );
}

/** A line number means little across files, so one that fits several rewordings is refused before anything is written. */
function checkAccepts(accepts: readonly string[], skills: readonly Skill[]): void {
  for (const accept of accepts) {
    const named = skills.flatMap((skill) =>
      skill.results
        .filter(({ pin }) => skill.pinsFile?.pins.includes(pin) && names(accept, pin, skill))
        .map((result) => ({ skill, ...result })),
    );
    if (named.length === 0)
      throw new SkillpinError(
        `--accept ${accept} names no entry. Give an entry's id, or the line that it starts on.`,
      );
    const files = new Set(
      named
        .filter(({ pin, failures }) => pin.id !== accept && failures[0]?.fate?.kind === "reworded")
        .map(({ skill, pin }) => skill.workspace.show(pin.origin.at.source.path)),
    );
    if (files.size > 1)
      throw new SkillpinError(
        `--accept ${accept} fits a rewording in several files. Write ${listOf(
          [...files].map((file) => `${file}:${accept}`),
          "or",
          3,
        )}.`,
      );
  }
}

function textsAfter(steps: readonly Step[]): Map<Source, string> {
  const sources = new Set(
    steps.filter((step) => step.edits.length > 0).map((step) => step.at.source),
  );
  return new Map(
    [...sources].map((source) => [
      source,
      applyEdits(
        source,
        steps.filter((step) => step.at.source === source).flatMap((step) => step.edits),
      ),
    ]),
  );
}

const withTexts = (skill: Skill, texts: Map<Source, string>): Skill =>
  texts.size === 0 ? skill : skill.edited([...texts].map(([source, text]) => [source.path, text]));

/** Each edit is read back as `check` would read it. It must lose no entry, break no pin, and mend its own. */
function verified(skill: Skill, steps: readonly Step[]): readonly Step[] {
  const isSafe = (some: readonly Step[]): boolean => {
    const after = withTexts(skill, textsAfter(some));
    const mended = new Set(some.filter((step) => step.edits.length > 0).map((step) => step.at));
    const shouldHold = skill.results.map(
      ({ pin, failures }) => failures.length === 0 || mended.has(pin.origin.at),
    );
    return (
      after.pins.length === skill.pins.length &&
      after.results.every(({ failures }, index) => failures.length === 0 || !shouldHold[index])
    );
  };
  if (isSafe(steps)) return steps;
  const each = steps.map((step) =>
    isSafe([step])
      ? step
      : {
          ...step,
          edits: [],
          message: "left this entry: its YAML cannot be edited safely, so change it by hand",
        },
  );
  return isSafe(each) ? each : [];
}

export async function update(
  paths: readonly string[],
  options: SkillOptions & { accept?: string[] },
  io: Io,
): Promise<number> {
  const { accept = [] } = options;
  if (accept.length > 0) {
    const skills: Skill[] = [];
    const status = await forEachSkill(paths, options, { ...io, err: () => undefined }, (skill) =>
      skills.push(skill),
    );
    if (status === 0) checkAccepts(accept, skills);
    else accept.length = 0;
  }
  let [changes, failing] = [0, 0];
  const status = await forEachSkill(paths, options, withoutProgress(io), (original) => {
    const { workspace } = original;
    const take = (skill: Skill, steps: readonly Step[]): Skill => {
      const texts = textsAfter(steps);
      for (const [source, text] of texts)
        save(workspace, source.path, replacing(source.saved, text));
      for (const { at, message, edits } of steps) {
        const line = inert(
          `${workspace.show(at.source.path)}:${at.source.position(at.start).line}: ${message}`,
        );
        io.out(`${paint(io.terminal, line, edits.length > 0 ? "green" : "yellow")}\n`);
        changes += Number(edits.length > 0);
      }
      return withTexts(skill, texts);
    };
    // Blocks come first, since a refreshed copy may bring a pinned phrase back.
    const refreshed = take(original, refreshSteps(original));
    const steps = pinSteps(refreshed, (pin) => accept.some((each) => names(each, pin, refreshed)));
    const updated = take(refreshed, verified(refreshed, steps));
    failing += countFailingPins(updated);
  });
  const rest =
    failing > 0
      ? `${plural(failing, "pin")} still ${failing === 1 ? "fails" : "fail"}: \`skillpin check\` explains each.`
      : status > 0
        ? "Some skills could not be read."
        : "Every pin holds.";
  io.out(`${changes === 0 ? "No changes" : `Made ${plural(changes, "change")}`}. ${rest}\n`);
  return failing + status > 0 ? 1 : 0;
}
