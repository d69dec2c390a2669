import type { Span } from "../../src/text/span.js";

export interface Fault {
  readonly span: Span;
  readonly severity: "error" | "warning";
  readonly message: string;
  readonly help: string;
  /** Only for a fault with one right answer. Offsets are into the saved text. */
  readonly fix?: Span & { readonly title: string; readonly text: string };
}
