/** What `init` has to say of a plan, in a terminal or in the playground. */
import type { Skill } from "../project/skill.js";
import { inert } from "../report/terminal.js";
import { byteLength } from "../text/bytes.js";
import { LIMITS } from "../text/limits.js";
import { plural, quote } from "../text/messages.js";
import type { Location } from "../text/source.js";
import { readsBack, type InitPlan } from "../upkeep/init.js";
import { showPlace } from "./place.js";

const lineAt = ({ workspace }: Skill, at: Location, text: string): string =>
  `${showPlace(workspace, at)}: ${inert(text)}`;

export const scopesLeftOut = (skill: Skill, { failing }: InitPlan): string[] =>
  failing.map(({ section, at, tool }) => {
    const scope = section === undefined ? "this file" : `section ${quote(section)}`;
    const text = `${scope} gets no \`validation_prose\` scope, since its use of ${quote(tool)} would fail one.`;
    return lineAt(skill, at, text);
  });

export const guardsLeftOut = (skill: Skill, { skipped }: InitPlan): string[] =>
  skipped.map((at) =>
    lineAt(skill, at, "no phrase can quote this guard sentence. Pin it with a `pattern`."),
  );

/**
 * Why the plan must not be written, if it must not.
 * @param isTaken Whether another skill's plan goes to the same file.
 */
export function refusalOf(skill: Skill, plan: InitPlan, isTaken: boolean): string | undefined {
  const path = inert(skill.workspace.show(plan.path));
  if (isTaken)
    return `${path}: two skills have this folder name, or a link to this file, so they cannot each have a pins file here.`;
  if (byteLength(plan.text) > LIMITS.fileBytes)
    return `${path}: left as it is, because ${plural(plan.pins, "more pin")} would take it past the limit of ${LIMITS.fileBytes / 1024 / 1024} MiB.`;
  if (!readsBack(skill, plan))
    return `${path}: left as it is, because its layout leaves no safe place to add pins. Write \`required_phrases\` as a plain list, which no YAML alias shares.`;
  return undefined;
}
