"""Where pygls's own handling of the protocol will not do."""

from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    # pygls ends lines at form feeds and U+2028 too, which corrupts its copy of a document. We keep our own.
    lsp_text_document__did_open = None  # type: ignore[assignment]
    lsp_text_document__did_change = None  # type: ignore[assignment]
    lsp_text_document__did_close = None  # type: ignore[assignment]

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answers a request that cannot be understood, which pygls would leave waiting for ever."""
        if data.get("method") == types.TEXT_DOCUMENT_CODE_ACTION and isinstance(data.get("params"), dict):
            # The diagnostics sent back to us are not needed, and other tools' may be malformed.
            data["params"]["context"] = {**(data["params"].get("context") or {}), "diagnostics": []}
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise
