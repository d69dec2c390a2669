/** What to tell someone whose required words are in the file, but in text that does not count. */
import type { HiddenCause } from "../document/document.js";

const COMMENTED = "It is commented out or struck through, which does not count.";
const UNCOMMENT = "Take the comment marks or tildes off it.";

/** By `document.whyHidden(offset)`. */
export const HIDDEN_TEXT: Record<HiddenCause, { readonly reason: string; readonly help: string }> =
  {
    comment: { reason: COMMENTED, help: UNCOMMENT },
    struck: { reason: COMMENTED, help: UNCOMMENT },
    "link-comment": {
      reason: "It is in a comment of the form `[//]: # (...)`, which does not count.",
      help: "Take it out of the comment.",
    },
    "link-title": {
      reason: "It is in a link's title, which does not count.",
      help: "Write it in the text.",
    },
    conflict: {
      reason: "It is inside a merge conflict, which does not count.",
      help: "Resolve the conflict, and keep these words.",
    },
    "pins-file": {
      reason: "It is in the pins file, which does not count.",
      help: "Write it in a file that the model reads, and name that file in the entry.",
    },
  };
