/** The files that additions go into: a skill's pins file, or a project's skillpin.yaml. */
import { join } from "node:path";
import { isMap } from "yaml";
import { addToFile, addToMap } from "../../config/add.js";
import { applyEdits } from "../../config/edit.js";
import { Commented, type Keys } from "../../config/print.js";
import { relativePath } from "../../files/files.js";
import type { Project } from "../../project/project.js";
import { Skill } from "../../project/skill.js";
import { groupBy } from "../../text/groups.js";
import type { Source } from "../../text/source.js";
import type { Edit } from "../../text/view.js";
import { newSource, pinsSource } from "../../upkeep/pins-source.js";
import type { Addition, Home, NewBudget, NewCopies, NewPin } from "./addition.js";
import { changedKeys } from "./budgets.js";
import { listsOf } from "./entries.js";

export interface Target {
  readonly source: Source;
  readonly exists: boolean;
  /** The file's text with these additions. */
  textWith(additions: readonly Addition[]): string;
}

/** The skill whose pins file takes the addition, or the project whose skillpin.yaml does. */
export function ownerOf(addition: Addition): Skill | Project {
  if (addition.kind === "copies") return addition.project;
  return addition.home instanceof Skill ? addition.home : addition.home.project;
}

function keysFor(home: Home, additions: readonly Addition[]): Keys {
  const budget = additions.find((each) => each.kind === "budget")?.budget;
  return {
    budget: budget && changedKeys(home instanceof Skill ? home.budget : {}, budget),
    ...listsOf(additions.filter((each) => each.kind === "pin")),
  };
}

function pinsFileOf(skill: Skill): Target {
  const source = pinsSource(skill);
  const root = skill.pinsFile?.value?.origin.node;
  return {
    source,
    exists: skill.pinsFile !== undefined,
    textWith: (additions) => applyEdits(source, addToFile(source, root, keysFor(skill, additions))),
  };
}

/** Adds to the entry that a document has to itself. Those with none get one, which they share if their pins are the same. */
function addDocuments(
  project: Project,
  source: Source,
  additions: readonly (NewPin | NewBudget)[],
): { edits: Edit[]; entries: Keys[] } {
  const edits: Edit[] = [];
  const fresh: { name: string; keys: Keys }[] = [];
  for (const group of groupBy(additions, ({ home }) => home)) {
    const [{ home }] = group;
    const keys = keysFor(home, group);
    const own = project.config.documents?.find(
      ({ files = [], budget, origin }) =>
        origin.at.source === source &&
        files.length === 1 &&
        files[0]?.value === home.name &&
        !(budget && keys.budget),
    );
    if (isMap(own?.origin.node)) edits.push(...addToMap(source, own.origin.node, keys));
    else fresh.push({ name: home.name, keys });
  }
  const entries = groupBy(fresh, ({ keys }) => JSON.stringify(keys)).map((alike) => ({
    files: alike.map(({ name }) => name),
    ...alike[0].keys,
  }));
  return { edits, entries };
}

function identicalEntry({ project, files, rounds }: NewCopies): Commented {
  const tests = new Set(rounds.map(({ test }) => relativePath(project.root, test)));
  return new Commented([...tests].join(", "), files);
}

function configOf(project: Project): Target {
  const { root, configPath, config } = project;
  const source =
    config.origin?.at.source ??
    newSource(configPath ?? join(root, "skillpin.yaml"), project, "skillpin.schema.json");
  function textWith(additions: readonly Addition[]): string {
    const onDocuments = additions.filter((each) => each.kind !== "copies");
    const { edits, entries } = addDocuments(project, source, onDocuments);
    const identical = additions.filter((each) => each.kind === "copies").map(identicalEntry);
    const atTop = addToFile(source, config.origin?.node, { documents: entries, identical });
    return applyEdits(source, [...edits, ...atTop]);
  }
  return { source, exists: configPath !== undefined, textWith };
}

export const targetOf = (owner: Skill | Project): Target =>
  owner instanceof Skill ? pinsFileOf(owner) : configOf(owner);
