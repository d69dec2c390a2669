/** Brings the copies of shared blocks into line with their sources. */
import { diffArrays } from "diff";
import { applyEdits } from "../config/edit.js";
import { relativePath } from "../files/files.js";
import { findCopies } from "../pins/kinds/shared-block.js";
import { driftedCopies, sharedSource, type Drift } from "../project/shared-blocks.js";
import type { Skill } from "../project/skill.js";
import type { Location, Source } from "../text/source.js";

export interface Refresh {
  readonly at: Location;
  readonly isMade: boolean;
  readonly message: string;
  /** The lines that the copy loses. */
  readonly removed: readonly string[];
}

const textAt = (at: Location): string => at.source.slice(at);

/** Such an edit is in no commit and in no source, so refreshing the copy would destroy it. */
function isEditedAlone({ name, document, copy, source }: Drift, before: Skill): boolean {
  if (!before.project.sharedBlocks.includes(name)) return false;
  const oldSource = sharedSource(before.project, name);
  if (!("at" in oldSource) || textAt(oldSource.at) !== textAt(source.at)) return false;
  const text = document.slice(copy.content);
  const file = relativePath(before.folder, document.path);
  const old = before.has(file) ? before.document(file) : undefined;
  const isCommitted =
    old && findCopies(old, name).copies.some(({ content }) => old.slice(content) === text);
  // Two bare markers ask to be filled.
  return !isCommitted && text.trim() !== "";
}

function removedLines({ document, copy, source }: Drift): string[] {
  return diffArrays(document.slice(copy.content).split("\n"), textAt(source.at).split("\n"))
    .flatMap(({ removed, value }) => (removed ? value : []))
    .filter((line) => line.trim() !== "");
}

export function planRefresh(
  skill: Skill,
  before: () => Skill | undefined,
): { refreshes: Refresh[]; texts: Map<Source, string> } {
  const drifts = driftedCopies(skill);
  const old = drifts.length > 0 ? before() : undefined;
  const made = drifts.filter((drift) => !old || !isEditedAlone(drift, old));
  const refreshes = drifts.map((drift): Refresh => {
    const at = drift.document.at(drift.copy.opening);
    const block = `shared block \`${drift.name}\``;
    const from = skill.workspace.show(drift.source.at.source.path);
    if (made.includes(drift)) {
      const message = `refreshed ${block} from ${from}`;
      return { at, isMade: true, message, removed: removedLines(drift) };
    }
    const message = `left ${block}: this copy was edited since HEAD, and its source was not. Make the edit in ${from}, or undo it.`;
    return { at, isMade: false, message, removed: [] };
  });
  const texts = [...new Set(made.map(({ document }) => document))].map((document) => {
    const edits = made
      .filter((drift) => drift.document === document)
      .map(({ copy, source }) => ({ ...copy.content, text: textAt(source.at) }));
    return [document, applyEdits(document, edits)] as const;
  });
  return { refreshes, texts: new Map(texts) };
}
