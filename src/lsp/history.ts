/** An earlier version of a skill or a document, which shows what became of a failing pin's text. */
import { describePin } from "../pins/describe.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { holdsIn, reopened, type Pinned } from "../upkeep/pinned.js";

/** Gives a skill or a document as it is at HEAD, if git has it. */
export type Committed = (subject: Pinned) => Subject | undefined;

interface Snapshot {
  /** By path. */
  readonly texts: ReadonlyMap<string, string>;
  /** The descriptions of the pins that held. */
  readonly held: ReadonlySet<string>;
}

const keyOf = (subject: Subject): string =>
  `${subject instanceof Skill} ${subject.pathOf(subject.mainName)}`;

const textsOf = ({ loaded }: Subject): Map<string, string> =>
  new Map(
    [...loaded.values()].flatMap((file) => ("saved" in file ? [[file.path, file.saved]] : [])),
  );

export class History {
  readonly #snapshots = new Map<string, Snapshot>();
  readonly #heads = new Map<string, Subject | undefined>();

  constructor(private readonly committed: Committed) {}

  /** Git is asked again only when the disk has changed, not on each keystroke. */
  diskChanged(): void {
    this.#heads.clear();
  }

  knows(subject: Subject): boolean {
    return this.#snapshots.has(keyOf(subject));
  }

  /** The text is kept only when more pins hold in it. Else it might be a sentence that is half deleted. */
  note(subject: Subject): void {
    const [held, failing] = [new Set<string>(), new Set<string>()];
    for (const { pin, failures } of subject.results)
      (failures.length === 0 ? held : failing).add(describePin(pin));
    const key = keyOf(subject);
    const known = this.#snapshots.get(key)?.held;
    const isBetter =
      !known ||
      (![...failing].some((pin) => known.has(pin)) && [...held].some((pin) => !known.has(pin)));
    if (isBetter) this.#snapshots.set(key, { texts: textsOf(subject), held });
    if (failing.size === 0) this.#heads.delete(key);
  }

  /** HEAD, unless more of the failing pins held in the text that the editor had before. */
  baseOf(subject: Subject): Subject | undefined {
    const key = keyOf(subject);
    if (!this.#heads.has(key)) this.#heads.set(key, this.committed(subject as Pinned));
    const [head, snapshot] = [this.#heads.get(key), this.#snapshots.get(key)];
    const failing = subject.results.flatMap(({ pin, failures }) =>
      failures.length > 0 ? pin : [],
    );
    const heldThen = failing.filter((pin) => snapshot?.held.has(describePin(pin)));
    const heldAtHead = failing.filter((pin) => head && holdsIn(head, pin));
    if (!snapshot || heldThen.length <= heldAtHead.length) return head;
    // A file that is new since then had none of its text.
    const emptied = subject.documents.map(({ path }) => [path, ""] as const);
    const texts = new Map([...emptied, ...snapshot.texts]);
    return reopened(subject as Pinned, subject.workspace.edited(texts));
  }
}
