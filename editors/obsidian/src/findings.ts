// The contents of the findings pane: every open query in the book, by note.

import { element, severityOf } from "./card";
import type { Client } from "./client";

export function findingsList(client: Client): HTMLElement {
  const notes = [...client.diagnostics]
    .filter(([, diagnostics]) => diagnostics.length)
    .sort(([one], [other]) =>
      decodeURIComponent(one).localeCompare(decodeURIComponent(other), "en", { numeric: true }),
    );
  const rows = notes.flatMap(([uri, diagnostics]) => [
    element("div", "note", decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1)).replace(/\.md$/, "")),
    ...diagnostics.map((diagnostic) =>
      Object.assign(
        element("button", `finding continuity-${severityOf(diagnostic)}`, `${diagnostic.message}`),
        {
          onclick: () => client.host.reveal(uri, diagnostic.range.start),
        },
      ),
    ),
  ]);
  return element(
    "div",
    "findings",
    ...(rows.length ? rows : [element("div", "empty", "No queries so far.")]),
  );
}
