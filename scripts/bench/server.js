import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node.js";

const WARM_UP = 30;
const EDITS = 50;

/** The seconds from each edit of a SKILL.md to its diagnostics, once the server is warm. Every other edit breaks a pin. */
export async function timeEdits(cli, folder, env) {
  const path = join(folder, "skills/s1/SKILL.md");
  const [uri, text] = [pathToFileURL(path).href, readFileSync(path, "utf8")];
  const server = spawn(process.execPath, [cli, "lsp"], { cwd: folder, env });
  const client = createMessageConnection(server.stdout, server.stdin);
  let answered;
  client.onNotification("textDocument/publishDiagnostics", (params) =>
    answered(params.diagnostics.length),
  );
  client.listen();
  const ask = (method, params) =>
    new Promise((resolve) => ((answered = resolve), client.sendNotification(method, params)));
  try {
    await client.sendRequest("initialize", {
      processId: null,
      rootUri: pathToFileURL(folder).href,
      capabilities: {},
    });
    await ask("textDocument/didOpen", {
      textDocument: { uri, languageId: "markdown", version: 0, text },
    });
    const times = [];
    for (let version = 1; version <= WARM_UP + EDITS; version++) {
      const edited = version % 2 ? text.replace("Reject the input", "Reject an input") : text;
      const start = performance.now();
      const count = await ask("textDocument/didChange", {
        textDocument: { uri, version },
        contentChanges: [{ text: edited }],
      });
      times.push((performance.now() - start) / 1000);
      if (count !== version % 2)
        throw new Error(`The server gave ${count} diagnostics for edit ${version}.`);
    }
    return times.slice(WARM_UP);
  } finally {
    client.dispose();
    server.kill();
  }
}
