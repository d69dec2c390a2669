/** Brings the copies of shared blocks into line with their sources. */
import { diffArrays } from "diff";
import { applyEdits } from "../config/edit.js";
import { driftedCopies, type Drift } from "../project/shared-blocks.js";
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

function removedLines({ document, copy, source }: Drift): string[] {
  return diffArrays(document.slice(copy.content).split("\n"), textAt(source.at).split("\n"))
    .flatMap(({ removed, value }) => (removed ? value : []))
    .filter((line) => line.trim() !== "");
}

export function planRefresh(
  skill: Skill,
  mayOverwrite: (drift: Drift) => boolean,
): { refreshes: Refresh[]; texts: Map<Source, string> } {
  const drifts = driftedCopies(skill);
  const made = drifts.filter(mayOverwrite);
  const refreshes = drifts.map((drift): Refresh => {
    const at = drift.document.at(drift.copy.opening);
    const block = `shared block \`${drift.name}\``;
    const from = skill.workspace.show(drift.source.at.source.path);
    if (made.includes(drift)) {
      const message = `refreshed ${block} from ${from}`;
      return { at, isMade: true, message, removed: removedLines(drift) };
    }
    const message = `left ${block}: no commit holds the text of this copy, so it would be lost. Put what should stay in ${from}. \`--force\` overwrites the copy.`;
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
