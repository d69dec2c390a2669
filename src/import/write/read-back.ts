/** Reads a new text as `check` would, before it is written. */
import { ConfigError } from "../../project/project.js";
import { Skill } from "../../project/skill.js";
import { hasBrokenPinsFile } from "../../project/subject.js";
import type { Workspace } from "../../project/workspace.js";
import { groupBy } from "../../text/groups.js";
import type { Addition, Home, NewBudget, NewPin } from "./addition.js";
import { budgetsOf, covers } from "./budgets.js";
import { keepsIdentical } from "./copies.js";
import { openDocument } from "./homes.js";
import { heldKeys } from "./keys.js";

const failing = ({ results }: Home): number =>
  results.filter(({ failures }) => failures.length > 0).length;

/** Whether the home has all that it had and all the additions, and no more failures. */
function hasGained(edited: Workspace, home: Home, added: readonly (NewPin | NewBudget)[]): boolean {
  const after =
    home instanceof Skill ? new Skill(edited, home.ref) : openDocument(edited, home.mainPath);
  if (hasBrokenPinsFile(after) || after.pins.length < home.pins.length) return false;
  const held = heldKeys(after);
  const keys = [...heldKeys(home), ...added.flatMap((each) => ("keys" in each ? each.keys : []))];
  const budgets = [
    ...budgetsOf(home),
    ...added.flatMap((each) => ("budget" in each ? each.budget : [])),
  ];
  return (
    keys.every((key) => held.has(key)) &&
    budgets.every((budget) => budgetsOf(after).some((each) => covers(each, budget))) &&
    failing(after) <= failing(home)
  );
}

/** @param edited The workspace with the new text. */
export function readsBack(edited: Workspace, additions: readonly Addition[]): boolean {
  const copies = additions.filter((each) => each.kind === "copies");
  const byHome = groupBy(
    additions.filter((each) => each.kind !== "copies"),
    ({ home }) => home,
  );
  try {
    return (
      copies.every(({ project, files }) => keepsIdentical(edited.projectOf(project.root), files)) &&
      byHome.every((added) => hasGained(edited, added[0].home, added))
    );
  } catch (error) {
    if (error instanceof ConfigError) return false;
    throw error;
  }
}
