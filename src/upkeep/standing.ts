/** Whether a place is one that a pin may be pointed at: an instruction that the model is sent to. */
import { isMarkdown, type Document } from "../document/document.js";
import { describePlace, passagesAt, type Place } from "../follow/places.js";
import type { Trail } from "../follow/trail.js";
import { isAside } from "../project/fixtures.js";
import { isNamedInPlugin } from "../project/plugin-mentions.js";
import { isReachable } from "../project/reachable.js";
import { Skill } from "../project/skill.js";
import type { Subject } from "../project/subject.js";
import { whyInactive } from "../prose/live.js";
import { isHistoryTitle, isSamplePath, isSampleTitle } from "../prose/records.js";

/** Why a file holds no instructions, as words that follow "it is in". */
export function fileStanding(file: string): string | undefined {
  if (isAside(file)) return "a changelog or test data";
  return isSamplePath(file) ? "a sample" : undefined;
}

/** Why the text at `offset` is no instruction, as words that follow "it is in". */
export function textStanding(document: Document, offset: number): string | undefined {
  const inactive = whyInactive(document, offset);
  if (inactive) return inactive.kind === "example" ? "a sample" : "a section that is not in force";
  for (let section = document.sectionAt(offset); section; section = section.parent) {
    if (isSampleTitle(section.title)) return "a sample";
    if (isHistoryTitle(section.title)) return "a changelog";
  }
  return undefined;
}

export function whyUnreachable(subject: Subject, file: string): string | undefined {
  if (!(subject instanceof Skill) || !isMarkdown(file)) return undefined;
  if (isReachable(subject, file) || isNamedInPlugin(subject, file)) return undefined;
  return `nothing leads to ${file}, so name that file in SKILL.md first`;
}

const standingOf = ({ file, document, span }: Place): string | undefined =>
  fileStanding(file) ?? textStanding(document, span.start);

const isCode = (place: Place): boolean => passagesAt(place)[0]?.form === "code";

/** Why a pin may not be pointed at this place. Words that were pinned in a sample may stay in one. */
export function obstacleTo({ origins, subject }: Trail, place: Place): string | undefined {
  const where = describePlace(place);
  const standing = standingOf(place);
  if (standing && !origins.some((old) => standingOf(old) === standing))
    return `at ${where} it is in ${standing}`;
  if (isCode(place) && origins.length > 0 && !origins.some(isCode))
    return `at ${where} it is in a code block, and it was prose`;
  return whyUnreachable(subject, place.file);
}

export const describeTwin = (place: Place): string =>
  `the text at ${describePlace(place)} was there already, so nothing shows that the rule moved`;
