"""A bare LSP client, so that little of what is timed is the client's own work."""

import json
import subprocess
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks.processes import SERVER, environment

Message = dict[str, Any]
_CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {"publishDiagnostics": {"relatedInformation": True}},
}


class Client:
    def __init__(self, root: Path, cache: Path) -> None:
        self.root = root
        self.texts: dict[str, str] = {}
        self.squiggles: dict[str, list[Message]] = {}  # by URI
        self._checked = 0  # the latest version that has had its squiggles
        self._numbers = count(1)
        self.process = subprocess.Popen(
            SERVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment(cache)
        )
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": _CAPABILITIES})
        self._send({"method": "initialized", "params": {}})

    def close(self) -> None:
        self.process.communicate()

    def uri(self, file: str) -> str:
        return (self.root / file).as_uri()

    def position(self, file: str, offset: int) -> Message:
        text = self.texts[file]
        return {"line": text.count("\n", 0, offset), "character": offset - text.rfind("\n", 0, offset) - 1}

    def open(self, file: str) -> None:
        self.texts[file] = text = (self.root / file).read_text("utf-8")
        document = {"uri": self.uri(file), "languageId": "markdown", "version": 0, "text": text}
        self._send({"method": "textDocument/didOpen", "params": {"textDocument": document}})

    def edit(self, file: str, start: int, end: int, new: str) -> Callable[[], None]:
        """Prepares an edit. Calling the result makes it, and waits for its squiggles."""
        change = self._change(file, start, end, new)

        def make() -> None:
            self._send(change)
            self.until(lambda: self._checked >= change["params"]["textDocument"]["version"])

        return make

    def point(self, file: str, offset: int) -> None:
        """Tells the server where the writer is, by an edit that changes nothing."""
        self._send(self._change(file, offset, offset, ""))

    def request(self, method: str, params: Message) -> Any:
        self._send({"id": (number := next(self._numbers)), "method": method, "params": params})
        while (message := self._receive()).get("id") != number or "method" in message:
            pass
        return message["result"]

    def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._receive()

    def _change(self, file: str, start: int, end: int, new: str) -> Message:
        span = {"start": self.position(file, start), "end": self.position(file, end)}
        self.texts[file] = self.texts[file][:start] + new + self.texts[file][end:]
        document = {"uri": self.uri(file), "version": next(self._numbers)}
        params = {"textDocument": document, "contentChanges": [{"range": span, "text": new}]}
        return {"method": "textDocument/didChange", "params": params}

    def _send(self, message: Message) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def _receive(self) -> Message:
        assert self.process.stdout
        headers = dict(line.split(b":") for line in iter(self.process.stdout.readline, b"\r\n"))
        message: Message = json.loads(self.process.stdout.read(int(headers[b"Content-Length"])))
        if message.get("method") == "textDocument/publishDiagnostics":
            params = message["params"]
            self.squiggles[params["uri"]] = params["diagnostics"]
            self._checked = max(self._checked, params.get("version") or 0)
        return message
