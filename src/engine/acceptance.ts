/** Leaves out the findings that skillpin-accepted.yaml or an approval covers. */
import { join } from "#path";
import type { Files } from "../files/files.js";
import { acceptedRootOf, acceptedSince, readAccepted, type Accepted } from "../project/accepted.js";
import { projectsOf, type Selection } from "../project/selection.js";
import type { Workspace } from "../project/workspace.js";
import { groupBy } from "../text/groups.js";
import { approvedAmong } from "./approved.js";
import type { DetailedFinding, DetailedResult, NewlyAccepted } from "./finding.js";
import { resultOf } from "./result.js";

export interface AcceptOptions {
  /** Where to read the accepted findings, if not among the files that are linted. */
  readonly acceptedIn?: Files;
  /** The base that a change was compared with. Without it, no finding about a change is accepted. */
  readonly base?: Files;
}

/** Whether it is of a pin of `defaults` or `overrides`. */
export const isInherited = ({ skill, details }: DetailedFinding): boolean =>
  skill !== undefined && details.entry !== undefined && !details.isOwnPin;

/** Whether it is of an inherited pin, and may be accepted. No other pin's finding can be. */
export const mayBeDebt = ({ details }: DetailedFinding): boolean =>
  details.canAccept && details.entry !== undefined && !details.isAboutChange;

/** One size warning stands in for the other when the hosts change. */
function topicOf({ rule, file, text }: Pick<Accepted, "rule" | "file" | "text">): string {
  return `${rule === "token-budget" ? "byte-budget" : rule}\0${file}\0${text}`;
}

/** A stored entry of `argument-substitution` with no text stands for both of these. */
const UNNAMED_KINDS = ["price", "awk program"];

/**
 * Gives each of one project's findings the entry that covers it, if one is left.
 * @param approvals Those of the entries that may cover a finding about a change.
 */
export function pairUp(
  findings: readonly DetailedFinding[],
  entries: readonly Accepted[],
  approvals: ReadonlySet<Accepted> = new Set(),
): Map<DetailedFinding, Accepted> {
  const unused = new Map<string, Accepted[]>();
  for (const entry of entries) {
    const alike = unused.get(topicOf(entry)) ?? [];
    alike.push(entry);
    unused.set(topicOf(entry), alike);
  }
  const pairs = new Map<DetailedFinding, Accepted>();
  for (const finding of findings) {
    const { fingerprint, canAccept, isAboutChange } = finding.details;
    const alike = (canAccept && unused.get(topicOf(fingerprint))) || [];
    const entry = alike.find((each) => !isAboutChange || approvals.has(each));
    if (entry) {
      alike.splice(alike.indexOf(entry), 1);
      pairs.set(finding, entry);
    } else if (
      fingerprint.rule === "argument-substitution" &&
      UNNAMED_KINDS.includes(fingerprint.text)
    ) {
      const [unnamed] = (canAccept && unused.get(topicOf({ ...fingerprint, text: "" }))) || [];
      if (unnamed) pairs.set(finding, unnamed);
    }
  }
  return pairs;
}

/** The findings of each project in the run, by the folder of its accepted findings. A project may have none. */
export function byProject(
  findings: readonly DetailedFinding[],
  workspace: Workspace,
  selection: Selection,
): Map<string, DetailedFinding[]> {
  const groups = new Map<string, DetailedFinding[]>();
  for (const project of projectsOf(selection, workspace))
    groups.set(acceptedRootOf(workspace, project), []);
  // With `--config`, one project may reach into several repositories.
  for (const { folder } of workspace.hasGivenConfig ? selection.skills : [])
    groups.set(acceptedRootOf(workspace, workspace.projectOf(folder), folder), []);
  for (const finding of findings) {
    const { root } = finding.details.fingerprint;
    const group = groups.get(root) ?? [];
    group.push(finding);
    groups.set(root, group);
  }
  return groups;
}

/** The findings that are left out. Those that the change itself accepts come with what to say of them. */
export function acceptedAmong(
  findings: readonly DetailedFinding[],
  workspace: Workspace,
  { acceptedIn, base }: AcceptOptions,
): Map<DetailedFinding, NewlyAccepted | undefined> {
  const covered = new Map<DetailedFinding, NewlyAccepted | undefined>(
    base && approvedAmong(findings, workspace, base),
  );
  const open = findings.filter((finding) => !covered.has(finding));
  for (const own of groupBy(open, ({ details }) => details.fingerprint.root)) {
    const { root } = own[0].details.fingerprint;
    const { entries } = readAccepted(workspace, root, acceptedIn);
    const added = new Set(base && acceptedSince(workspace, root, base, entries));
    for (const [finding, entry] of pairUp(own, entries, added)) {
      const { file, rule, text, reason } = entry;
      const path = workspace.show(join(root, file));
      covered.set(finding, added.has(entry) ? { path, rule, text, reason } : undefined);
    }
  }
  return covered;
}

/** Throws a ConfigError for a malformed file, whether or not its project has findings. */
export function withoutAccepted(
  { findings, summary }: DetailedResult,
  workspace: Workspace,
  selection: Selection,
  options: AcceptOptions = {},
): DetailedResult {
  const files = [...byProject(findings, workspace, selection).keys()].map((root) =>
    readAccepted(workspace, root, options.acceptedIn),
  );
  const covered = acceptedAmong(findings, workspace, options);
  const open = findings.filter((finding) => !covered.has(finding));
  return {
    ...resultOf(open, { ...summary, accepted: covered.size }),
    newlyAccepted: [...covered.values()].filter((each) => each !== undefined),
    hasAcceptedFile: files.some(({ saved }) => saved !== undefined),
  };
}
