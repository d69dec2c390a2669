/** All that `check` does only when it has a base. */
import { subjectsIn } from "../change/review.js";
import type { DetailedFinding, DetailedResult } from "../engine/finding.js";
import { contentOf } from "../engine/fingerprint.js";
import { resultOf } from "../engine/result.js";
import type { Rule } from "../engine/rule.js";
import type { BaseOf } from "../engine/run.js";
import { evaluateAll } from "../pins/evaluate.js";
import type { Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { listOf, oneLine } from "../text/messages.js";
import { lineOf, type Location } from "../text/source.js";
import { refusingNewDebt } from "./accept/debt.js";
import { compareWithBase, openBase, type Base, type Comparison } from "./base.js";
import { pinsBehind } from "./failing.js";
import type { Io } from "./io.js";
import { withoutMerged } from "./merge.js";
import { rulesAfter, strandedOutside } from "./removals.js";

export class Gate {
  readonly comparison: Comparison;
  readonly baseOf: BaseOf;
  /** The rules to lint with, which know of the skills that the change removed. */
  readonly rules: readonly Rule[];
  readonly #base: Base;

  /** @param isImplied Whether no --base named it. A merge commit then answers only for what it loses itself. */
  constructor(
    ref: string,
    private readonly isImplied: boolean,
    private readonly workspace: Workspace,
    private readonly selection: Selection,
    private readonly io: Io,
  ) {
    this.#base = openBase(ref, workspace, selection);
    this.comparison = compareWithBase(this.#base, workspace, selection);
    this.baseOf = subjectsIn(this.#base.change.base);
    this.rules = rulesAfter(this.comparison.removals);
  }

  warnOfUncompared(): void {
    const folders = this.comparison.uncompared.map((folder) => inert(this.workspace.show(folder)));
    if (folders.length > 0)
      this.io.err(
        `--base could not compare ${listOf(folders, "and", 3)}: not in this repository's base.\n`,
      );
  }

  /** Adds what the change lost or stranded, and takes from new debt the right to be accepted. */
  complete({ findings, summary }: DetailedResult): DetailedResult {
    const { workspace, selection, io } = this;
    const { findings: losses, removals } = this.comparison;
    const all = [
      ...refusingNewDebt(findings, this.#base, workspace, selection, io),
      ...strandedOutside(selection, workspace, removals),
      ...(this.isImplied ? withoutMerged(losses, workspace, selection, io) : losses),
    ];
    return resultOf(all, summary);
  }

  /** The warnings about a guard in which a pin, that now fails, matched in the base. */
  echoesAmong(findings: readonly DetailedFinding[]): DetailedFinding[] {
    const { workspace, selection } = this;
    const warnings = findings.filter(({ severity, before }) => severity === "warning" && before);
    if (warnings.length === 0) return [];
    const isAbout = ({ before }: DetailedFinding, at: Location): boolean =>
      lineOf(at) === before?.line &&
      workspace.show(at.source.path) === before.path &&
      oneLine(before.text).includes(oneLine(at.source.slice(at)));
    const echoes: DetailedFinding[] = [];
    for (const [subject, pins] of pinsBehind(findings, workspace, selection)) {
      const failing = evaluateAll(pins, subject).filter(({ failures }) => failures.length > 0);
      const contents = new Set(failing.map(({ pin }) => contentOf(pin)));
      const held = this.baseOf(subject)?.results.filter(({ pin }) => contents.has(contentOf(pin)));
      const lost = held?.flatMap(({ matches }) => matches) ?? [];
      echoes.push(...warnings.filter((warning) => lost.some((at) => isAbout(warning, at))));
    }
    return echoes;
  }
}
