"""Text on disk: read as it was saved, and replaced whole or not at all."""

import codecs
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from continuity_ls.workspace.errors import Unreadable

# UTF-32's mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


@dataclass(frozen=True, slots=True)
class Saved:
    """A file's text, and how to save it the same way."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes) -> Saved:
    """Raises Unreadable if the bytes are not text."""
    mark, encoding = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    for attempt in (encoding,) if mark else (encoding, "cp1252"):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data[len(mark) :].decode(attempt)):
                return Saved(text, attempt, mark)
    raise Unreadable("it is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark")


def replace_file(path: Path, data: bytes) -> None:
    """Keeps the file's permissions, and any link that leads to it."""
    path = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".continuity-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("CONTINUITY_CACHE_DIR") or user_cache_path("continuity-ls"))
