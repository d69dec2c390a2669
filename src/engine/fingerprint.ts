/** What makes a finding the same one from run to run, wherever it moves and however it is worded. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { Document } from "../document/document.js";
import { isInside, relativePath } from "../files/files.js";
import { leadInKeyOf } from "../passages/lead-ins.js";
import { Passage } from "../passages/passage.js";
import { passagesIn } from "../passages/passages.js";
import { memberOf } from "../pins/groups.js";
import type { Pin } from "../pins/schema.js";
import { acceptedRootOf } from "../project/accepted.js";
import type { Project } from "../project/project.js";
import type { Subject } from "../project/subject.js";
import type { Workspace } from "../project/workspace.js";
import { isBanTitle } from "../prose/guards.js";
import { whyInactive } from "../prose/live.js";
import { isCounterexample } from "../prose/recipes/stance.js";
import { withLeadIns } from "../prose/sentence.js";
import { utf8Of } from "../text/bytes.js";
import { reveal } from "../text/hidden-characters.js";
import { oneLine } from "../text/messages.js";
import { perKey } from "../text/per-key.js";
import type { Location } from "../text/source.js";
import { spansIn, type Span } from "../text/span.js";
import type { DetailedFinding, Fingerprint } from "./finding.js";
import type { Report, Rule } from "./rule.js";

const MOST_CHARACTERS = 120;

export const digest = (text: string): string => bytesToHex(sha256(utf8Of(text)));

/** One line that any editor shows and saves as it is. */
export const readable = (text: string): string =>
  oneLine(reveal(text)).replace(
    /[\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Without wrapping, indents or the marks of a quote. A long text keeps its start, and a digest of the whole. */
function folded(text: string): string {
  const line = readable(text.replace(/\n[\s>]*/g, " ").normalize());
  const characters = [...line];
  if (characters.length <= MOST_CHARACTERS) return characters.join("");
  return `${characters.slice(0, MOST_CHARACTERS).join("")}… ${digest(line).slice(0, 12)}`;
}

/** What an entry says, whatever its layout, its place in the list and its reason. */
export const contentOf = (pin: Pin): string =>
  JSON.stringify(pin.origin.node, (key, value: unknown) => {
    // A phrase of an `all_of` stays the same pin when the others change.
    if (key === "all_of" && pin.kind === "phrase") return pin.phrase;
    return key === "why" ? undefined : value;
  });

/** Whether a heading makes a warning of a passage, or it is not in force. Under any other heading it may move. */
function isWarning({ document, section, start }: Passage): boolean {
  for (let above = section; above; above = above.parent)
    if (isBanTitle(above.title) || isCounterexample(above.title)) return true;
  return whyInactive(document, start) !== undefined;
}

/** Worked out once, since a long code block may hold many hits. */
const wordsOf = perKey((document: Document, part: Span) => {
  if (!(part instanceof Passage)) return folded(document.slice(part));
  const column = part.column?.map(({ key }) => key) ?? [];
  const leadIns = withLeadIns(part).map(leadInKeyOf).reverse();
  const place = isWarning(part) ? "(no order)" : "";
  return folded([place, ...column, ...leadIns, part.key].join(" "));
});

/** What a hit stands in. "Do not run oldctl" and "Always run oldctl" are not the same debt. */
function wordsAround(hit: Location): string {
  const { source } = hit;
  if (!(source instanceof Document)) return "";
  const parts = [...passagesIn(source, hit), ...spansIn(source.hidden, hit)];
  return parts.map((part) => wordsOf(source, part)).join(" ");
}

function textOf({ at, pin, about, isHit, mayBeDebt }: Report): string {
  if (!pin) return about ?? at.source.slice(at);
  const name = (memberOf(pin) ? undefined : pin.id) ?? contentOf(pin);
  return `${name} ${about ?? ""}${isHit && mayBeDebt ? ` in: ${wordsAround(at)}` : ""}`;
}

/** A file has one name, whichever link it was reached by. */
function nameIn({ files }: Project, root: string, path: string): string {
  const [realRoot, real] = [files.realPath(root), files.realPath(path)];
  const name = isInside(realRoot, real) ? relativePath(realRoot, real) : relativePath(root, path);
  return name.normalize() || ".";
}

export function fingerprintOf(
  rule: Pick<Rule, "id">,
  report: Report,
  workspace: Workspace,
  project: Project,
  subject?: Subject,
): Fingerprint {
  // A pin's finding follows its phrase from file to file, so it goes by the subject's main file.
  const path = (report.pin && subject?.main?.path) ?? report.at.source.path;
  const root = acceptedRootOf(workspace, project, subject?.folder);
  return {
    root,
    rule: rule.id,
    file: nameIn(project, root, path),
    text: folded(textOf(report)),
  };
}

/** A digest for each finding, which holds on any machine. Those that share a fingerprint are numbered. */
export function identitiesOf(findings: readonly DetailedFinding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ details: { fingerprint } }) => {
    const key = digest(JSON.stringify([fingerprint.rule, fingerprint.file, fingerprint.text]));
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    return `${key}:${count}`;
  });
}
