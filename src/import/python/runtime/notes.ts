/** What a test file relies on besides its assertions. A test also fails when a call raises or a file is missing. */
import type { Reliance } from "../../assertion.js";
import type { Context } from "../../language.js";

export class Notes {
  readonly all: Reliance[] = [];
  /** Whether a `bytes` literal has been met. Its value is a plain string, like that of a `str`. */
  hasBytes = false;
  /** The last call in the test file, which stands for what a helper in another file does. */
  #line = 1;

  constructor(private readonly testFile: string) {}

  reach(line: number, { file }: Context): void {
    if (file === this.testFile) this.#line = line;
  }

  /** `what` is a noun phrase. */
  unfollowed(what: string): void {
    this.all.push({ kind: "unfollowed", line: this.#line, what });
  }

  needs(path: string): void {
    this.all.push({ kind: "file", line: this.#line, path });
  }

  loads(path: string): void {
    this.all.push({ kind: "module", line: this.#line, path });
  }

  /** The assertion at this line says only that the path which was last looked for is there. */
  assertsPresence(line: number, { file }: Context): void {
    const last = this.all.at(-1);
    if (last?.kind === "file" && file === this.testFile)
      this.all.push({ kind: "presence", line, path: last.path });
  }
}
