"""The optional libraries, and what to tell someone who lacks one."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from continuity_ls.workspace.errors import WorkspaceError

_LIBRARIES = ("sqlalchemy", "psycopg", "fastapi", "starlette", "uvicorn", "mcp")


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turns a failed import in the block into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _LIBRARIES:
            raise
        raise WorkspaceError(
            f"This needs the “{extra}” extra, which is not installed. Install it with:\n"
            f'  {sys.executable} -m pip install "{_source()}[{extra}]"'
        ) from error


def _source() -> str:
    """Where this was installed from. It is not on PyPI, where its name could be anyone's."""
    from importlib import metadata
    from urllib.request import url2pathname

    checkout = Path(__file__).parents[1]
    if (checkout / "pyproject.toml").is_file():
        return str(checkout)
    origin = json.loads(metadata.distribution("continuity-ls").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    return url2pathname(url.path) if url.scheme == "file" else "path/to/continuity-ls"
