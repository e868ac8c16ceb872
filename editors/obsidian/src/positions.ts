// LSP's positions and URIs, and CodeMirror's offsets. Both count UTF-16 units.

import type { Text } from "@codemirror/state";
import type { Position, TextEdit } from "vscode-languageserver-types";

export function positionAt(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetAt(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

/** A file's contents with edits made, and its line ends and byte order mark as they were. */
export function edited(contents: string, edits: TextEdit[]): string {
  const lineEnds = [...contents.matchAll(/\r\n?|\n/g)];
  const starts = [contents.startsWith("\ufeff") ? 1 : 0, ...lineEnds.map((end) => end.index + end[0].length)];
  const offset = ({ line, character }: Position) => starts[line] + character;
  return [...edits]
    .sort((one, other) => offset(other.range.start) - offset(one.range.start))
    .reduce(
      (text, { range, newText }) =>
        text.slice(0, offset(range.start)) + newText + text.slice(offset(range.end)),
      contents,
    );
}

/** One spelling of a file's URI, whichever characters were escaped. */
export function canonical(uri: string): string {
  return decodeURIComponent(uri).split("/").map(encodeURIComponent).join("/").replaceAll("%3A", ":");
}
