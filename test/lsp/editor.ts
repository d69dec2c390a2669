import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { createMessageConnection } from "vscode-languageserver/node.js";
import { committedVersions } from "../../src/commands/committed.js";
import { serve } from "../../src/lsp/server.js";
import { project } from "../command.js";
import { skill } from "../helpers.js";

const PINS =
  "required_phrases:\n  - phrase: Never retag\n    why: Users have it.\n  - { phrase: Stop, file: x.md }\n";
export const ALL = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };

export const CAPABLE = {
  textDocument: {
    publishDiagnostics: {
      relatedInformation: true,
      versionSupport: true,
      codeDescriptionSupport: true,
    },
    hover: { contentFormat: ["markdown"] },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } },
      isPreferredSupport: true,
    },
  },
  window: { showDocument: { support: true } },
  workspace: {
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    inlayHint: { refreshSupport: true },
  },
};

/** The text that an action leaves in the one file that it edits. */
export function applied({ edit }, text) {
  const edits = edit.documentChanges?.at(-1).edits ?? Object.values(edit.changes)[0];
  return TextDocument.applyEdits(TextDocument.create("", "", 1, text), edits);
}

export async function editor(more = {}, capabilities = CAPABLE, initializationOptions = {}) {
  const files = project({
    "a/SKILL.md": skill("Never retag."),
    "a/x.md": "Stop.\n",
    "a/invariants.yaml": PINS,
    ...more,
  });
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(up, down, files.root, (skill) => committedVersions(undefined)(skill));
  const client = createMessageConnection(down, up);
  const shown = new Map();
  const [published, requests] = [[], []];
  client.onNotification("textDocument/publishDiagnostics", (params) => {
    published.push(params);
    shown.set(params.uri, params.diagnostics);
  });
  client.onRequest((method) => void requests.push(method));
  let version = 1;
  client.listen();
  await client.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(files.root).href,
    capabilities,
    initializationOptions,
  });
  const uri = (name) => pathToFileURL(files.path(name)).href;
  const tell = (method, name, document, rest = {}) =>
    client.sendNotification(`textDocument/${method}`, {
      textDocument: { uri: uri(name), ...document },
      ...rest,
    });
  return {
    files,
    uri,
    shown,
    published,
    requests,
    up,
    run: (command) => client.sendRequest("workspace/executeCommand", command),
    save: (name) => tell("didSave", name, {}),
    open: (name, text = files.read(name)) =>
      tell("didOpen", name, { languageId: "markdown", version: 1, text }),
    type: (name, text) =>
      tell("didChange", name, { version: ++version }, { contentChanges: [{ text }] }),
    close: (name) => tell("didClose", name, {}),
    ask: (method, params) =>
      client.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uri("a/SKILL.md") },
        ...params,
      }),
    shows: (name, codes) =>
      vi.waitFor(() => expect(shown.get(uri(name))?.map(({ code }) => code)).toEqual(codes), {
        timeout: 20_000,
        interval: 5,
      }),
  };
}
