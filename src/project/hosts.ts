/** What the hosts do. docs/hosts.md gives each source in full. */
import type { Document } from "../document/document.js";
import type { Cut } from "../pins/result.js";
import { figure } from "../text/messages.js";
import type { LineEndings } from "../text/source.js";
import type { Host } from "./config.js";

export const HOST_LIMITS = {
  /** openai/codex, codex-rs/ext/skills/src/render.rs. */
  codexBytes: 8000,
  /** openai/codex, the skill loader. */
  codexFolderDepth: 6,
  /** code.claude.com/docs, skills: what is kept of each skill after compaction, and of all together. */
  claudeTokens: 5000,
  claudeTokensInAll: 25_000,
  /** Measured by a user in anthropics/claude-code issue 96168. */
  charactersPerToken: 4,
  /** The room to leave for the header that Claude Code puts before the body, whose length varies. */
  claudeHeaderCharacters: 400,
  /** code.claude.com/docs, skills: `description` and `when_to_use` together. */
  claudeListingCharacters: 1536,
  /** code.claude.com/docs, hooks. */
  claudeHookCharacters: 10_000,
  /** agentskills/agentskills, docs/specification.mdx. All in code points. */
  nameLength: 64,
  descriptionLength: 1024,
  compatibilityLength: 500,
} as const;

export const DEFAULT_HOSTS: readonly Host[] = ["codex", "claude-code"];

const estimateTokens = (body: string): number =>
  Math.ceil(body.length / HOST_LIMITS.charactersPerToken);

export const tokensOf = (document: Document): number =>
  estimateTokens(document.slice(document.body));

export const offsetPastTokens = (document: Document, tokens: number): number =>
  Math.min(document.text.length, document.body.start + tokens * HOST_LIMITS.charactersPerToken);

function codexCut(document: Document, endings: LineEndings): Cut | undefined {
  const { codexBytes } = HOST_LIMITS;
  if (document.size(endings) <= codexBytes) return undefined;
  return {
    offset: document.offsetPast(codexBytes, endings),
    label: `Codex's cut at ${figure(codexBytes)} bytes`,
  };
}

function claudeCut(document: Document, header: number): Cut | undefined {
  const { claudeTokens, charactersPerToken } = HOST_LIMITS;
  const offset = document.body.start + claudeTokens * charactersPerToken - header;
  if (document.text.length <= offset) return undefined;
  const room = header > 0 ? `, less ${figure(header)} characters for its header` : "";
  return {
    offset,
    label: `Claude Code's cut at an estimated ${figure(claudeTokens)} tokens${room}`,
  };
}

/**
 * The earliest place where one of the hosts can cut this SKILL.md.
 * @param header The characters to leave for Claude Code's header.
 */
export function hostCut(
  document: Document,
  hosts: readonly Host[],
  endings: LineEndings,
  header = 0,
): Cut | undefined {
  const cuts = [
    hosts.includes("codex") ? codexCut(document, endings) : undefined,
    hosts.includes("claude-code") ? claudeCut(document, header) : undefined,
  ];
  return cuts.filter((cut) => cut !== undefined).sort((a, b) => a.offset - b.offset)[0];
}
