"""Hover text, in Markdown or plain. The writer's words stay words: never a link, an image or a command."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from lsprotocol import types

from continuity_ls.findings import Place
from continuity_ls.server.view import View

_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_LONGEST = 240  # characters


def shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST]}…"


@dataclass(frozen=True, slots=True)
class Markup:
    view: View
    is_markdown: bool

    def text(self, text: str) -> str:
        return _ACTIVE.sub(r"\\\g<0>", shortened(text)) if self.is_markdown else shortened(text)

    def bold(self, text: str) -> str:
        return f"**{self.text(text)}**" if self.is_markdown else self.text(text)

    def link(self, place: Place, is_brief: bool = False) -> str:
        folders = place.file.rfind("/") + 1 if is_brief else 0
        label = self.text(self.view.citation(place)[folders:])
        if not self.is_markdown:
            return label
        start = self.view.range(place).start
        target = quote(self.view.uri(place.file), safe="/:%")
        return f"[{label}]({target}#L{start.line + 1},{start.character + 1})"

    def content(self, sections: list[list[str]]) -> types.MarkupContent:
        """Sections of paragraphs, with a rule between them."""
        kind = types.MarkupKind.Markdown if self.is_markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n---\n\n".join("\n\n".join(section) for section in sections))
