import {
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { codeActions, cutHints, FIX_ALL, hover } from "./features.js";
import { pathOf } from "./places.js";
import { Publisher } from "./publisher.js";
import { Session } from "./session.js";

/** Serves until the editor says to exit, which ends the process. */
export function serve(
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
  cwd: string,
): void {
  const connection = createConnection(input, output);
  const documents = new TextDocuments(TextDocument);
  let session = new Session(cwd, documents);
  let publisher: Publisher | undefined;

  connection.onInitialize(({ rootUri, workspaceFolders }) => {
    session = new Session(pathOf(workspaceFolders?.[0]?.uri ?? rootUri ?? "") ?? cwd, documents);
    publisher = new Publisher(session, (params) => void connection.sendDiagnostics(params));
    return {
      serverInfo: { name: "skillpin", version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        codeActionProvider: { codeActionKinds: ["quickfix", "source.fixAll", FIX_ALL] },
        hoverProvider: true,
        inlayHintProvider: true,
      },
    };
  });

  const relint = ({ document }: { document: TextDocument }): void => {
    const path = pathOf(document.uri);
    if (path !== undefined) publisher?.edited(path);
  };
  documents.onDidChangeContent(relint);
  documents.onDidClose(relint);
  documents.onDidSave((event) => {
    relint(event);
    publisher?.diskChanged();
  });
  connection.onDidChangeWatchedFiles(() => publisher?.diskChanged());

  connection.onCodeAction((params) => {
    const [found, buffer] = [
      session.skillAt(params.textDocument.uri),
      documents.get(params.textDocument.uri),
    ];
    if (!found || !buffer || found.path !== found.skill.mainPath) return [];
    return codeActions(found.skill, buffer, Number(session.hidesBom(found.path, buffer)), params);
  });
  connection.onHover(({ textDocument, position }) => {
    const found = session.skillAt(textDocument.uri);
    const owners = [
      ...(found ? [{ subject: found.skill, path: found.path }] : []),
      ...session
        .documentsAt(textDocument.uri)
        .map((subject) => ({ subject, path: subject.mainPath })),
    ];
    return hover(owners, position);
  });
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const found = session.skillAt(textDocument.uri);
    return found && found.path === found.skill.mainPath ? cutHints(found.skill, range) : [];
  });

  documents.listen(connection);
  connection.listen();
}
