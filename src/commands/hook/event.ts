/** The events that Claude Code sends to a hook. */
import { resolve } from "node:path";
import { SkillpinError } from "../../text/errors.js";

export interface Agent {
  readonly session: string;
  /** Undefined for the main agent. */
  readonly id?: string;
  readonly cwd: string;
}

export interface Edit {
  readonly agent: Agent;
  readonly path: string;
}

export interface Stop {
  readonly agent: Agent;
  /** Whether a hook has already sent the model back. */
  readonly wasSentBack: boolean;
}

interface Input {
  readonly hook_event_name?: unknown;
  readonly session_id?: unknown;
  readonly agent_id?: unknown;
  readonly cwd?: unknown;
  readonly stop_hook_active?: unknown;
  readonly tool_name?: unknown;
  readonly tool_input?: { readonly file_path?: unknown };
}

const EDITS = /^(?:Edit|MultiEdit|Write)$/;

const malformed = (cause: string): SkillpinError =>
  new SkillpinError(
    `skillpin hook needs a PostToolUse, Stop or SubagentStop event as JSON on standard input, but ${cause}.`,
  );

function parse(text: string): Input {
  try {
    const input: Input | null = JSON.parse(text.replace(/^\uFEFF/, ""));
    return input ?? {};
  } catch {
    throw malformed(text.trim() === "" ? "there was none" : "it is not valid JSON");
  }
}

function agentOf(input: Input, cwd: string): Agent {
  if (typeof input.session_id !== "string") throw malformed("it has no `session_id`");
  return {
    session: input.session_id,
    id: typeof input.agent_id === "string" ? input.agent_id : undefined,
    cwd: typeof input.cwd === "string" ? resolve(cwd, input.cwd) : cwd,
  };
}

/** Undefined for a tool that edits no file. */
export function readEvent(text: string, cwd: string): Edit | Stop | undefined {
  const input = parse(text);
  if (input.hook_event_name === "Stop" || input.hook_event_name === "SubagentStop")
    return { agent: agentOf(input, cwd), wasSentBack: input.stop_hook_active === true };
  const { tool_name: tool } = input;
  const path = input.tool_input?.file_path;
  if (typeof tool === "string" && !EDITS.test(tool) && (path === undefined || tool === "Read"))
    return undefined;
  if (typeof path !== "string" || path === "") throw malformed("it has no `tool_input.file_path`");
  const agent = agentOf(input, cwd);
  return { agent, path: resolve(agent.cwd, path) };
}
