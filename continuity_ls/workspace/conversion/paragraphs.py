"""A word processor's paragraphs as lines of text."""

from collections.abc import Sequence

from continuity_ls.workspace.formats.fountain import is_script, leads_to_speech
from continuity_ls.workspace.formats.scanning import scan


def as_text(paragraphs: Sequence[str]) -> str:
    """A paragraph to a line, with the blank lines that a screenplay needs in Fountain."""
    text = "\n".join(paragraphs) + "\n"
    if not is_script(list(scan(text[:8000], 0))):
        return text
    written = [paragraph.strip() for paragraph in paragraphs if paragraph.strip()]
    return "".join(
        line + ("\n" if leads_to_speech(line) or following.startswith("(") else "\n\n")
        for line, following in zip(written, [*written[1:], ""], strict=True)
    )
