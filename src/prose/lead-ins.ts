import type { Sentence } from "./sentences.js";

/** A sentence, then the lead-ins above it. */
export function withLeadIns(sentence: Sentence): Sentence[] {
  const chain = [sentence];
  for (let above = sentence.leadIn; above; above = above.leadIn) chain.push(above);
  return chain;
}
