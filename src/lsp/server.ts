import {
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
  type CancellationToken,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { abilitiesOf } from "./abilities.js";
import { codeActions } from "./actions.js";
import { Backlog } from "./backlog.js";
import { cutHints } from "./hints.js";
import { hover } from "./hover.js";
import { FIX_ALL } from "./offer.js";
import type { Committed } from "./pin-offers.js";
import { pathOf } from "./places.js";
import { Plugins } from "./plugins.js";
import { Publisher, type Editor } from "./publisher.js";
import { Session } from "./session.js";

/** Serves until the editor says to exit, which ends the process. */
export function serve(
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
  cwd: string,
  committed: Committed,
  allowPlugins = false,
): void {
  const backlog = new Backlog();
  const connection = createConnection(input, output, {
    messageStrategy: {
      handleMessage(message, handle) {
        backlog.noteMessage();
        handle(message);
      },
    },
  });
  const documents = new TextDocuments(TextDocument);
  let session = new Session(cwd, documents);
  let abilities = abilitiesOf({});
  let publisher: Publisher | undefined;

  connection.onInitialize(({ rootUri, workspaceFolders, capabilities, initializationOptions }) => {
    const root = pathOf(workspaceFolders?.[0]?.uri ?? rootUri ?? "") ?? cwd;
    const folders = [root, ...(workspaceFolders ?? []).flatMap(({ uri }) => pathOf(uri) ?? [])];
    const plugins =
      allowPlugins || initializationOptions?.allowPlugins === true
        ? new Plugins(folders, () => publisher?.relintAll())
        : undefined;
    session = new Session(root, documents);
    abilities = abilitiesOf(capabilities);
    const editor: Editor = {
      abilities,
      showDiagnostics: (params) => void connection.sendDiagnostics(params),
      // An editor that refuses keeps its hints until it next asks for them.
      refreshHints: () => void connection.languages.inlayHint.refresh().catch(() => undefined),
    };
    publisher = new Publisher(session, backlog, editor, plugins);
    const codeActionKinds = ["quickfix", "source.fixAll", FIX_ALL];
    return {
      serverInfo: { name: "skillpin", version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        codeActionProvider: abilities.actionLiterals && { codeActionKinds },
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
    publisher?.relintAll();
  });
  connection.onDidChangeWatchedFiles(() => publisher?.diskChanged());

  /** A request that later typing has overtaken gets null: its position is in a text that is gone. */
  function answer<T>(uri: string, token: CancellationToken, work: () => T): Promise<T | null> {
    const version = documents.get(uri)?.version;
    return backlog.run(() =>
      token.isCancellationRequested || documents.get(uri)?.version !== version ? null : work(),
    );
  }

  connection.onCodeAction((params, token) =>
    answer(params.textDocument.uri, token, () =>
      codeActions(params, { session, abilities, committed }),
    ),
  );
  connection.onHover(({ textDocument: { uri }, position }, token) =>
    answer(uri, token, () => {
      const found = session.skillAt(uri);
      const owners = [
        ...(found ? [{ subject: found.skill, path: found.path }] : []),
        ...session.documentsAt(uri).map((subject) => ({ subject, path: subject.mainPath })),
      ];
      return hover(owners, position, abilities.markdownHover ? "markdown" : "plaintext");
    }),
  );
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const found = session.skillAt(textDocument.uri);
    return found && found.path === found.skill.mainPath ? cutHints(found.skill, range) : [];
  });

  documents.listen(connection);
  connection.listen();
}
