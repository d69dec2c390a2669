/** What the words around a path say about its file. `before` is the text that leads up to the path. */
import { anyOf, sequence } from "../../src/text/regex.js";
import { CODE } from "../../src/prose/masked.js";

/** "Example 2" */
const STARTS_AS_SAMPLE = /^\W*(?:example|sample)\b/;
/** "Output format" */
const ENDS_AS_SAMPLE = /\b(?:example|template|(?:output|report|response) (?:format|structure))\W*$/;
const SAMPLE_HEADING = sequence([anyOf(STARTS_AS_SAMPLE, ENDS_AS_SAMPLE)], "i");

/** "A file such as" */
const EXAMPLE_PHRASE = /\be\.g\b|\bfor (?:example|instance)\b|\bsuch as\b|(?<!would )\blike\b/;
/** "Good:" */
const EXAMPLE_LABEL = /\bexamples?\**:|\b(?:format|syntax|pattern|good|bad|wrong|correct):|[❌✅]/;
const FOR_EXAMPLE = sequence([anyOf(EXAMPLE_PHRASE, EXAMPLE_LABEL)], "i");

/** "if it exists" */
const IF_PRESENT = sequence([
  /\b(?:if|when|whether|unless)\b/,
  /[^.;]*/,
  /\b(?:exists?|present|available|missing|absent)\b/,
]);
/** "was removed" */
const GONE = /\bno longer\b|\b(?:was|were|been) (?:removed|deleted|moved|renamed)\b/;
/** "to be written" */
const PLANNED = /\b(?:planned|future|coming soon|to be (?:created|added|written))\b/;
/** "not there yet" */
const NOT_YET = /\bnot (?:\w+ )?(?:yet|exist)\b/;
const MAY_BE_ABSENT = sequence([anyOf(IF_PRESENT, /\boptional/, GONE, PLANNED, NOT_YET)], "i");

const CREATING_VERB = anyOf(
  /(?:creat|generat|sav|stor|produc|scaffold)(?:e|es|ed|ing)?/,
  /writ(?:e|es|ten|ing)|add|append|emits?|outputs?|mov(?:e|ed)|extract|put/,
);
/** Save " the notes to" */
const DESTINATION = /[^.;:,]{0,70}\b(?:to|into|as|at|in|under|called|named)/;
/** Create " a new file" */
const NEW_FILE = /(?: (?:a|an|the|new|file|script))*/;
const CREATES = sequence([/\b/, CREATING_VERB, /\b/, anyOf(DESTINATION, NEW_FILE), /:?\s*$/], "i");

const ORDERING_VERB = /(?:create|generate|write|save|store|move|split|extract|put)\b/;
/** "Split it into these files:" */
const ORDERS_FILES = sequence([/(?:^|: |\band )/, ORDERING_VERB, /[^.]*:\s*$/], "i");

/** "the pdf-tools skill's" */
const OWNER = sequence([anyOf(CODE, /\w-\w+/, /\bskill/), /['’]s?\s*$/]);

/** "your own web app" */
const A_PROJECT = sequence([
  /\b(?:your|user's|target|host|their|its|consuming|current|this|the) /,
  /(?:own )?(?:\w+ )?/,
  /(?:repo|repository|project|codebase|app|workspace)\b/,
]);
/** "repo root" */
const OF_A_PROJECT = /\b(?:repo|repository|project)(?:'s| root)/;
/** "each skill" */
const ANOTHER_SKILL = /\b(?:each|every|another|other|new|target) skill\b/;
const ELSEWHERE = sequence([anyOf(A_PROJECT, OF_A_PROJECT, ANOTHER_SKILL)], "i");

export function isSampleHeading(title: string): boolean {
  return SAMPLE_HEADING.test(title);
}

/** "The output looks like this:" */
export function introducesSample(paragraph: string): boolean {
  return /\b(?:example|sample|like|output|template)\b[^.]*:\W*$/i.test(paragraph);
}

export function introducesExample(before: string): boolean {
  return FOR_EXAMPLE.test(before);
}

export function allowsAbsence(sentence: string): boolean {
  return MAY_BE_ABSENT.test(sentence);
}

export function createsFile(before: string): boolean {
  return CREATES.test(before);
}

export function ordersFiles(leadIn: string): boolean {
  return ORDERS_FILES.test(leadIn);
}

export function endsWithOwner(before: string): boolean {
  return OWNER.test(before);
}

export function namesAnotherPlace(sentence: string): boolean {
  return ELSEWHERE.test(sentence);
}
