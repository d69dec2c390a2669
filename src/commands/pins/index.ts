import { allowanceOf, tightestLimit } from "../../budget/size.js";
import { Disk } from "../../node/disk.js";
import { isInside, isSameFile, relativePath } from "../../files/files.js";
import { describePin } from "../../pins/describe.js";
import { RULE_OF_PIN } from "../../pins/evaluate.js";
import { DocumentSubject } from "../../project/document-subject.js";
import { documentsAt, documentsOf } from "../../project/documents.js";
import { tokensOf } from "../../project/hosts.js";
import { selectTouched } from "../../project/selection.js";
import { Skill } from "../../project/skill.js";
import type { Subject } from "../../project/subject.js";
import { openWorkspace } from "../../node/runtime.js";
import type { Workspace } from "../../project/workspace.js";
import { toJson } from "../../report/json.js";
import { formatPins, type LimitRow, type PinRow } from "../../report/pins.js";
import { groupBy } from "../../text/groups.js";
import { declaredIn, holdersOf, type Holder } from "../../upkeep/holders.js";
import type { Io } from "../io.js";
import { placeOf } from "../place.js";
import { identicalRows, sharedBlockRows, statusOf } from "./copies.js";
import { targetOf, type Target } from "./target.js";
import { isReadable } from "../skills.js";

export interface PinsOptions {
  readonly config?: string;
  readonly format: string;
}

function subjectsAt(workspace: Workspace, path: string): Subject[] {
  const { skills } = selectTouched(workspace, [path], { named: [path] });
  const configured = workspace.projectsAbove(path).find(({ configPath }) => configPath === path);
  const documents = configured
    ? documentsOf(workspace, configured).documents
    : documentsAt(workspace, path);
  return [
    ...skills.map((ref) => new Skill(workspace, ref)),
    ...documents.map((ref) => new DocumentSubject(workspace, ref)),
  ];
}

function rowOf(workspace: Workspace, { pin, role, matches, failures, isOff }: Holder): PinRow {
  return {
    id: pin.id,
    why: pin.why,
    ...placeOf(workspace, pin.origin.at),
    rule: RULE_OF_PIN[pin.kind],
    description: describePin(pin),
    role,
    status: statusOf(isOff, failures),
    matches: matches.map((at) => placeOf(workspace, at)),
    failures: failures.map(({ at, message }) => ({ ...placeOf(workspace, at), message })),
  };
}

function rowsOf(subject: Subject, target: Target): PinRow[] {
  const { workspace } = subject;
  const real = workspace.files.realPath(target.path);
  const isTarget = (path: string): boolean => workspace.files.realPath(path) === real;
  // Links may give the file several names, and a pin may use any of them.
  const files = subject.paths.filter((file) => isTarget(subject.pathOf(file)));
  if (isInside(subject.folder, target.path)) files.push(relativePath(subject.folder, target.path));
  const holders = [
    ...[...new Set(files)].flatMap((file) => holdersOf(subject, file, target.line)),
    ...declaredIn(subject, isTarget, target.line),
  ];
  return [
    ...holders.map((holder) => rowOf(workspace, holder)),
    ...sharedBlockRows(subject, target),
  ];
}

const distinct = <T>(items: readonly T[]): T[] =>
  groupBy(items, (item) => JSON.stringify(item)).map(([first]) => first);

/** A default, or a document's pin, comes once from each subject that it applies to. Bans go last. */
function merged(rows: readonly PinRow[]): PinRow[] {
  const entryOf = ({ path, line, description, id, why, role }: PinRow): string =>
    JSON.stringify([path, line, description, id, why, role]);
  const isBan = ({ role }: PinRow): number => Number(role === "bans");
  return groupBy(rows, entryOf)
    .map((same): PinRow => {
      const applied = same.filter(({ status }) => status !== "off");
      return {
        ...same[0],
        status: statusOf(
          applied.length === 0,
          applied.flatMap(({ failures }) => failures),
        ),
        matches: distinct(same.flatMap(({ matches }) => matches)),
        failures: distinct(same.flatMap(({ failures }) => failures)),
      };
    })
    .sort((a, b) => isBan(a) - isBan(b));
}

function limitsOf(subject: Subject, { path, line }: Target): LimitRow[] {
  const { main, budget, workspace } = subject;
  if (!main || !isSameFile(workspace.files, main.path, path)) return [];
  const end = line === undefined ? main.text.length : main.line(line).end;
  const limits: LimitRow[] = [];
  const bytes = tightestLimit(subject, main);
  if (bytes && end >= bytes.from) {
    const { kind, size, max } = bytes;
    const allowed = size > max ? allowanceOf(subject)?.value : undefined;
    if (allowed === undefined) limits.push({ kind, unit: "bytes", size, max });
    else if (allowed !== "any") limits.push({ kind: "ratchet", unit: "bytes", size, max: allowed });
  }
  if (budget.max_tokens !== undefined && end >= main.body.start)
    limits.push({ kind: "budget", unit: "tokens", size: tokensOf(main), max: budget.max_tokens });
  return limits;
}

/** A failing pin is an answer, and leaves the status 0. Pins that cannot be read make it 1. */
export function pins(written: string, options: PinsOptions, io: Io): number {
  const workspace = openWorkspace(new Disk(), io.cwd, options.config);
  const target = targetOf(workspace, written);
  const subjects = subjectsAt(workspace, target.path);
  const report = {
    pins: merged([
      ...subjects.flatMap((subject) => rowsOf(subject, target)),
      ...identicalRows(workspace, target),
    ]),
    limits: distinct(subjects.flatMap((subject) => limitsOf(subject, target))),
  };
  const isComplete = subjects.filter((subject) => !isReadable(subject, io)).length === 0;
  const asked = workspace.show(target.path) + (target.line === undefined ? "" : `:${target.line}`);
  if (options.format === "json") io.out(toJson({ version: 1, ...report }));
  else if (isComplete || report.pins.length > 0) io.out(formatPins(report, asked, io.terminal));
  if (isComplete) return 0;
  io.err("More pins may apply: correct the errors above, and ask again.\n");
  return 1;
}
