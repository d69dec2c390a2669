/** What the editor said it understands. The server sends nothing else. */
import type { ClientCapabilities } from "vscode-languageserver";

export interface Abilities {
  readonly relatedInformation: boolean;
  readonly diagnosticVersions: boolean;
  readonly markdownHover: boolean;
  /** Without this, an action can only name a command, and cannot carry an edit. */
  readonly actionLiterals: boolean;
  readonly preferredActions: boolean;
  readonly documentChanges: boolean;
  readonly createsFiles: boolean;
  readonly refreshesHints: boolean;
  readonly codeLinks: boolean;
  readonly showsDocuments: boolean;
}

export function abilitiesOf({ textDocument, workspace, window }: ClientCapabilities): Abilities {
  const { publishDiagnostics, hover, codeAction } = textDocument ?? {};
  const { documentChanges = false, resourceOperations } = workspace?.workspaceEdit ?? {};
  return {
    relatedInformation: publishDiagnostics?.relatedInformation === true,
    diagnosticVersions: publishDiagnostics?.versionSupport === true,
    markdownHover: hover?.contentFormat?.includes("markdown") === true,
    actionLiterals: Boolean(codeAction?.codeActionLiteralSupport),
    preferredActions: codeAction?.isPreferredSupport === true,
    codeLinks: publishDiagnostics?.codeDescriptionSupport === true,
    showsDocuments: window?.showDocument?.support === true,
    documentChanges,
    // Neovim takes `documentChanges`, and says so only by listing the operations that go in them.
    createsFiles: resourceOperations?.includes("create") === true,
    refreshesHints: workspace?.inlayHint?.refreshSupport === true,
  };
}
