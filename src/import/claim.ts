/** What a test can ask of the text of files. */
import type { Joined, Needle, Position, Size, Text } from "./values.js";

export type Claim =
  /** `isMarker` is set when the test asks in order to cut the text there. */
  | {
      readonly kind: "has";
      readonly text: Text | Joined;
      readonly needle: Needle;
      readonly isMarker?: boolean;
    }
  | { readonly kind: "before"; readonly first: Position; readonly second: Position }
  | {
      readonly kind: "occurs";
      readonly text: Text | Joined;
      readonly needle: Needle;
      readonly min: number;
      readonly max: number;
    }
  | { readonly kind: "same"; readonly texts: readonly [Text, Text] }
  | { readonly kind: "fits"; readonly size: Size; readonly max: number }
  | { readonly kind: "not"; readonly claim: Claim }
  | { readonly kind: "all" | "any"; readonly claims: readonly Claim[] };
