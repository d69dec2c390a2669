/** The phrases that say a value was put into the model's context, and by whom. */
import { CODE } from "../prose/sentences.js";
import * as V from "./vocabulary.js";
import { anyOf, lowerCase, matches, words, type Match } from "./words.js";

/** Parties are masked with these, so that the shapes below stay small and need no list of nouns. */
const KNOWN = "\uE001";
const GUESSED = "\uE002";

const KNOWN_PARTY = words(`${anyOf(V.PEOPLE, V.AGENTS)}s?`);
const DOER = /\b[a-z]{3,}(?:er|or|ist|ian|ant|ee|ent)s?\b/g;
const NO_PARTY = new Set(V.NOT_PARTIES);

function withPartiesMasked(prose: string): string {
  const known = lowerCase(prose).replace(KNOWN_PARTY(), (party) => KNOWN.repeat(party.length));
  return known.replace(DOER, (word) =>
    NO_PARTY.has(word.replace(/s$/, "")) ||
    (/(?:ment|izer|iser|ator)s?$/.test(word) && !/(?:str|ul|or|in)ators?$/.test(word))
      ? word
      : GUESSED.repeat(word.length),
  );
}

const SOURCE = `${KNOWN}{1,40}`;
const PARTY = `[${KNOWN}${GUESSED}]{1,40}`;
const WORD = `[\\w${CODE}${KNOWN}${GUESSED}]{1,60}`;
const THING = `(?!${anyOf(V.NOT_VALUES)}\\b)${WORD}`;
const DETERMINER = "(?:the|an?|each|every|any|your|its|this|that|another)";
const THE = `(?:${DETERMINER} )?`;
const CHANNEL = anyOf(V.CHANNELS);
const NO_PROGRAM =
  "(?!(?:api|server|service|endpoint|tool|command|script|cli|http|commit|error|log|platform|host|system)\\b)";
const AUXILIARIES = "(?:(?:has|have|had|just|will|may|can|often|then|should|must|\\w+ly) ){0,2}";
const OWNS = "(?:['’]s|['’](?= ))";

/** Each shape is tried only where its cue is present, so that most are never compiled. */
const SHAPES: readonly [cue: RegExp, shape: string][] = [
  [/['’]/, `(?:${SOURCE}|${CHANNEL})${OWNS} ${THING}`],
  [
    /['’]/,
    `${NO_PROGRAM}${WORD}${OWNS} (?:${WORD} )?${anyOf(V.UTTERANCES)}|${PARTY}${OWNS} (?:response|input|submission|json|yaml)s?`,
  ],
  // With no determiner, "user input" is advice about programs in general.
  [
    /\uE001/,
    `(?!(?<!(?:the|this) )${KNOWN}{4} input)${SOURCE} (?:${anyOf(V.GIVEN)}|input|output|response|answer|result|message|return)s?`,
  ],
  [
    /\uE001/,
    `(?:${WORD} )?(?:(?:that|which) )?(?:${DETERMINER} (?:${WORD} )?${SOURCE}|${KNOWN}{5,8}) ${AUXILIARIES}${anyOf(V.GIVES, V.HANDS_OVER)}`,
  ],
  [
    /\uE002/,
    `(?:${WORD} )?(?:${DETERMINER} (?:${WORD} )?|^)${PARTY} ${AUXILIARIES}${anyOf(V.HANDS_OVER)}`,
  ],
  [
    /past|typed|dictat|quote|read|you/,
    `(?:${WORD} )?${NO_PROGRAM}${WORD} (?:paste[sd](?! (?:as|on|onto) )|dictate[sd]|reads? (?:out|aloud)|(?:gives?|gave|hands?|handed|sends?|sent|pass(?:es|ed)?|reach(?:es)?) you)|${DETERMINER} ${WORD} (?:typed|quote[sd])|pasted (?!(?:as|on|onto) )${WORD}`,
  ],
  [
    /you/,
    `(?:${WORD} )?you(?: were| are| will| will be| have been|['’](?:ve|re|ll)(?: been| be)?| just| have)? (?:given|handed|passed|sent|received?|got|get back|invoked with|called with)`,
  ],
  [
    /\b(?:by|from)\b/,
    `${THING} (?:by|from) ${THE}(?:${WORD} )?${SOURCE}|${anyOf(V.GIVEN)}(?: in| back| over| inline| an? ${WORD})? by ${THE}(?:${WORD} )?${WORD}`,
  ],
  [
    /\b(?:in|from|with|into|on)\b/,
    `${THING} (?:in|from|with|into|on) (?:(?:the|your|this) ${CHANNEL}|chat|(?:the|my|their|his|her) (?:message|request|prompt|reply))`,
  ],
  [
    /contain|includ|embed|carrie|hold/,
    `(?:the|your|this) (?:${CHANNEL}|message) (?:contains|includes|embeds|carries|holds)`,
  ],
  [
    /\b(?:you|inline|as)\b/,
    `(?:${anyOf(V.GIVEN)}|sent|returned|arrives?|comes?) (?:to you|inline|as (?:an? )?(?:chat )?(?:message|text|string))`,
  ],
  [/ed\b|given|incoming|inline/, `(?:the|a|any|each|every) ${anyOf(V.GIVEN)} ${THING}`],
  [/\uE001/, `${anyOf(V.DELEGATES)} ${THE}(?:${WORD} )?${SOURCE}`],
  [
    /what|after|follow|invo|prompt|called|accompan/,
    `what(?:ever)? (?:comes|came|is|was) (?:back|passed|pasted|returned)|what(?:ever)? (?:(?:comes|came) after|follow(?:s|ed))|(?:follow(?:s|ed|ing)|after) the (?:slash command|command|skill name)|(?:invocation|prompt) (?:text|string|input|param\\w+)|skill is (?:invoked|called) with|accompanies the (?:instruction|request|message)`,
  ],
];
const SOURCED = SHAPES.map(([cue, shape]) => ({
  cue,
  shape: words(`(?<![${KNOWN}${GUESSED}])(?:${shape})(?![${KNOWN}${GUESSED}])`),
}));

/** Only the spans are of use, since the text is masked. */
export function sourcedIn(prose: string): Match[] {
  const masked = withPartiesMasked(prose);
  return SOURCED.flatMap(({ cue, shape }) => (cue.test(masked) ? matches(masked, shape) : []));
}
