/** What the edited skills and documents have lost since the conversation's first edit. */
import { basename, dirname } from "node:path";
import { lostGuards, removedGuard } from "../../../rules/removed-guard.js";
import { rules } from "../../../rules/index.js";
import { review, type ChangeRule, type SubjectChange } from "../../change/review.js";
import { sentenceChanges } from "../../change/wording-changes.js";
import { approvedAmong } from "../../engine/approved.js";
import type { DetailedFinding } from "../../engine/finding.js";
import type { Report } from "../../engine/rule.js";
import { Disk } from "../../node/disk.js";
import { isInside } from "../../files/files.js";
import type { GitTree } from "../../node/git-tree.js";
import { ConfigError } from "../../project/project.js";
import { selectTouched } from "../../project/selection.js";
import { Skill } from "../../project/skill.js";
import { openWorkspace } from "../../node/runtime.js";
import { CONFIG_NAMES, type Workspace } from "../../project/workspace.js";
import { listOf, quote } from "../../text/messages.js";
import { changeSince } from "../base.js";
import { startIn } from "./commit.js";
import type { Agent } from "./event.js";

export interface Loss extends DetailedFinding {
  /** The reason of its approval. That hides nothing, since the agent may have written it. */
  readonly approvedFor?: string;
}

/** The agent can judge a doubtful signal, so it is shown the guards that `removed-guard` leaves out too. */
function* guardLosses(change: SubjectChange): Generator<Report> {
  const { before: base, after: skill } = change;
  yield* lostGuards(change);
  if (!skill && base instanceof Skill) return;
  for (const { kind, fate, signals, before, after, isLostGuard } of sentenceChanges(base, skill)) {
    if (kind !== "guard" || !before || (skill && isLostGuard)) continue;
    if (fate !== "gone" && signals.length === 0) continue;
    const [was, now] = [quote(before.text, 250), after.map(({ text }) => text).join(" ")];
    yield {
      at: after[0]?.at ?? before.at,
      about: `${before.text} → ${now}`,
      message:
        fate === "gone"
          ? `A guard ${skill ? "may be gone" : "was deleted with its file"}: ${was}`
          : `A guard may be weaker (${listOf([...signals])}): ${was} is now ${quote(now, 250)}`,
      help: "Restore it.",
    };
  }
}

function lossesIn(tree: GitTree, head: Workspace, paths: readonly string[]): Loss[] {
  const selection = selectTouched(head, paths);
  // A skillpin.yaml selects every skill, but to edit it is not to edit their text.
  const texts = paths.filter((path) => !CONFIG_NAMES.includes(basename(path)));
  const isEdited = ({ before, after }: SubjectChange): boolean =>
    [before, after].some(
      (each) => each && texts.some((path) => isInside(head.files.realPath(each.home), path)),
    );
  const guards: ChangeRule = {
    ...removedGuard,
    levelFromBase: true,
    checkChange(changed, context) {
      if ((changed.kind === "skill" || changed.kind === "document") && isEdited(changed))
        context.reportAll(guardLosses(changed));
    },
  };
  const used = rules.map((rule) => (rule.id === guards.id ? guards : rule));
  const findings = review(changeSince(tree, head, selection), head, used);
  try {
    const approved = approvedAmong(findings, head, tree, tree.root);
    return findings.map((each) => ({ ...each, approvedFor: approved.get(each)?.reason }));
  } catch (error) {
    // An approval that cannot be read must not keep the list from the person.
    if (error instanceof ConfigError) return findings;
    throw error;
  }
}

/** @param edited Real paths, which may be in several repositories or in none. */
export function lossesSinceStart(agent: Agent, edited: readonly string[]): Loss[] {
  const files = new Disk();
  const head = openWorkspace(files, files.realPath(agent.cwd));
  const rootOf = (path: string): string | undefined => head.gitRootOf(dirname(path));
  return [...new Set(edited.map(rootOf))].flatMap((root) => {
    const start = root === undefined ? undefined : startIn(agent, head, root);
    const paths = edited.filter((path) => rootOf(path) === root);
    return start ? lossesIn(start, head, paths) : [];
  });
}
