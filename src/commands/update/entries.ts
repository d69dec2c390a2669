/** Finds the entries that `--accept` and `--retire` name. */
import { explainFailure } from "../../follow/explain.js";
import { entryOf, memberOf } from "../../pins/groups.js";
import { SkillpinError } from "../../text/errors.js";
import { listOf } from "../../text/messages.js";
import { lineOf } from "../../text/source.js";
import type { Pinned } from "../../upkeep/pinned.js";
import { ownEntries, type Entry } from "../../upkeep/step.js";
import { keyOfPin } from "../failing.js";
import { digestHandle } from "./handles.js";

export interface NamedEntry extends Entry {
  readonly skill: Pinned;
}

const fileOf = ({ skill, pin }: NamedEntry): string =>
  skill.workspace.show(pin.origin.at.source.path);

/** The place as a finding shows it, which a user may paste. */
const exactPlaceOf = ({ skill, pin }: NamedEntry): string => keyOfPin(pin, skill.workspace);

/** The phrases of an `all_of` may share a line, so theirs has a column. */
const placeOf = (entry: NamedEntry): string =>
  memberOf(entry.pin) ? exactPlaceOf(entry) : `${fileOf(entry)}:${lineOf(entry.pin.origin.at)}`;

/** By what an entry is, which stays the same when the lines above it go. */
const isCalled = ({ skill, pin }: NamedEntry, name: string): boolean =>
  pin.id === name || digestHandle(skill, pin) === name;

/** The handles to choose from, each with its place. */
function choicesOf(entries: readonly NamedEntry[]): string {
  const choices = entries.map(
    (each) => `${digestHandle(each.skill, each.pin)} for ${placeOf(each)}`,
  );
  return listOf([...new Set(choices)], "or", 3);
}

/** By id or handle, or else by line, `path:line` or `path:line:column`. An `all_of` stands for all its phrases. */
function entriesNamed(flag: string, name: string, skills: readonly Pinned[]): NamedEntry[] {
  const entries = skills.flatMap((skill) =>
    ownEntries(skill).map((entry) => ({ ...entry, skill })),
  );
  const byId = entries.filter((entry) => isCalled(entry, name));
  if (byId.length > 0) return byId;
  const place = name.replace(/^\.\//, "");
  const byPlace = entries.filter((entry) => [placeOf(entry), exactPlaceOf(entry)].includes(place));
  if (byPlace.length > 0) return byPlace;
  const [, file, line] = /^(?:(?:\.\/)?(.+):)?(\d+)$/.exec(name) ?? [];
  const byLine = entries.filter(
    (entry) =>
      [entry.pin.origin, entryOf(entry.pin)].some(({ at }) => lineOf(at) === Number(line)) &&
      (file === undefined || file === fileOf(entry)),
  );
  if (byLine.length > 0) return byLine;
  throw new SkillpinError(
    `${flag} ${name} names no entry. Give an entry's id, the handle that \`skillpin update\` prints for it, or the line that it starts on.`,
  );
}

/** A line number means little across files, so one that fits several rewordings is refused. */
export function entriesToAccept(name: string, skills: readonly Pinned[]): NamedEntry[] {
  const named = entriesNamed("--accept", name, skills);
  const reworded = named.filter(
    ({ failures: [failure], pin, skill }) =>
      failure && explainFailure(failure, pin, skill).fate?.kind === "reworded",
  );
  const byPlace = reworded.filter(({ pin }) => pin.id !== name);
  const files = new Set(byPlace.map(fileOf));
  if (files.size > 1)
    throw new SkillpinError(
      `--accept ${name} fits a rewording in several files. Write ${choicesOf(byPlace)}.`,
    );
  return named;
}

/** One entry, with its exact repeats: the only one that the name fits, or the only one of those that fails. */
export function entriesToRetire(name: string, skills: readonly Pinned[]): NamedEntry[] {
  const named = entriesNamed("--retire", name, skills);
  const failing = named.filter(({ failures }) => failures.length > 0);
  // Once an entry is gone, its line is another's.
  if (failing.length === 0 && !named.some((entry) => isCalled(entry, name)))
    throw new SkillpinError(
      `--retire ${name} names a pin that holds, and a line retires only one that fails. To remove it all the same, write ${choicesOf(named)}.`,
    );
  const fitting = failing.length > 0 ? failing : named;
  const distinct = new Set(
    fitting.map((each) => fileOf(each) + digestHandle(each.skill, each.pin)),
  );
  if (distinct.size === 1) return fitting;
  const what = fitting.every(({ pin }) => memberOf(pin)) ? "phrases" : "entries";
  throw new SkillpinError(`--retire ${name} fits several ${what}. Write ${choicesOf(fitting)}.`);
}
