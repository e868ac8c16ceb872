// The status bar item: which engine checks the open book, and how far it has read.

import * as vscode from "vscode";
import { describe, type Status } from "../../shared/status";

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("continuity", vscode.StatusBarAlignment.Right);
  private readonly following = vscode.window.onDidChangeActiveTextEditor(() => this.draw());
  private readonly projects = new Map<string, Status>();
  private hasServer = true;

  reset(hasServer: boolean): void {
    this.hasServer = hasServer;
    this.projects.clear();
    this.draw();
  }

  update(status: Status): void {
    this.projects.set(`${vscode.Uri.parse(status.root)}/`, status);
    this.draw();
  }

  dispose(): void {
    this.item.dispose();
    this.following.dispose();
  }

  private draw(): void {
    const status = this.current();
    if (!this.hasServer) {
      this.show("$(warning) Continuity: not installed", "Look for the server again", "continuity.restart");
    } else if (status?.fault) {
      this.show(`$(warning) ${describe(status)}`, status.fault, "continuity.restart");
    } else if (status?.isStory) {
      const icon = status.progress === null ? "book" : "sync~spin";
      this.show(
        `$(${icon}) ${describe(status)}`,
        "Show the cast and the timeline",
        "workbench.view.extension.continuity",
      );
    } else {
      this.item.hide();
    }
  }

  /** The innermost project that holds the active document. */
  private current(): Status | undefined {
    const uri = vscode.window.activeTextEditor?.document.uri.toString() ?? "";
    const roots = [...this.projects.keys()].filter((root) => uri.startsWith(root));
    return this.projects.get(roots.sort().at(-1) ?? "");
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { name: "Continuity", text, tooltip, command }).show();
  }
}
