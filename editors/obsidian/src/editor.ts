// The CodeMirror extension: keeps the server's copy of a note current, underlines, and shows cards.

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  hoverTooltip,
  type Tooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Diagnostic, TextEdit } from "vscode-languageserver-types";
import { card, severityOf } from "./card";
import type { Client, Viewer } from "./client";
import { offsetAt, positionAt } from "./positions";

/** The file that a view shows the whole of, if any. */
type Locate = (view: EditorView) => string | undefined;

const setDiagnostics = StateEffect.define<Diagnostic[]>();

const underlines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const news = effects.find((effect) => effect.is(setDiagnostics));
    return news ? underlining(news.value, newDoc) : marks.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function continuity(client: Client, locate: Locate): Extension {
  return [
    underlines,
    ViewPlugin.define((view) => new Note(view, client, locate)),
    hoverTooltip((view, offset) => tooltip(client, locate(view), view, offset), { hideOnChange: true }),
  ];
}

class Note implements Viewer {
  private uri: string | undefined;

  constructor(
    private readonly view: EditorView,
    private readonly client: Client,
    private readonly locate: Locate,
  ) {
    this.follow();
  }

  update({ docChanged, startState, changes, state }: ViewUpdate): void {
    this.follow();
    if (this.uri && docChanged) this.client.change(this.uri, startState.doc, changes, state.doc);
  }

  destroy(): void {
    if (this.uri) this.client.close(this.uri, this);
    this.uri = undefined;
  }

  show(diagnostics: Diagnostic[], of: Text): void {
    // A view cannot be updated from within its own update.
    queueMicrotask(() => {
      if (this.uri && this.view.state.doc.eq(of))
        this.view.dispatch({ effects: setDiagnostics.of(diagnostics) });
    });
  }

  apply(edits: TextEdit[]): void {
    const { doc } = this.view.state;
    const changes = edits.map(({ range, newText }) => ({
      from: offsetAt(doc, range.start),
      to: offsetAt(doc, range.end),
      insert: newText,
    }));
    this.view.dispatch({ changes });
  }

  /** A note may be renamed, or another shown in its place. */
  private follow(): void {
    const uri = this.locate(this.view);
    if (uri === this.uri) return;
    this.destroy();
    this.uri = uri;
    if (uri) this.client.open(uri, this.view.state.doc, this);
  }
}

function underlining(diagnostics: Diagnostic[], doc: Text) {
  const marks = diagnostics.flatMap((diagnostic) => {
    const [from, to] = [offsetAt(doc, diagnostic.range.start), offsetAt(doc, diagnostic.range.end)];
    const mark = Decoration.mark({
      class: `continuity-underline continuity-${severityOf(diagnostic)}`,
      diagnostic,
    });
    return from < to ? [mark.range(from, to)] : [];
  });
  return Decoration.set(marks, true);
}

async function tooltip(
  client: Client,
  uri: string | undefined,
  view: EditorView,
  offset: number,
): Promise<Tooltip | null> {
  if (!uri) return null;
  const { doc } = view.state;
  const position = positionAt(doc, offset);
  const diagnostics: Diagnostic[] = [];
  view.state
    .field(underlines)
    .between(offset, offset, (_from, _to, mark) => void diagnostics.push(mark.spec.diagnostic));
  const [hover, actions] = await Promise.all([client.hover(uri, position), client.actions(uri, position)]);
  if (!hover && !actions.length) return null;
  const dom = card({
    diagnostics,
    markdown: hover?.contents.value ?? "",
    actions: actions.map(({ title }) => title),
    run: (title) => client.run(uri, position, title),
    reveal: (target, start) => client.host.reveal(target, start),
  });
  const { start, end } = hover?.range ?? { start: position, end: position };
  return { pos: offsetAt(doc, start), end: offsetAt(doc, end), create: () => ({ dom }) };
}
