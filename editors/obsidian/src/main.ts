// The plugin: starts the server, and joins the editor extension and the findings pane to Obsidian.

import { type ChildProcess, spawn } from "node:child_process";
import { homedir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import * as obsidian from "obsidian";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import type { Position, TextEdit } from "vscode-languageserver-types";
import { howToInstall, locateServer } from "../../shared/locate";
import { describe, type Status } from "../../shared/status";
import { Client, type Host } from "./client";
import { continuity } from "./editor";
import { findingsList } from "./findings";
import { edited } from "./positions";

const PANE = "continuity-findings";
const SERVER_PATH = "continuity-server-path"; // kept on this device: a vault may be synced, or someone else's
const CLAUDE = {
  "claude.on": "Turn Claude on for this project",
  "claude.off": "Turn Claude off for this project",
  "claude.run": "Check with Claude now",
};

export default class ContinuityPlugin extends obsidian.Plugin implements Host {
  private readonly extensions: Extension[] = [];
  private readonly statusItem = this.addStatusBarItem();
  private server: ChildProcess | undefined;
  private client: Client | undefined;
  private trouble = "Starting…";

  onload(): void {
    this.addSettingTab(new SettingsTab(this.app, this));
    this.registerView(PANE, (leaf) => new FindingsPane(leaf, () => this.drawPanes()));
    this.registerEditorExtension(this.extensions);
    this.addRibbonIcon("book-open-check", "Show continuity findings", () => this.showPane());
    this.addCommand({ id: "findings", name: "Show findings", callback: () => this.showPane() });
    this.addCommand({ id: "restart", name: "Restart the checker", callback: () => this.restart() });
    for (const [id, name] of Object.entries(CLAUDE))
      this.addCommand({ id, name, callback: () => this.client?.execute(`continuity.${id}`) });
    this.app.workspace.onLayoutReady(() => this.restart());
  }

  onunload(): void {
    this.server?.removeAllListeners("exit").stdin?.end(); // the server leaves when its input ends
    this.server = this.client = undefined;
    this.useExtensions();
  }

  get serverPath(): string {
    return this.app.loadLocalStorage(SERVER_PATH) ?? "";
  }

  set serverPath(path: string) {
    this.app.saveLocalStorage(SERVER_PATH, path);
  }

  async restart(): Promise<void> {
    this.onunload();
    const command = locateServer(this.serverPath);
    if (!command) return this.giveUp(howToInstall(this.serverPath));
    const server = (this.server = spawn(command, { cwd: homedir(), windowsHide: true }));
    server.stderr.on("data", (text) => console.warn(`continuity-ls: ${text}`));
    server.on("error", (error) => this.giveUp(`${command} could not be started: ${error.message}`));
    server.on("exit", () => this.giveUp("The checker has stopped. Run “Continuity: Restart the checker”."));
    const connection = createMessageConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    );
    const client = new Client(connection, this);
    await client.start(pathToFileURL(this.root).href, process.pid);
    if (this.server !== server) return;
    this.client = client;
    client.onDiagnostics = obsidian.debounce(() => this.drawPanes(), 200);
    this.useExtensions(continuity(client, (view) => this.locate(view)));
    this.drawPanes();
  }

  reveal(uri: string, { line, character: ch }: Position): void {
    const file = this.fileAt(uri);
    const eState = { line, cursor: { from: { line, ch }, to: { line, ch } } };
    if (file) void this.app.workspace.getLeaf().openFile(file, { eState });
  }

  async rewrite(uri: string, edits: TextEdit[]): Promise<void> {
    const file = this.fileAt(uri);
    if (file) await this.app.vault.process(file, (contents) => edited(contents, edits));
  }

  tell(message: string): void {
    new obsidian.Notice(message, 15_000);
  }

  ask(question: string, choices: string[]): Promise<string | undefined> {
    return new Promise((answer) => {
      const modal = new obsidian.Modal(this.app);
      for (const text of question.split("\n")) modal.contentEl.createEl("p", { text });
      const row = new obsidian.Setting(modal.contentEl);
      for (const choice of choices) {
        const choose = () => {
          answer(choice);
          modal.close();
        };
        row.addButton((button) => button.setButtonText(choice).onClick(choose));
      }
      modal.onClose = () => answer(undefined);
      modal.open();
    });
  }

  showStatus(status: Status): void {
    this.statusItem.setText(status.isStory || status.fault ? describe(status) : "");
  }

  private get root(): string {
    return (this.app.vault.adapter as obsidian.FileSystemAdapter).getBasePath();
  }

  private fileAt(uri: string): obsidian.TFile | null {
    return this.app.vault.getFileByPath(obsidian.normalizePath(relative(this.root, fileURLToPath(uri))));
  }

  /** Table cells and embeds have editors of their own, which hold only part of a note. */
  private locate(view: EditorView): string | undefined {
    const info = view.state.field(obsidian.editorInfoField, false);
    const isWhole =
      info instanceof obsidian.MarkdownView && (info.editor as { cm?: EditorView })?.cm === view;
    return isWhole && info.file ? pathToFileURL(join(this.root, info.file.path)).href : undefined;
  }

  private useExtensions(...extensions: Extension[]): void {
    this.extensions.splice(0, Infinity, ...extensions);
    this.app.workspace.updateOptions();
  }

  private giveUp(trouble: string): void {
    this.onunload();
    this.trouble = trouble;
    this.statusItem.setText("Continuity: not checking");
    this.tell(trouble);
    this.drawPanes();
  }

  private async showPane(): Promise<void> {
    await this.app.workspace.ensureSideLeaf(PANE, "right", { reveal: true });
  }

  private drawPanes(): void {
    for (const { view } of this.app.workspace.getLeavesOfType(PANE)) {
      if (view instanceof FindingsPane)
        view.contentEl.replaceChildren(this.client ? findingsList(this.client) : this.trouble);
    }
  }
}

class FindingsPane extends obsidian.ItemView {
  constructor(
    leaf: obsidian.WorkspaceLeaf,
    private readonly draw: () => void,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return PANE;
  }

  getDisplayText(): string {
    return "Continuity";
  }

  getIcon(): string {
    return "book-open-check";
  }

  async onOpen(): Promise<void> {
    this.draw();
  }
}

class SettingsTab extends obsidian.PluginSettingTab {
  constructor(
    app: obsidian.App,
    private readonly plugin: ContinuityPlugin,
  ) {
    super(app, plugin);
  }

  display(): void {
    this.containerEl.empty();
    new obsidian.Setting(this.containerEl)
      .setName("Server path")
      .setDesc("The full path of the continuity-ls program. Leave it empty to have it found.")
      .addText((text) =>
        text.setValue(this.plugin.serverPath).onChange((path) => (this.plugin.serverPath = path)),
      )
      .addButton((button) => button.setButtonText("Restart").onClick(() => this.plugin.restart()));
  }
}
