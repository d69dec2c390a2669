import {
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
  MessageType,
  ShowMessageNotification,
  type CancellationToken,
  type MarkupKind,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import manifest from "../../package.json" with { type: "json" };
import { Skill } from "../project/skill.js";
import { abilitiesOf } from "./abilities.js";
import { codeActions, SHOW } from "./actions.js";
import { Backlog } from "./backlog.js";
import { complete } from "./completion.js";
import { cutHints } from "./hints.js";
import { History, type Committed } from "./history.js";
import { hover, pinHints } from "./hover.js";
import { FIX_ALL } from "./offer.js";
import { pathOf } from "./places.js";
import { Plugins } from "./plugins.js";
import { Publisher, type Editor } from "./publisher.js";
import { Session } from "./session.js";

const LINT_WORKSPACE = "skillpin.lintWorkspace";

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
  let plugins: Plugins | undefined;
  let folders = [cwd];
  const history = new History(committed);
  const markup = (): MarkupKind => (abilities.markdownHover ? "markdown" : "plaintext");

  connection.onInitialize(({ rootUri, workspaceFolders, capabilities, initializationOptions }) => {
    const root = pathOf(workspaceFolders?.[0]?.uri ?? rootUri ?? "") ?? cwd;
    folders = [root, ...(workspaceFolders ?? []).flatMap(({ uri }) => pathOf(uri) ?? [])];
    plugins =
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
      tell: (message) =>
        void connection.sendNotification(ShowMessageNotification.type, {
          type: MessageType.Info,
          message,
        }),
    };
    publisher = new Publisher(session, backlog, editor, history, plugins);
    const codeActionKinds = ["quickfix", "source.fixAll", FIX_ALL];
    return {
      serverInfo: { name: "skillpin", version: manifest.version },
      capabilities: {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        codeActionProvider: abilities.actionLiterals && { codeActionKinds },
        executeCommandProvider: { commands: [LINT_WORKSPACE, SHOW] },
        completionProvider: { triggerCharacters: [" ", "[", "{"] },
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
      codeActions(params, { session, abilities, history, plugins }),
    ),
  );
  connection.onCompletion((params) => complete(params, session, plugins));
  connection.onHover(({ textDocument: { uri }, position }, token) =>
    answer(uri, token, () => hover(session.ownersOf(uri), position, markup())),
  );
  connection.languages.inlayHint.on(({ textDocument: { uri }, range }, token) =>
    answer(uri, token, () => {
      const owners = session.ownersOf(uri);
      const cuts = owners.flatMap(({ subject, path }) =>
        subject instanceof Skill && path === subject.mainPath ? cutHints(subject, range) : [],
      );
      return [...pinHints(owners, range, markup()), ...cuts];
    }),
  );
  connection.onExecuteCommand(async ({ command, arguments: [place] = [] }) => {
    if (command === LINT_WORKSPACE) publisher?.lintFolders([...new Set(folders)]);
    if (command === SHOW) await connection.window.showDocument({ ...place, takeFocus: true });
  });

  documents.listen(connection);
  connection.listen();
}
