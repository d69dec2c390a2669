import type { Sentence } from "./sentences.js";

/** A sentence, then the lead-ins above it. */
export function withLeadIns(sentence: Sentence): Sentence[] {
  const chain = [sentence];
  for (let above = sentence.leadIn; above; above = above.leadIn) chain.push(above);
  return chain;
}

/** The text of what governs a sentence most closely: the first cell of its row, or else its lead-in. */
export function nearestLeadIn({ rowHead, leadIn }: Sentence): string | undefined {
  return rowHead?.length ? rowHead.map(({ text }) => text).join(" ") : leadIn?.text;
}
