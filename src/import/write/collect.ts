/** From drafts to the additions that hold today, without those that are there already. */
import { MAIN_FILE } from "../../pins/load.js";
import type { Workspace } from "../../project/workspace.js";
import type { Draft, SizeDraft } from "../assertion.js";
import {
  Refusal,
  refuse,
  type Addition,
  type Round,
  type Home,
  type NewBudget,
  type NewCopies,
  type NewPin,
  type Wanted,
} from "./addition.js";
import { budgetToWrite } from "./budgets.js";
import { copiesToWrite, joinCopies } from "./copies.js";
import { Homes } from "./homes.js";
import { heldKeys } from "./keys.js";
import { formToWrite, type Form } from "./trial.js";
import { wantedBy } from "./wanted.js";

/** A home's pins, by their keys. */
interface Ledger {
  readonly held: ReadonlySet<string>;
  readonly added: Map<string, NewPin>;
  /** A loop or a helper asks for the same pin many times, and it is tried once. */
  readonly tried: Map<string, Form>;
}

/** A refusal stops one part of a round. Its other parts are still worth writing. */
function attempt(round: Round, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse([round], error.message);
  }
}

class Collector {
  readonly #homes: Homes;
  readonly #ledgers = new Map<Home, Ledger>();
  readonly #pins: NewPin[] = [];
  readonly #budgets = new Map<Home, NewBudget>();
  readonly #copies: NewCopies[] = [];

  constructor(workspace: Workspace) {
    this.#homes = new Homes(workspace);
  }

  get additions(): Addition[] {
    return [...this.#budgets.values(), ...joinCopies(this.#copies), ...this.#pins];
  }

  add(draft: Draft, round: Round): void {
    if (draft.kind === "size") return this.#addBudget(draft, round);
    if (draft.kind === "copies") {
      const copies = copiesToWrite(draft, round, this.#homes);
      if (copies) this.#copies.push(copies);
      return;
    }
    for (const wanted of wantedBy(draft, this.#homes))
      attempt(round, () => this.#addPin(wanted, round));
  }

  #addPin(wanted: Wanted, round: Round): void {
    const { home } = wanted;
    const ledger: Ledger = this.#ledgers.get(home) ?? {
      held: heldKeys(home),
      added: new Map(),
      tried: new Map(),
    };
    this.#ledgers.set(home, ledger);
    const { held, added, tried } = ledger;
    const asked = JSON.stringify([wanted.files, wanted.list, wanted.entry]);
    const form = tried.get(asked) ?? formToWrite(wanted, (key) => held.has(key) || added.has(key));
    tried.set(asked, form);
    const { entry, keys } = form;
    const missing = keys.filter((key) => !held.has(key));
    for (const key of missing) added.get(key)?.rounds.push(round);
    if (missing.every((key) => added.has(key))) return;
    const pin: NewPin = { ...wanted, kind: "pin", entry, keys, rounds: [round] };
    this.#pins.push(pin);
    for (const key of missing) added.set(key, pin);
  }

  #addBudget(draft: SizeDraft, round: Round): void {
    const place = this.#homes.placeOf(draft.file);
    // A skill's budget is for SKILL.md alone.
    const home = place.file === MAIN_FILE ? place.home : this.#homes.documentAt(draft.file);
    const planned = this.#budgets.get(home);
    const budget = budgetToWrite(home, draft.budget, planned?.budget);
    const rounds = [...(planned?.rounds ?? []), round];
    if (budget) this.#budgets.set(home, { kind: "budget", home, budget, rounds });
  }
}

/** Marks each round that has a draft which cannot be written. */
export function collect(workspace: Workspace, rounds: readonly Round[]): Addition[] {
  const collector = new Collector(workspace);
  for (const round of rounds) {
    const { translation } = round.assertion;
    for (const draft of translation.kind === "drafts" ? translation.drafts : [])
      attempt(round, () => collector.add(draft, round));
  }
  return collector.additions;
}
