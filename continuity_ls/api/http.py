"""The service over HTTP."""

import inspect
import socket
from collections.abc import Callable
from typing import Annotated, Any

import uvicorn
from fastapi import FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict, create_model
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from canon_store.sightings import StoreError
from continuity_ls.api.guard import Guard
from continuity_ls.api.page import page
from continuity_ls.api.service import Service
from continuity_ls.project.records import Record
from continuity_ls.workspace.errors import WorkspaceError

LARGEST_BODY = 1_000_000  # bytes
_QUESTIONS = ("context", "canon", "explain")  # which GET may ask too


def application(service: Service, token: str | None, is_local: bool) -> FastAPI:
    app = FastAPI(title="continuity-ls", version="1", docs_url=None, redoc_url=None)
    app.get("/health")(service.health)
    for operation in service.operations:
        _route(app, operation)
    for path in ("/", "/docs"):
        app.get(path, include_in_schema=False)(lambda: HTMLResponse(page(app.openapi())))
    app.exception_handler(RequestValidationError)(_malformed)
    app.exception_handler(WorkspaceError)(lambda _, error: _refusal(str(error), 422))
    app.exception_handler(StoreError)(lambda _, error: _refusal(str(error), 503))
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=LARGEST_BODY)
    app.add_middleware(Guard, token=token, is_local=is_local)
    return app


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        raise WorkspaceError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    # Otherwise a reply's body waits 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def run(app: FastAPI, listener: socket.socket) -> None:
    uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])


def _route(app: FastAPI, operation: Callable[..., Record]) -> None:
    name, model = operation.__name__, _request_model(operation)

    def post(request: model) -> JSONResponse:  # type: ignore[valid-type]
        return JSONResponse(operation(**dict(request)))

    def get(request: Annotated[model, Query()]) -> JSONResponse:  # type: ignore[valid-type]
        return post(request)

    app.post(f"/{name}", name=name, description=operation.__doc__)(post)
    if name in _QUESTIONS:
        app.get(f"/{name}", name=name, description=operation.__doc__)(get)


def _request_model(operation: Callable[..., Record]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        name: (parameter.annotation, ... if parameter.default is parameter.empty else parameter.default)
        for name, parameter in inspect.signature(operation).parameters.items()
    }
    return create_model(operation.__name__.title(), __config__=ConfigDict(extra="forbid"), **fields)


def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    """Names each fault without sending the input back."""
    if request.method == "POST" and "json" not in request.headers.get("content-type", ""):
        return _refusal("Send a JSON object, with “Content-Type: application/json”.", 415)
    faults = (
        f"{'.'.join(part for part in fault['loc'][1:] if isinstance(part, str)) or 'body'}: {fault['msg']}."
        for fault in error.errors()
    )
    return _refusal(" ".join(faults), 422)


def _refusal(detail: str, status: int) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
