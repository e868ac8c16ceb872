"""Formats that are never written, turned into the Markdown or Fountain that a writer might have typed."""

from continuity_ls.workspace.sources import Source


def convert(suffix: str, data: bytes) -> Source:
    """Raises Unreadable. Each format's library is slow to import, so it waits until it is needed."""
    if suffix == ".docx":
        from continuity_ls.workspace.conversion.word import read
    elif suffix == ".pdf":
        from continuity_ls.workspace.conversion.pdf import read
    elif suffix == ".fdx":
        from continuity_ls.workspace.conversion.final_draft import read
    else:
        from continuity_ls.workspace.conversion.rich_text import read
    return read(data)
