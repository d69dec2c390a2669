import { basename } from "node:path";
import { descriptionOf, keysOf, lastLineOf, skillText, type Fact } from "./fact.js";
import { CODEX } from "./hosts.js";

const CUT = 8000;
const PLAIN = "plain";

/** Each line ends in CRLF, since skillpin counts two bytes for a line ending however it is saved. */
function sized(name: string, bytes: number): string {
  const text = (padding: number): string =>
    skillText(name, "x".repeat(padding)).replaceAll("\n", "\r\n").trimEnd();
  return text(bytes - text(0).length);
}

const LAYOUTS = {
  folder: (name: string, text: string) => ({ [`.agents/skills/${name}/SKILL.md`]: text }),
  agentPlugin: (name: string, text: string) => ({
    [`plugins/${name}/plugin.json`]: JSON.stringify({
      $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json",
      name,
    }),
    [`plugins/${name}/skills/${name}/SKILL.md`]: text,
  }),
  olderPlugin: (name: string, text: string) => ({
    [`plugins/${name}/.codex-plugin/plugin.json`]: JSON.stringify({ name }),
    [`plugins/${name}/skills/${name}/SKILL.md`]: text,
  }),
};

function keeps(
  claim: string,
  name: string,
  layout: keyof typeof LAYOUTS,
  bytes: number,
  kept = bytes,
): Fact {
  const text = sized(name, bytes);
  const isCut = kept < bytes;
  return {
    host: CODEX,
    claim,
    name,
    files: LAYOUTS[layout](name, text),
    isSeen: (sent) => sent.includes(text.slice(0, kept)) && sent.includes(text) !== isCut,
    rule: "byte-budget",
    verdict: isCut ? "warning" : "nothing",
  };
}

type Write = (name: string) => string;

const withKeys =
  (keys: Write): Write =>
  (name) =>
    skillText(name, undefined, keys(name));
const withLine = (line: string): Write => withKeys((name) => `${keysOf(name)}\n${line}`);
const withEnding = (ending: string): Write => withKeys((name) => keysOf(name) + ending);

function loads(what: string, name: string, write: Write, verdict: Fact["verdict"]): Fact {
  return {
    host: CODEX,
    claim: `loads a skill with ${what}`,
    name,
    files: LAYOUTS.folder(name, write(name)),
    isSeen: (sent) => sent.includes(lastLineOf(name)),
    rule: "frontmatter",
    verdict,
  };
}

/** Absence proves nothing unless the skill beside it arrived. */
const isMissing = (sent: string, name: string): boolean =>
  sent.includes(lastLineOf(PLAIN)) && !sent.includes(`/${name}/SKILL.md`);

function skips(what: string, name: string, write: Write): Fact {
  return {
    ...loads(what, name, write, "error"),
    claim: `skips a skill with ${what}`,
    isSeen: (sent) => isMissing(sent, name),
  };
}

function placed(claim: string, folder: string, isFound: boolean, verdict: Fact["verdict"]): Fact {
  const name = basename(folder);
  return {
    host: CODEX,
    claim,
    name,
    files: LAYOUTS.folder(folder, skillText(name)),
    isSeen: (sent) => (isFound ? sent.includes(lastLineOf(name)) : isMissing(sent, name)),
    rule: "skill-location",
    verdict,
  };
}

const inner = placed("finds a skill inside another", "outer/assets/inner", true, "warning");

export const CODEX_FACTS: readonly Fact[] = [
  keeps("cuts an Agent Plugin's skill at 8,000 bytes", "over", "agentPlugin", CUT + 1, CUT),
  keeps("keeps an Agent Plugin's skill of exactly 8,000 bytes", "exact", "agentPlugin", CUT),
  keeps("keeps 12,000 bytes under .agents/skills", "long", "folder", 12_000),
  keeps("keeps 12,000 bytes in a .codex-plugin", "older", "olderPlugin", 12_000),

  loads("plain frontmatter", PLAIN, skillText, "nothing"),
  loads("CRLF", "crlf", (name) => skillText(name).replaceAll("\n", "\r\n"), "nothing"),
  loads("`metadata:` and no value", "unset", withLine("metadata:"), "nothing"),
  loads("`metadata: {}`", "no-keys", withLine("metadata: {}"), "nothing"),
  loads("a map as `metadata`", "map", withLine("metadata:\n  owner: us"), "nothing"),
  loads(
    "no `name`",
    "nameless",
    withKeys((name) => `description: ${descriptionOf(name)}`),
    "warning",
  ),
  loads("an unquoted colon in a one-line value", "colon", withEnding(" Note: one"), "warning"),

  skips("text as `metadata`", "text", withLine("metadata: ours")),
  skips("a list as `metadata`", "list", withLine("metadata:\n  - ours")),
  skips("null as `metadata`", "null-value", withLine("metadata: null")),
  skips("empty text as `metadata`", "empty", withLine('metadata: ""')),
  skips("a control character in its frontmatter", "control", withEnding(" \u0007 Ring.")),
  skips(
    "a list as `metadata.short-description`",
    "short",
    withLine("metadata:\n  short-description: [ours]"),
  ),
  skips(
    "a list as `description`",
    "items",
    withKeys((name) => `name: ${name}\ndescription:\n  - One`),
  ),
  skips("a `name` of 65 characters", "n".repeat(65), skillText),
  skips("a BOM", "bom", (name) => `\uFEFF${skillText(name)}`),
  skips("a blank first line", "blank", (name) => `\n${skillText(name)}`),
  skips(
    "no `description`",
    "bare",
    withKeys((name) => `name: ${name}`),
  ),
  skips("an unquoted colon in a wrapped value", "wrapped", withEnding("\n  Then note: two")),

  placed("finds a skill six folders deep", "a/b/c/d/e/six", true, "nothing"),
  placed("misses a skill seven folders deep", "a/b/c/d/e/f/seven", false, "warning"),
  {
    ...inner,
    files: { ...inner.files, ...LAYOUTS.folder("outer", skillText("outer")) },
  },
];
