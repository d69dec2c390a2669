/** How to start each host so that it loads our skills and talks only to the stand-in. */
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Launch, Scratch } from "./isolation.js";
import type { Api } from "./stand-in.js";

export interface Host {
  readonly name: string;
  readonly package: string;
  readonly version: string;
  readonly api: Api;
  /** Sets up the scratch home, and gives the one start that invokes all of the skills. */
  prepare(modules: string, scratch: Scratch, skills: readonly string[]): Launch;
}

const MADE_UP_KEY = "made-up-key";

/** One for each of `$0` to `$11`. */
export const ARGUMENTS = Array.from({ length: 12 }, (_, index) => `ARG${index}X`);

const codexConfig = (url: string, plugins: readonly string[]): string => `
model = "stand-in"
model_provider = "stand-in"
model_context_window = 1000000
openai_base_url = "${url}/v1"
chatgpt_base_url = "${url}"
cli_auth_credentials_store = "file"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
features = { plugins = true, remote_plugin = false, apps = false, shell_snapshot = false }
${plugins.map((plugin) => `plugins."${plugin}@scratch".enabled = true`).join("\n")}

[model_providers.stand-in]
name = "stand-in"
base_url = "${url}/v1"
env_key = "OPENAI_API_KEY"
wire_api = "responses"
`;

export const CODEX: Host = {
  name: "Codex",
  package: "@openai/codex",
  version: "0.177.3",
  api: {
    path: "/v1/responses",
    reply: [
      { type: "response.created", response: { id: "reply" } },
      { type: "response.completed", response: { id: "reply" } },
    ],
  },
  prepare(modules, { home, project, url }, skills) {
    const own = join(home, ".codex");
    const source = join(project, "plugins");
    const plugins = existsSync(source) ? readdirSync(source) : [];
    mkdirSync(own);
    writeFileSync(join(own, "config.toml"), codexConfig(url, plugins));
    for (const plugin of plugins) {
      const installed = join(own, "plugins/cache/scratch", plugin, "local");
      cpSync(join(source, plugin), installed, { recursive: true });
    }
    // Each plugin has one skill of the same name.
    const mention = (name: string): string =>
      plugins.includes(name) ? `$${name}:${name}` : `$${name}`;
    return {
      program: process.execPath,
      args: [join(modules, this.package, "bin/codex.js"), "exec", "--skip-git-repo-check", "-"],
      input: skills.map(mention).join(" "),
      env: { CODEX_HOME: own, OPENAI_API_KEY: MADE_UP_KEY },
    };
  },
};

const USAGE = { input_tokens: 1, output_tokens: 1 };

export const CLAUDE_CODE: Host = {
  name: "Claude Code",
  package: "@anthropic-ai/claude-code",
  version: "2.1.358",
  api: {
    path: "/v1/messages",
    reply: [
      {
        type: "message_start",
        message: { id: "reply", role: "assistant", model: "stand-in", content: [], usage: USAGE },
      },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Done." } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: USAGE },
      { type: "message_stop" },
    ],
  },
  prepare(modules, { url }, skills) {
    const turn = (name: string): string => {
      const message = { role: "user", content: `/${name} ${ARGUMENTS.join(" ")}` };
      return `${JSON.stringify({ type: "user", message })}\n`;
    };
    return {
      // The package's own command is put in place by an install script, which we do not run.
      program: join(modules, `${this.package}-linux-${process.arch}`, "claude"),
      args: [
        "--print",
        "--verbose",
        "--input-format=stream-json",
        "--output-format=stream-json",
        "--allowedTools=Bash(echo:*)",
      ],
      input: skills.map(turn).join(""),
      env: {
        ANTHROPIC_API_KEY: MADE_UP_KEY,
        ANTHROPIC_BASE_URL: url,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_ERROR_REPORTING: "1",
        DISABLE_TELEMETRY: "1",
      },
    };
  },
};

export const HOSTS = [CODEX, CLAUDE_CODE];
