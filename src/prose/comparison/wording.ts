/** A sentence as it is handed to a comparison, and how it is read. */
import { withCodeMasked, type Masked } from "../code.js";
import { withLabelJoined } from "../guard-labels.js";
import { MAX_REACH } from "../clauses.js";
import { statementOf, type Statement } from "./statement.js";

export interface Wording {
  readonly text: string;
  /** `text` with its code masked, as in a Passage. Without it, backticks in `text` mark code. */
  readonly prose?: string;
  readonly leadIn?: string;
  /** The title of its section. */
  readonly heading?: string;
}

export type { Masked };

export function masked(wording: Wording): Masked {
  const { text, prose } =
    wording.prose === undefined
      ? withCodeMasked(wording.text)
      : { text: wording.text, prose: wording.prose };
  const joined = withLabelJoined(prose);
  return { text: joined === prose ? text : withLabelJoined(text), prose: joined };
}

/** The bound keeps a sentence the size of a file from taking minutes. */
export function read(pieces: readonly Masked[]): Statement {
  const join = (key: keyof Masked): string =>
    pieces.map((piece) => piece[key].slice(0, 2 * MAX_REACH)).join(" ; ");
  return statementOf(join("text"), join("prose"));
}
