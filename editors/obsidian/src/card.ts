// What a hover shows. The writer's words are only ever set as text, never as HTML.

import type { Diagnostic, Position } from "vscode-languageserver-types";

interface Contents {
  diagnostics: Diagnostic[];
  markdown: string;
  actions: string[];
  run(title: string): Promise<void>;
  reveal(uri: string, position: Position): void;
}

// All the Markdown that the server writes: escapes, bold, and links to a line of a file.
const INLINE =
  /\\(.)|\*\*((?:\\.|[^\\*])+)\*\*|\[((?:\\.|[^\\\]])+)\]\((file:[^#)]+)#L(\d+),(\d+)\)|[^\\*[]+|./g;

export function severityOf(diagnostic: Diagnostic): string {
  return ["error", "warning", "information", "hint"][(diagnostic.severity ?? 1) - 1];
}

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className: `continuity-${className}` });
  made.append(...children);
  return made;
}

export function card({ diagnostics, markdown, actions, run, reveal }: Contents): HTMLElement {
  const messages = diagnostics.map((each) =>
    element("div", `message continuity-${severityOf(each)}`, `${each.message}`),
  );
  const lines = markdown
    .split("\n")
    .filter(Boolean)
    .map((line) =>
      line === "---"
        ? element("hr", "rule")
        : element("div", "line", ...inline(line.replace(/^- /, "• "), reveal)),
    );
  const buttons = actions.map((title) =>
    Object.assign(element("button", "action", title), {
      onclick: () => run(title).then(() => dom.remove()),
    }),
  );
  const dom = element("div", "card", ...messages, ...lines, element("div", "actions", ...buttons));
  return dom;
}

function inline(markdown: string, reveal: Contents["reveal"]): (Node | string)[] {
  return [...markdown.matchAll(INLINE)].map(([plain, escaped, bold, label, uri, line, column]) => {
    if (bold) return element("strong", "strong", ...inline(bold, reveal));
    if (!label) return escaped ?? plain;
    const onclick = () => reveal(uri, { line: Number(line) - 1, character: Number(column) - 1 });
    return Object.assign(element("a", "link", ...inline(label, reveal)), { onclick });
  });
}
