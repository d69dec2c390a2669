/** What a reader should check in a sentence that changed. */
export const SIGNALS = {
  negation: "A negation was gained or lost, or a word became its opposite.",
  force: "Must, never or always became something weaker.",
  condition: "A condition or lead-in was lost, changed or added.",
  exception: "An exception or a hedge was added.",
  number: "A number changed.",
  clause: "A clause or a listed item was lost.",
  rewritten: "Too few of its words are left to compare.",
  inactive: "It stands only in code, a comment, an example or a deprecated section.",
  unreachable: "It moved to a file that nothing leads to.",
  context: "It stands under another heading, row or column.",
  order: "Numbered steps changed places.",
  cut: "It now falls past the point where a host cuts the file.",
} as const;

export type Signal = keyof typeof SIGNALS;

/** A `constraint` is a rule with no guard word, such as "Only touch the drafts folder". */
export type SentenceKind = "guard" | "constraint" | "prose";
