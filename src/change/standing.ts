import type { Passage } from "../passages/passages.js";
import type { Wording } from "../prose/compare.js";
import { markedLeadIn } from "../prose/lead-ins.js";
import { whyInactive } from "../prose/live.js";

export const isLive = ({ document, start }: Passage): boolean => !whyInactive(document, start);

export const wordingOf = (sentence: Passage): Wording => ({
  text: sentence.text,
  prose: sentence.prose,
  leadIn: markedLeadIn(sentence),
  heading: sentence.section?.title ?? "",
});
