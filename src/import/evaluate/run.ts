/** The state of reading one test file. */
import type { Assertion, Reliance, Translation } from "../assertion.js";
import type { Claim } from "../claim.js";
import type { FunctionExpression } from "../program.js";
import { translate } from "../translate/claim.js";
import { is, isAboutText, type Unknown, type Value } from "../values.js";
import { Needs } from "./needs.js";
import type { Doubt, Scope } from "./scope.js";

const MAX_STEPS_A_TEST = 300_000;
const MAX_STEPS = 5_000_000;

/** Ends the test that is being read. The message is the reason for the assertions that it did not reach. */
export class Stop extends Error {}

/** One call of a function. */
export interface Frame {
  /** What was taken to hold, in order to follow today's branch. */
  readonly given: Claim[];
  /** What it may have returned early. */
  readonly exits: Value[];
}

export interface Group {
  readonly parent?: Group;
  readonly setups: Value[];
  readonly skipped?: string;
}

interface PendingTest {
  readonly title: string;
  readonly group: Group;
  readonly run: Value;
  readonly args: readonly Value[];
}

export class Run {
  readonly assertions: Assertion[] = [];
  readonly tests: PendingTest[] = [];
  readonly frames: Frame[] = [{ given: [], exits: [] }];
  /** The functions that are running. */
  readonly active: Value[] = [];
  readonly doubts: Doubt[] = [];
  readonly needs = new Needs();
  /** The functions of the test file, and whether each was followed. */
  readonly functions = new Map<FunctionExpression, boolean>();
  readonly #reliances: Reliance[] = [];
  readonly #unknowns = new Map<string, Reliance>();
  group: Group = { setups: [] };
  title = "";
  /** Why the assertions that run now do not count, though their values can be followed. */
  excuse: string | undefined;
  /** The last call in the test file, which stands for the assertions of a helper in another file. */
  line = 1;
  #steps = 0;
  #limit = MAX_STEPS_A_TEST;

  constructor(readonly file: string) {}

  get doubt(): Doubt | undefined {
    return this.doubts.at(-1);
  }

  get frame(): Frame {
    return this.frames.at(-1) ?? { given: [], exits: [] };
  }

  /** What may fail a test besides its assertions: all that was not followed, and all that it needs of the files. */
  get reliances(): Reliance[] {
    // A runner may call a function that nothing here does, such as a hook.
    const uncalled = [...this.functions].flatMap(([{ line }, wasCalled]): Reliance[] =>
      wasCalled || line === undefined
        ? []
        : [{ kind: "unfollowed", line, what: "a function that no test calls" }],
    );
    return [...this.#reliances, ...this.#unknowns.values(), ...this.needs.unmet, ...uncalled];
  }

  /** Takes each value that the test's code works out, whether or not an assertion uses it. */
  watch(value: Value): void {
    if (!is(value, "unknown")) return this.needs.addFor(value, this.line);
    const { reason, cannotFail } = value;
    if (!cannotFail && !this.#unknowns.has(reason))
      this.#unknowns.set(reason, { kind: "unknown", line: this.line, reason });
  }

  relyOn(kind: "file" | "module", path: string): void {
    this.#reliances.push({ kind, line: this.line, path });
  }

  /** `what` is a noun phrase for code that may check something, though import cannot tell what. */
  loseTrack(what: string): void {
    this.#reliances.push({ kind: "unfollowed", line: this.line, what });
  }

  renewSteps(): void {
    this.#limit = Math.min(MAX_STEPS, this.#steps + MAX_STEPS_A_TEST);
  }

  step(): void {
    if (++this.#steps > this.#limit) throw new Stop("Its test takes too many steps to follow.");
  }

  /** What follows is in doubt, until the enclosing `bounded` ends. */
  beginDoubt(cause: Unknown, claim?: Claim): void {
    this.doubts.push({ cause, claim, isOver: false });
  }

  /** Ends the doubts that `work` begins. */
  bounded<T>(work: () => T): T {
    const depth = this.doubts.length;
    try {
      return work();
    } finally {
      for (const doubt of this.doubts.splice(depth)) doubt.isOver = true;
    }
  }

  doubtfully<T>(cause: Unknown, work: () => T, claim?: Claim): T {
    return this.bounded(() => {
      this.beginDoubt(cause, claim);
      return work();
    });
  }

  excused<T>(excuse: string | undefined, work: () => T): T {
    const outer = this.excuse;
    this.excuse ??= excuse;
    try {
      return work();
    } finally {
      this.excuse = outer;
    }
  }

  assert(line: number, truth: Value, scope: Scope): void {
    const isHere = scope.module.context.file === this.file;
    this.assertions.push({
      line: isHere ? line : this.line,
      title: this.title,
      translation: this.#translate(truth),
    });
  }

  #translate(truth: Value): Translation {
    const given = this.frames.flatMap((frame) => frame.given);
    const doubt = this.doubts.find(({ cause }) => cause.isText) ?? this.doubt;
    if (!isAboutText(truth) && !doubt?.cause.isText && given.length === 0) return { kind: "other" };
    const reason = this.excuse ?? doubt?.cause.reason;
    if (reason !== undefined) return { kind: "skipped", reason };
    if (is(truth, "fact")) {
      const claim: Claim = { kind: "all", claims: [truth.claim, ...given] };
      this.needs.hold(claim);
      return translate(claim);
    }
    return {
      kind: "skipped",
      reason: is(truth, "unknown") ? truth.reason : "It runs only under a condition on the text.",
    };
  }
}
