"""One file on disk to its source."""

from pathlib import Path

from continuity_ls.workspace.conversion import convert
from continuity_ls.workspace.disk import decode
from continuity_ls.workspace.errors import Unreadable
from continuity_ls.workspace.limits import LARGEST_DOCUMENT, LARGEST_TEXT
from continuity_ls.workspace.sources import READ_ONLY, Source, suffix_of


def load(path: Path) -> Source:
    """Never raises: a file that cannot be read gives a source with a fault."""
    suffix = suffix_of(path.name)
    limit = LARGEST_DOCUMENT if suffix in (".docx", ".pdf") else LARGEST_TEXT
    try:
        if path.stat().st_size > limit:
            raise Unreadable(f"it is larger than {limit // 10**6} MB")
        data = path.read_bytes()
        return convert(suffix, data) if suffix in READ_ONLY else Source(decode(data).text)
    except OSError as error:
        return Source(fault=f"it cannot be opened ({error.strerror})")
    except Unreadable as error:
        return Source(fault=str(error))
