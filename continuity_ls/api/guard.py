"""Who may call the HTTP server. A web page in the user's browser may not, even on the same machine."""

import secrets
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None, is_local: bool) -> None:
        self._app, self._token, self._is_local = app, token, is_local

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        # On another address the machine's names are unknown here, and the token keeps strangers out.
        if self._is_local and not is_loopback(_without_port(host)):
            return JSONResponse({"detail": "The Host header must name this machine, as localhost does."}, 403)
        is_foreign = origin is not None and origin not in (f"http://{host}", f"https://{host}")
        if is_foreign or headers.get("sec-fetch-site") == "cross-site":
            return JSONResponse({"detail": "Requests from the pages of another origin are refused."}, 403)
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if self._token and not (
            scheme.lower() == "bearer" and secrets.compare_digest(given.encode(), self._token.encode())
        ):
            detail = "Send the server's token, as “Authorization: Bearer TOKEN”."
            return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        return None


def _without_port(host: str) -> str:
    return host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
