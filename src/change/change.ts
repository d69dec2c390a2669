/** Pairs each skill and project with what it was in the base. */
import { basename, join } from "#path";
import { renamesAmong } from "../compare/renamed.js";
import { isInside } from "../files/files.js";
import { passagesOf } from "../passages/passages.js";
import { MAIN_FILE } from "../pins/load.js";
import {
  discover,
  nameOf,
  peekName,
  projectsIn,
  skillIn,
  skillsOf,
  type SkillRef,
} from "../project/discovery.js";
import { isSkippedSkill } from "../project/fixtures.js";
import type { Project } from "../project/project.js";
import { projectsOf, type Selection } from "../project/selection.js";
import { Skill } from "../project/skill.js";
import type { Workspace } from "../project/workspace.js";
import { groupBy } from "../text/groups.js";
import { documentChanges, type DocumentChange } from "./document-changes.js";

export interface SkillChange {
  readonly before: Skill;
  /** Undefined when the skill was deleted. */
  readonly after?: Skill;
}

export interface ProjectChange {
  readonly before: Project;
  readonly after: Project;
  /** From each renamed or deleted skill's old name to its new one, if any. */
  readonly renamed: ReadonlyMap<string, string | undefined>;
  /** Its skills that are now in another folder. */
  readonly renames: readonly Required<SkillChange>[];
  /** All the skills that went from the one to the other, selected or not. */
  skills(): Required<SkillChange>[];
}

/** A name that a skill had in the base, and that none has now. */
export interface Removal {
  readonly name: string;
  /** Its name now, unless it was deleted. */
  readonly now?: string;
  readonly before: Skill;
  /** Whether the run takes in this part of the change. */
  readonly isAskedFor: boolean;
}

const namesOf = (workspace: Workspace, ref: SkillRef): string[] => [
  ...new Set([peekName(workspace, ref) ?? nameOf(ref), nameOf(ref)]),
];

const ownPinsOf = ({ pins, inherited, pinsFile }: Skill): string | undefined =>
  pins.length > inherited.pins.length ? pinsFile?.source.text : undefined;

/** A skill that is gone from its folder and one that is new are the same if they share a name, most passages or their pins. */
function findRenames(gone: readonly Skill[], added: readonly Skill[]): Map<Skill, Skill> {
  const renames = new Map<Skill, Skill>();
  const unclaimed = new Set(added);
  const unpaired = (skills: readonly Skill[]): Skill[] => skills.filter((s) => !renames.has(s));
  function claim(before: Skill, after: Skill | undefined): void {
    if (after && unclaimed.delete(after)) renames.set(before, after);
  }
  function claimByVote(olds: readonly Skill[], news: readonly Skill[]): void {
    const voted = renamesAmong(olds, news, ({ documents }) => documents.flatMap(passagesOf));
    for (const [before, after] of voted) claim(before, after);
  }
  function claimBy(traitOf: (skill: Skill) => string | undefined): void {
    for (const olds of groupBy(unpaired(gone).filter(traitOf), traitOf)) {
      const news = (): Skill[] => [...unclaimed].filter((s) => traitOf(s) === traitOf(olds[0]));
      if (olds.length > 1 || news().length > 1) claimByVote(olds, news());
      for (const before of unpaired(olds)) claim(before, news()[0]);
    }
  }
  claimBy(({ name }) => name);
  claimByVote(unpaired(gone), [...unclaimed]);
  claimBy(ownPinsOf);
  return renames;
}

export class Change {
  readonly #moved: SkillChange[];
  readonly #baseConfigs: readonly string[];
  readonly #kept: { before: SkillRef; after: SkillRef }[];

  /** @param root The repository's. */
  constructor(
    readonly base: Workspace,
    private readonly head: Workspace,
    private readonly selection: Selection,
    private readonly root: string,
  ) {
    // A skill that git now ignores, or a link now hides, is as gone as one that was deleted.
    const present = discover(head, root).skills;
    const folders = new Set([...present, ...selection.skills].map(({ folder }) => folder));
    const isExcludedNow = (ref: SkillRef): boolean =>
      skillIn(head, ref.folder) !== undefined && head.isExcluded(join(ref.folder, ref.main));
    const past = discover(base, root);
    this.#baseConfigs = past.configs;
    const gone = past.skills
      .filter((ref) => !folders.has(ref.folder) && !isExcludedNow(ref))
      .filter(
        (ref) =>
          !isSkippedSkill(
            base,
            ref,
            selection.asked.filter((path) => head.files.kind(path) === "folder"),
          ),
      )
      .map((ref) => new Skill(base, ref));
    const added =
      gone.length === 0
        ? []
        : present
            .filter(
              ({ folder }) =>
                base.files.list(folder).every(({ name, link }) => name !== MAIN_FILE || link) ||
                base.files.realPath(folder) !== folder,
            )
            .map((ref) => new Skill(head, ref));
    const renames = findRenames(gone, added);
    this.#moved = gone.map((before) => ({ before, after: renames.get(before) }));
    const arrived = new Set([...renames.values()].map(({ folder }) => folder));
    // Deleting the pins file of a skill in a fixture folder makes it skipped, which must not hide that loss.
    const unpinned = present.filter(
      (ref) =>
        isSkippedSkill(head, ref) &&
        !isSkippedSkill(base, ref) &&
        this.#isAskedFor(ref.folder) &&
        !selection.skills.some(({ folder }) => folder === ref.folder),
    );
    this.#kept = [...selection.skills, ...unpinned].flatMap((after) => {
      const before =
        isInside(root, after.folder) && !arrived.has(after.folder)
          ? skillIn(base, after.folder)
          : undefined;
      return before ? [{ before, after }] : [];
    });
  }

  #isAskedFor(path: string): boolean {
    return this.selection.asked.some((asked) => isInside(asked, path) || isInside(path, asked));
  }

  /** One pair at a time, so that memory does not grow with the project. */
  *skills(): Generator<SkillChange> {
    for (const { before, after } of this.#kept)
      yield { before: new Skill(this.base, before), after: new Skill(this.head, after) };
    yield* this.#moved.filter((change) => this.#takesIn(change));
  }

  #takesIn({ before, after }: SkillChange): boolean {
    const isSelected = this.selection.skills.some(({ folder }) => folder === after?.folder);
    return isSelected || this.#isAskedFor(before.folder);
  }

  /** A skill goes by its folder's name and by its frontmatter's, and may lose either. */
  removals(): Removal[] {
    const { base, head } = this;
    const retitled = this.#kept
      .filter(({ before, after }) => {
        const [was] = namesOf(base, before);
        return was !== nameOf(after) && was !== peekName(head, after);
      })
      .map(({ before, after }) => ({
        before: new Skill(base, before),
        after: new Skill(head, after),
      }));
    const changes = [...this.#moved, ...retitled];
    if (changes.length === 0) return [];
    const taken = new Set(discover(head, this.root).skills.flatMap((ref) => namesOf(head, ref)));
    return changes.flatMap((change) => {
      const { before, after } = change;
      const now =
        after && namesOf(head, after.ref).find((it) => !namesOf(base, before.ref).includes(it));
      return namesOf(base, before.ref)
        .filter((name) => !taken.has(name))
        .map((name) => ({
          name,
          now: now ?? after?.name,
          before,
          isAskedFor: this.#takesIn(change),
        }));
    });
  }

  /** The selected skills that the base did not have, under any name. */
  *addedSkills(): Generator<Skill> {
    const paired = new Set([...this.#kept, ...this.#moved].map(({ after }) => after?.folder));
    for (const ref of this.selection.skills)
      if (!paired.has(ref.folder) && isInside(this.root, ref.folder))
        yield new Skill(this.head, ref);
  }

  documents(): DocumentChange[] {
    const { base, head, selection, root } = this;
    // A `--config` file is not among those that were found.
    const projects = new Set([base.projectOf(root), ...projectsIn(base, this.#baseConfigs)]);
    return documentChanges(base, head, selection, [...projects], root);
  }

  #skillsBetween(was: Project, now: Project): Required<SkillChange>[] {
    const moved = new Map(this.#moved.map(({ before, after }) => [before.folder, after?.ref]));
    return skillsOf(this.base, was).flatMap((ref) => {
      const after = moved.has(ref.folder) ? moved.get(ref.folder) : skillIn(this.head, ref.folder);
      if (!after || this.head.isExcluded(join(after.folder, after.main))) return [];
      if (this.head.projectOf(after.folder) !== now) return [];
      return { before: new Skill(this.base, ref), after: new Skill(this.head, after) };
    });
  }

  /** A skill may change project, as when a skillpin.yaml is added just above it, so projects are paired through skills too. */
  projects(): ProjectChange[] {
    const renamed = new Map(this.#moved.map(({ before, after }) => [before.name, after?.name]));
    const renamesIn = ({ root }: Project): Required<SkillChange>[] =>
      this.#moved.flatMap(({ before, after }) =>
        after && before.project.root === root ? { before, after } : [],
      );
    const folders = [
      ...this.#kept.map(({ after }) => after.folder),
      ...[...projectsOf(this.selection, this.head)].map(({ root }) => root),
      ...this.selection.asked.filter((path) => /^skillpin\.ya?ml$/.test(basename(path))),
    ];
    const pairs = [
      ...folders
        .filter((folder) => isInside(this.root, folder))
        .map((folder) => ({
          before: this.base.projectOf(folder),
          after: this.head.projectOf(folder),
        })),
      ...this.#moved.flatMap(({ before, after }) =>
        after && this.#isAskedFor(after.folder)
          ? [{ before: before.project, after: after.project }]
          : [],
      ),
    ];
    return [
      ...new Map(
        pairs.map((pair) => [
          `${pair.before.root}\0${pair.after.root}`,
          {
            ...pair,
            renamed,
            renames: renamesIn(pair.before),
            skills: () => this.#skillsBetween(pair.before, pair.after),
          },
        ]),
      ).values(),
    ];
  }
}
