"""`continuity serve`, on a free port of this machine."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.books import Book
from benchmarks.figures import Figure, spread, timed
from benchmarks.processes import CONTINUITY, environment

_SAMPLES = 20


def requests(book: Book, cache: Path) -> Iterator[Figure]:
    command = [*CONTINUITY, "serve", str(book.root), "--port", "0"]
    with subprocess.Popen(command, env=environment(cache), stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            port = int(server.stderr.readline().rpartition(":")[2])
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                for operation in _bodies(book, 0):
                    asks = (partial(_post, connection, operation, _bodies(book, n)) for n in range(_SAMPLES))
                    yield f"POST /{operation}", spread(map(timed, asks))
        finally:
            server.terminate()


def _bodies(book: Book, n: int) -> dict[str, dict[str, str]]:
    """Each scene is new, so that none is answered from the cache."""
    scene = f"{book.lead} counted {n + 2} lamps along the road. {book.slip}"
    return {
        "check": {"text": scene},
        "repair": {"text": f"It was late. {scene}"},
        "context": {"prompt": f"{book.lead} waits at the gate."},
        "canon": {"about": book.lead},
        "explain": {"about": book.lead},
        "observe": {"id": f"clip-{n}", "text": f"It was raining. {scene}"},
    }


def _post(connection: HTTPConnection, operation: str, bodies: dict[str, dict[str, str]]) -> None:
    connection.request(
        "POST", f"/{operation}", json.dumps(bodies[operation]), {"Content-Type": "application/json"}
    )
    reply = connection.getresponse()
    said = reply.read()
    assert reply.status == 200, said
