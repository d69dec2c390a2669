/** Words that put a decision off. */
import { anyOf, sequence } from "../text/regex.js";
import { spanOfMatch, type Span } from "../text/span.js";

const DECIDED = /decided|determined|defined|specified|worked out|filled in/;
const DECIDE = anyOf(
  /decide|determine|define|specify/,
  /(?:figure|work) (?:\w+ )?out/,
  /fill (?:\w+ )?in/,
);
const LATER_OR_CLAUSE_END = /(?: later|(?= *(?:[.,;)]|$)))/;
const TO_COME = anyOf(
  /(?:are |is )?to (?:follow|come)/,
  /(?:will )?(?:follows?|comes?) later/,
  /will follow|later|forthcoming/,
);

const FORMS = [
  // "The format is to be decided."
  sequence(["to be ", anyOf(DECIDED, /confirmed|finali[sz]ed|announced/), LATER_OR_CLAUSE_END]),
  // "Examples will be added later."
  sequence([/(?:will|can|shall) be /, anyOf(DECIDED, /added|provided|written/), " later"]),
  // "Figure this out later."
  sequence([DECIDE, /(?: (?:this|that|it|these|the \w+))?/, " later"]),
  // "Details to follow."
  sequence([/(?:details?|more|specifics|steps|the rest) /, TO_COME]),
  /left for later/,
  /TB[DAC]/,
];
const DEFERRAL = sequence([/\b/, anyOf(...FORMS), /\b/], "gi");

export const deferralsIn = (prose: string): Span[] =>
  Array.from(prose.matchAll(DEFERRAL), (match) => spanOfMatch(match));
