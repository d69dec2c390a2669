import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, window, workspace, type ExtensionContext, type LogOutputChannel } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Consent } from "./consent.js";
import { findServer, toExecutable, type Server } from "./server.js";

let client: LanguageClient | undefined;
/** Restarts run one after another, so there is never a second server. */
let queue = Promise.resolve();

async function start(server: Server, output: LogOutputChannel, consent: Consent): Promise<void> {
  const executable = toExecutable(server);
  // A trial run gives one message with the cause, where the client would retry and report a closed connection.
  await promisify(execFile)(executable.command, [...(executable.args ?? []), "--help"], {
    env: executable.options?.env,
    timeout: 30_000,
  });
  client = new LanguageClient("skillpin", "skillpin", executable, {
    // A document, a copy or a pinned script may be any text file. Only the server knows which are.
    documentSelector: [{ scheme: "file" }],
    outputChannel: output,
    initializationOptions: { allowPlugins: consent.isGiven },
    middleware: {
      handleDiagnostics(uri, diagnostics, next): void {
        if (diagnostics.some(({ code }) => code === "plugins-not-allowed")) void consent.askOnce();
        next(uri, diagnostics);
      },
    },
  });
  await client.start();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  // Disposing of a client whose server has already died rejects.
  await running?.dispose().catch(() => undefined);
}

async function reportFailure(
  { path, origin }: Server,
  error: unknown,
  output: LogOutputChannel,
): Promise<void> {
  const details = error instanceof Error ? error.message : String(error);
  output.error(details);
  const cause = /ENOENT|MODULE_NOT_FOUND/.test(details)
    ? "A file was not found."
    : "The output has the cause.";
  const message = `skillpin could not start, so skills are not being linted. It tried ${path} (from ${origin}). ${cause}`;
  const choice = await window.showErrorMessage(message, "Show Output", "Open Settings");
  if (choice === "Show Output") output.show();
  if (choice === "Open Settings")
    await commands.executeCommand("workbench.action.openSettings", "skillpin.path");
}

export function activate(context: ExtensionContext): Promise<void> {
  const output = window.createOutputChannel("skillpin", { log: true });
  const restart = (): Promise<void> =>
    (queue = queue.then(async (): Promise<void> => {
      await stop();
      const server = findServer(context);
      output.info(`Starting ${server.path} (from ${server.origin}).`);
      await start(server, output, consent).catch(
        (error: unknown): void => void reportFailure(server, error, output),
      );
    }));
  const consent = new Consent({
    state: context.workspaceState,
    isTrusted: () => workspace.isTrusted,
    folders: () => (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath),
    ask: (message, ...choices) => window.showWarningMessage(message, ...choices),
    restart,
  });
  context.subscriptions.push(
    output,
    commands.registerCommand("skillpin.choosePlugins", () => consent.ask()),
    commands.registerCommand("skillpin.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((event): void => {
      if (event.affectsConfiguration("skillpin.path")) void restart();
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return queue.then(stop);
}
