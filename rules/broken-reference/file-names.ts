/** Names of files and folders that say they are no real reference. */
import { anyOf, sequence } from "../../src/text/regex.js";

const STAND_IN_WORD = anyOf(
  /foo|bar|baz|xyz|xxx|[xyz]/,
  /file(?:name)?\d?|(?:(?:file|script|skill)[-_])?name|topic|example|something/,
);
const STAND_IN_NAME = sequence([STAND_IN_WORD, /(?:\.\w+)?/, /(?:\/|$)/]);
/** `path/to/a.md`, `scripts/my-tool.sh`, `references/foo.md` */
const STAND_IN_PATH = sequence(
  [/(?:^|\/)/, anyOf(/path\/to\//, /(?:your|my|some)[-_]/, STAND_IN_NAME)],
  "i",
);
/** `TARGET`, `image-url` */
const STAND_IN_TARGET =
  /^(?:[A-Z_]+|(?:\w+[-_])*(?:url|uri|link|path|href|permalink)(?:[-_]\w+)*)$/;

/** `report-template.md` */
const TEMPLATE_NAME = /(?:^|[/._-])(?:templates?|tmpl|skeleton|boilerplate|scaffold)(?:[/._-]|$)/;
/** `fixtures/report.md` */
const SAMPLE_FOLDER = /(?:^|\/)(?:assets|fixtures?|samples?|examples?)\//;
/** `sample-report.md` */
const SAMPLE_NAME = /(?:^|[/._-])(?:sample|example)[._-]/;
const TEMPLATE_FILE = sequence([anyOf(TEMPLATE_NAME, SAMPLE_FOLDER, SAMPLE_NAME)], "i");

export function isStandInPath(path: string): boolean {
  return STAND_IN_PATH.test(path) || STAND_IN_TARGET.test(path);
}

export function namesTemplateFile(path: string): boolean {
  return TEMPLATE_FILE.test(path);
}

/** `references/examples.md` tells of other projects. */
export function namesCaseStudies(path: string): boolean {
  return /examples?\.\w+$/i.test(path);
}
