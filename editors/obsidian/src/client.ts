// A small LSP client. It knows CodeMirror's documents, and nothing of Obsidian or Node.

import type { ChangeSet, Text } from "@codemirror/state";
import type { MessageConnection } from "vscode-jsonrpc";
import type * as lsp from "vscode-languageserver-types";
import { STATUS, type Status } from "../../shared/status";
import { canonical, positionAt } from "./positions";

/** What the application does for the client. */
export interface Host {
  reveal(uri: string, position: lsp.Position): void;
  /** Change a file that no editor shows. */
  rewrite(uri: string, edits: lsp.TextEdit[]): Promise<void>;
  tell(message: string): void;
  /** The choice that the writer made, if any. */
  ask(question: string, choices: string[]): Promise<string | undefined>;
  showStatus(status: Status): void;
}

/** An editor that shows a document. */
export interface Viewer {
  show(diagnostics: lsp.Diagnostic[], of: Text): void;
  apply(edits: lsp.TextEdit[]): void;
}

interface OpenDocument {
  text: Text;
  version: number;
  viewers: Set<Viewer>;
}

interface Question {
  message: string;
  actions: { title: string }[];
}

const CAPABILITIES = {
  workspace: { applyEdit: true, workspaceEdit: { documentChanges: true } },
  textDocument: {
    publishDiagnostics: { relatedInformation: true, versionSupport: true },
    hover: { contentFormat: ["markdown"] },
  },
};

export class Client {
  readonly diagnostics = new Map<string, lsp.Diagnostic[]>();
  onDiagnostics = () => {};
  private readonly documents = new Map<string, OpenDocument>();

  constructor(
    private readonly connection: MessageConnection,
    readonly host: Host,
  ) {
    connection.onNotification("textDocument/publishDiagnostics", (news) => this.receive(news));
    connection.onNotification("window/showMessage", ({ message }) => host.tell(message));
    connection.onNotification(STATUS, (status) => host.showStatus(status));
    connection.onRequest("window/showMessageRequest", async ({ message, actions }: Question) => {
      const choices = actions.map((action) => action.title);
      const title = await host.ask(message, choices);
      return title ? { title } : null;
    });
    connection.onRequest("workspace/applyEdit", async ({ edit }: { edit: lsp.WorkspaceEdit }) => ({
      applied: await this.applyIfCurrent(edit),
    }));
    connection.listen();
  }

  async start(rootUri: string, processId: number | null): Promise<void> {
    const initializationOptions = { status: true };
    await this.connection.sendRequest("initialize", {
      processId,
      rootUri,
      capabilities: CAPABILITIES,
      initializationOptions,
    });
    this.notify("initialized", {});
  }

  open(uri: string, text: Text, viewer: Viewer): void {
    if (!this.documents.has(uri)) {
      this.documents.set(uri, { text, version: 1, viewers: new Set() });
      this.notify("textDocument/didOpen", {
        textDocument: { uri, languageId: "markdown", version: 1, text: `${text}` },
      });
    }
    this.documents.get(uri)?.viewers.add(viewer);
    viewer.show(this.diagnostics.get(canonical(uri)) ?? [], text);
  }

  /** Two panes may show one note, and each reports the same edit. */
  change(uri: string, before: Text, changes: ChangeSet, text: Text): void {
    const document = this.documents.get(uri);
    if (!document || document.text.eq(text)) return;
    const contentChanges = document.text === before ? increments(before, changes) : [{ text: `${text}` }];
    document.text = text;
    this.notify("textDocument/didChange", {
      textDocument: { uri, version: ++document.version },
      contentChanges,
    });
  }

  close(uri: string, viewer: Viewer): void {
    const viewers = this.documents.get(uri)?.viewers;
    if (viewers?.delete(viewer) && !viewers.size) {
      this.documents.delete(uri);
      this.notify("textDocument/didClose", { textDocument: { uri } });
    }
  }

  hover(uri: string, position: lsp.Position): Promise<(lsp.Hover & { contents: lsp.MarkupContent }) | null> {
    return this.connection.sendRequest("textDocument/hover", { textDocument: { uri }, position });
  }

  actions(uri: string, position: lsp.Position): Promise<lsp.CodeAction[]> {
    const [range, context] = [
      { start: position, end: position },
      { diagnostics: [], only: ["quickfix"] },
    ];
    return this.connection.sendRequest("textDocument/codeAction", { textDocument: { uri }, range, context });
  }

  /** The action is asked for afresh, so it is never applied to text that has changed since it was shown. */
  async run(uri: string, position: lsp.Position, title: string): Promise<void> {
    const action = (await this.actions(uri, position)).find((offered) => offered.title === title);
    if (!action || !(await this.applyIfCurrent(action.edit)))
      return this.host.tell("The text has changed, so nothing was done.");
    if (action.command) await this.execute(action.command.command, action.command.arguments);
  }

  execute(command: string, given: unknown[] = []): Promise<void> {
    return this.connection.sendRequest("workspace/executeCommand", { command, arguments: given });
  }

  private async applyIfCurrent(edit: lsp.WorkspaceEdit | undefined): Promise<boolean> {
    const changes = (edit?.documentChanges ?? []) as lsp.TextDocumentEdit[];
    const isStale = ({ textDocument: { uri, version } }: lsp.TextDocumentEdit) =>
      (this.documents.get(uri)?.version ?? null) !== (version ?? null);
    if (changes.some(isStale)) return false;
    await Promise.all(
      changes.map((change) => this.apply(change.textDocument.uri, change.edits as lsp.TextEdit[])),
    );
    return true;
  }

  private async apply(uri: string, edits: lsp.TextEdit[]): Promise<void> {
    const [viewer] = this.documents.get(uri)?.viewers ?? [];
    if (viewer) viewer.apply(edits);
    else await this.host.rewrite(uri, edits);
  }

  private receive({
    uri,
    version,
    diagnostics,
  }: {
    uri: string;
    version?: number;
    diagnostics: lsp.Diagnostic[];
  }): void {
    const document = this.documents.get(uri);
    this.diagnostics.set(canonical(uri), diagnostics);
    if (document && document.version === version) {
      for (const viewer of document.viewers) viewer.show(diagnostics, document.text);
    }
    this.onDiagnostics();
  }

  /** A server that has gone must not break the editor; the plugin reports its exit. */
  private async notify(method: string, params: object): Promise<void> {
    try {
      await this.connection.sendNotification(method, params);
    } catch (error) {
      console.debug(`Continuity could not send ${method}`, error);
    }
  }
}

/** The last change first, so that each position holds in the text before it. */
function increments(before: Text, changes: ChangeSet): { range: lsp.Range; text: string }[] {
  const found: { range: lsp.Range; text: string }[] = [];
  changes.iterChanges((from, to, _from, _to, inserted) => {
    found.unshift({
      range: { start: positionAt(before, from), end: positionAt(before, to) },
      text: `${inserted}`,
    });
  });
  return found;
}
