// Stands in for Obsidian: real CodeMirror with the plugin's extension and pane, in a browser.
// tests/editors/test_obsidian.py carries its messages to a real server, and its files to the disk.

import { EditorView } from "@codemirror/view";
import { BrowserMessageReader, BrowserMessageWriter, createMessageConnection } from "vscode-jsonrpc/browser";
import { Client, type Host } from "../src/client";
import { continuity } from "../src/editor";
import { findingsList } from "../src/findings";
import { edited } from "../src/positions";

declare function toServer(message: object): Promise<void>;
declare function readFile(uri: string): Promise<string>;
declare function writeFile(uri: string, contents: string): Promise<void>;

const { port1, port2 } = new MessageChannel();
port2.onmessage = ({ data }) => toServer(data);

const part = (id: string) => document.getElementById(id)!;
const host: Host = {
  reveal: (uri, { line }) => (part("status").textContent = `${uri}:${line + 1}`),
  rewrite: async (uri, edits) => writeFile(uri, edited(await readFile(uri), edits)),
  tell: (message) => (part("status").textContent = message),
  ask: async () => undefined,
  showStatus: ({ engine }) => (part("status").textContent = engine),
};
const client = new Client(
  createMessageConnection(new BrowserMessageReader(port1), new BrowserMessageWriter(port1)),
  host,
);
client.onDiagnostics = () => part("pane").replaceChildren(findingsList(client));

Object.assign(window, {
  fromServer: (message: object) => port2.postMessage(message),
  async openNote(root: string, uri: string) {
    await client.start(root, null);
    const extensions = [EditorView.lineWrapping, continuity(client, () => uri)];
    new EditorView({ doc: await readFile(uri), extensions, parent: part("note") });
  },
});
