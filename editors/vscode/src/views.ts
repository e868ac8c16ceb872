// The side view: the cast and their state at the cursor, and the timeline with "you are here".

import * as vscode from "vscode";
import type { LanguageClient, Location } from "vscode-languageclient/node";

interface Fact {
  attribute: string;
  value: string;
  tense: "now" | "earlier" | "later";
  when: string;
  location: Location;
}

interface Member {
  name: string;
  kind: string;
  inScene: boolean;
  location: Location | null;
  facts: Fact[];
}

/** The answer to `continuity/story`. */
interface Story {
  when: string;
  branch: string;
  cast: Member[];
  timeline: { name: string; isPast: boolean; location: Location }[];
}

type Row = vscode.TreeItem & { children?: Row[] };

const PAUSE = 400; // milliseconds for which the cursor rests before we ask
const GREY = new vscode.ThemeColor("disabledForeground");
// A tree row can be coloured only through a decoration on its resource.
const GREYED = vscode.Uri.parse("continuity:/not-in-force");
const ICONS: Record<string, string> = {
  person: "person",
  animal: "heart",
  place: "location",
  thing: "package",
};
const TENSES = { now: "", earlier: "no longer", later: "not yet" };

export class StoryViews implements vscode.Disposable {
  private readonly cast = new Tree("continuity.cast");
  private readonly timeline = new Tree("continuity.timeline");
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly client: () => LanguageClient | undefined) {
    const causes: vscode.Event<unknown>[] = [
      vscode.window.onDidChangeActiveTextEditor,
      vscode.window.onDidChangeTextEditorSelection,
      vscode.languages.onDidChangeDiagnostics,
      this.cast.view.onDidChangeVisibility,
      this.timeline.view.onDidChangeVisibility,
    ];
    this.subscriptions = [
      this.cast.view,
      this.timeline.view,
      ...causes.map((cause) => cause(() => this.refresh())),
      vscode.window.registerFileDecorationProvider({
        provideFileDecoration: (uri) => (uri.scheme === GREYED.scheme ? { color: GREY } : undefined),
      }),
    ];
  }

  refresh(): void {
    clearTimeout(this.timer);
    if (this.cast.view.visible || this.timeline.view.visible)
      this.timer = setTimeout(() => this.ask(), PAUSE);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async ask(): Promise<void> {
    const [client, editor] = [this.client(), vscode.window.activeTextEditor];
    if (!client?.isRunning() || !editor) return;
    const { document, selection } = editor;
    const version = document.version;
    const place = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
    const story = await client.sendRequest<Story | null>("continuity/story", place);
    if (document.version !== version) return;
    this.cast.show(story?.cast.map(memberRow) ?? []);
    this.timeline.show(story ? timelineRows(story) : []);
  }
}

class Tree implements vscode.TreeDataProvider<Row> {
  private readonly changes = new vscode.EventEmitter<void>();
  private rows: Row[] = [];
  readonly onDidChangeTreeData = this.changes.event;
  readonly view: vscode.TreeView<Row>;

  constructor(id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  show(rows: Row[]): void {
    this.rows = rows;
    this.changes.fire();
  }

  getChildren(parent?: Row): Row[] {
    return parent ? (parent.children ?? []) : this.rows;
  }

  getTreeItem(row: Row): Row {
    return row;
  }
}

function memberRow(member: Member): Row {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return {
    id: `${member.name} ${member.inScene}`,
    label: member.name,
    description: member.inScene ? "in this scene" : "",
    iconPath: new vscode.ThemeIcon(ICONS[member.kind]),
    collapsibleState: !member.facts.length ? None : member.inScene ? Expanded : Collapsed,
    command: member.location ? opening(member.location) : undefined,
    children: member.facts.map(factRow),
  };
}

function factRow(fact: Fact): Row {
  const [label, holds] = [`${fact.attribute}: ${fact.value}`, fact.tense === "now"];
  return {
    label,
    description: holds && fact.when !== "throughout" ? fact.when : TENSES[fact.tense],
    tooltip: `${label} (${fact.when})`,
    command: opening(fact.location),
    ...marked(holds ? "circle-small-filled" : "circle-small", holds),
  };
}

function timelineRows({ when, branch, timeline }: Story): Row[] {
  if (!timeline.length) return [];
  const rows = (isPast: boolean): Row[] =>
    timeline
      .filter((event) => event.isPast === isPast)
      .map(({ name, location }) => ({
        label: name,
        tooltip: name,
        command: opening(location),
        ...marked(isPast ? "pass" : "circle-large-outline", isPast),
      }));
  const here: Row = {
    label: "You are here",
    description: branch === "main" ? when : `${when}, in the branch “${branch}”`,
    iconPath: new vscode.ThemeIcon("arrow-right", new vscode.ThemeColor("textLink.foreground")),
  };
  return [...rows(true), here, ...rows(false)];
}

function marked(icon: string, inForce: boolean): Row {
  return inForce
    ? { iconPath: new vscode.ThemeIcon(icon) }
    : { iconPath: new vscode.ThemeIcon(icon, GREY), resourceUri: GREYED };
}

function opening({ uri, range: { start, end } }: Location): vscode.Command {
  const selection = new vscode.Range(start.line, start.character, end.line, end.character);
  return { title: "Show", command: "vscode.open", arguments: [vscode.Uri.parse(uri), { selection }] };
}
