/** A Claude Code PostToolUse hook: an edit that breaks a skill gets one redraft, and then the person is told. */
import { resolve } from "node:path";
import { rules } from "../../rules/index.js";
import type { DetailedFinding, Finding } from "../engine/finding.js";
import { identitiesOf } from "../engine/fingerprint.js";
import { lint } from "../engine/lint.js";
import { Disk } from "../files/disk.js";
import { HOST_LIMITS } from "../project/hosts.js";
import { selectTouched } from "../project/selection.js";
import { Workspace } from "../project/workspace.js";
import { inert } from "../report/terminal.js";
import { SkillpinError } from "../text/errors.js";
import { plural, shorten } from "../text/messages.js";
import { exchangeErrors } from "./hook-state.js";
import type { Io } from "./io.js";

interface Edit {
  readonly session: string;
  readonly cwd: string;
  readonly path: string;
}

const EDITS = /^(?:Edit|MultiEdit|Write)$/;

/** Undefined for a tool that edits no file. */
function readEdit(input: string, io: Io): Edit | undefined {
  const malformed = (cause: string): SkillpinError =>
    new SkillpinError(
      `skillpin hook needs a PostToolUse event as JSON on standard input, but ${cause}.`,
    );
  let event: {
    session_id?: unknown;
    cwd?: unknown;
    tool_name?: unknown;
    tool_input?: { file_path?: unknown };
  } | null;
  try {
    event = JSON.parse(input.replace(/^\uFEFF/, "")) as typeof event;
  } catch {
    throw malformed(input.trim() === "" ? "there was none" : "it is not valid JSON");
  }
  const path = event?.tool_input?.file_path;
  if (
    typeof event?.tool_name === "string" &&
    !EDITS.test(event.tool_name) &&
    (path === undefined || event.tool_name === "Read")
  )
    return undefined;
  if (typeof path !== "string" || path === "") throw malformed("it has no `tool_input.file_path`");
  if (typeof event?.session_id !== "string") throw malformed("it has no `session_id`");
  const cwd = typeof event.cwd === "string" ? resolve(io.cwd, event.cwd) : io.cwd;
  return { session: event.session_id, cwd, path: resolve(cwd, path) };
}

/** As many items as fit in what Claude Code keeps of a hook's output, with room for JSON's escapes. */
function fitted(items: readonly string[]): string {
  let length = 0;
  const kept = items.filter(
    (item) => (length += JSON.stringify(item).length) < HOST_LIMITS.claudeHookCharacters - 800,
  );
  return [
    ...kept,
    ...(kept.length < items.length ? [`And ${items.length - kept.length} more.`] : []),
  ].join("\n");
}

const headline = ({ path, line, message, rule }: Finding, most: number): string =>
  inert(`${path}:${line}: ${shorten(message, most)} [${rule}]`);

/** Help that would have the agent change the pin is left out: that choice is the person's. */
function forAgent(error: DetailedFinding): string {
  return [
    headline(error, 700),
    ...(error.why ? [`  why: ${inert(shorten(error.why, 400))}`] : []),
    `  help: ${inert(shorten(error.details.textHelp, 400))}`,
  ].join("\n");
}

export async function hook(io: Io): Promise<number> {
  const edit = readEdit((await io.stdin()).toString(), io);
  if (!edit) return 0;
  const workspace = new Workspace(new Disk(), edit.cwd);
  const selection = selectTouched(workspace, [edit.path]);
  const touched = [...selection.skills.map((skill) => skill.folder), ...selection.orphans];
  if (touched.length === 0) return 0;

  const errors = lint(workspace, selection, rules).findings.filter(
    (finding) => finding.severity === "error",
  );
  const now = identitiesOf(errors);
  const asked = new Set(exchangeErrors(JSON.stringify([edit.session, touched]), now));
  if (errors.length === 0) return 0;
  if (now.every((identity) => asked.has(identity))) {
    const lines = fitted(errors.map((error) => headline(error, errors.length > 30 ? 40 : 200)));
    io.out(
      `${JSON.stringify({ systemMessage: `skillpin: ${plural(errors.length, "error")} survived a redraft. Please review:\n${lines}` })}\n`,
    );
    return 0;
  }
  const advice =
    "Redraft the skill so that these hold. Do not remove or loosen a pin: if one should change, tell the user.";
  io.err(
    `skillpin found ${plural(errors.length, "error")} after this edit:\n\n${fitted(errors.map(forAgent))}\n\n${advice}\n`,
  );
  return 2;
}
