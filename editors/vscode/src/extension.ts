// Starts the server and keeps it supplied. All that is known about the story is known there.

import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, ShowMessageRequest } from "vscode-languageclient/node";
import { howToInstall, locateServer } from "../../shared/locate";
import { STATUS } from "../../shared/status";
import { StatusItem } from "./status";
import { StoryViews } from "./views";

const KEY = "anthropicApiKey";
const LANGUAGES = ["markdown", "plaintext", "fountain", "quarto", "mdx", "yaml"];

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const status = new StatusItem();
  const views = new StoryViews(() => client);
  const output = vscode.window.createOutputChannel("Continuity", { log: true });
  let starting = Promise.resolve();
  const restart = () => {
    const again = () => start(context.secrets, output, status, views);
    return (starting = starting.then(again, again));
  };
  context.subscriptions.push(
    status,
    views,
    output,
    vscode.commands.registerCommand("continuity.restart", restart),
    vscode.commands.registerCommand("continuity.setKey", () => askForKey(context.secrets)),
    context.secrets.onDidChange(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("continuity.serverPath")) void restart();
    }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.stop();
}

async function start(
  secrets: vscode.SecretStorage,
  outputChannel: vscode.LogOutputChannel,
  status: StatusItem,
  views: StoryViews,
): Promise<void> {
  await deactivate();
  const settings = () => vscode.workspace.getConfiguration("continuity");
  const configured = settings().get("serverPath", "");
  const command = locateServer(configured);
  status.reset(command !== undefined);
  if (!command) return void explain(howToInstall(configured));

  const key = await secrets.get(KEY);
  const env = key ? { ...process.env, ANTHROPIC_API_KEY: key } : process.env;
  client = new LanguageClient(
    "continuity",
    "Continuity",
    { command, options: { env, cwd: homedir() } },
    {
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })),
      initializationOptions: () => ({ ...settings(), status: true }),
      synchronize: { configurationSection: "continuity" },
      outputChannel,
      middleware: { executeCommand: (name, given, send) => send(name, given.length ? given : activeBook()) },
    },
  );
  client.onNotification(STATUS, (news) => {
    status.update(news);
    views.refresh();
  });
  await client.start();
  client.onRequest(ShowMessageRequest.type, async ({ message, actions = [] }) => {
    const titles = actions.map((action) => action.title);
    const chosen = await (titles.at(-1) === "Cancel"
      ? confirm(message, titles.slice(0, -1))
      : vscode.window.showQuickPick(titles, { placeHolder: message })); // too many events for a row of buttons
    return actions.find((action) => action.title === chosen) ?? null;
  });
}

/** A command from the palette is about the project of the active document. */
function activeBook(): { uri: string }[] {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return uri?.scheme === "file" ? [{ uri: uri.toString() }] : [];
}

function confirm(message: string, agreements: string[]): Thenable<string | undefined> {
  const [question = "", ...detail] = message.split("\n");
  return vscode.window.showInformationMessage(question, { modal: true, detail: detail.join("\n") }, ...agreements);
}

async function explain(message: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(message, "Try Again", "Open Settings");
  if (choice === "Try Again") await vscode.commands.executeCommand("continuity.restart");
  else if (choice)
    await vscode.commands.executeCommand("workbench.action.openSettings", "continuity.serverPath");
}

async function askForKey(secrets: vscode.SecretStorage): Promise<void> {
  const key = await vscode.window.showInputBox({
    title: "Claude API key",
    prompt:
      "It is kept in your system's keychain, and sends nothing by itself. Leave this empty to remove it.",
    password: true,
    ignoreFocusOut: true,
  });
  if (key !== undefined) await (key.trim() ? secrets.store(KEY, key.trim()) : secrets.delete(KEY));
}
