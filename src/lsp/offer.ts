import type { Range } from "vscode-languageserver";

export const FIX_ALL = "source.fixAll.skillpin";

/** A change to one file, before it is put in the editor's terms. */
export interface Offer {
  readonly title: string;
  readonly kind: "quickfix" | typeof FIX_ALL;
  readonly isPreferred?: boolean;
  /** The findings that it clears in the file that was asked about. Lines start at 1. */
  readonly mends?: readonly { readonly rule: string; readonly line: number }[];
  readonly path: string;
  /** All of the file, as it would be saved. */
  readonly text: string;
  /** What the user is to type over, once the edit is made. */
  readonly selects?: Range;
}
