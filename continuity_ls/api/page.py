"""The OpenAPI description as a page. The usual viewers would load their scripts from the internet."""

from html import escape
from typing import Any

_STYLE = (
    "body{font:16px/1.5 system-ui;max-width:48rem;margin:2rem auto;padding:0 1rem}"
    "td{padding:.2rem 1rem .2rem 0;vertical-align:top}"
    "h2{font:600 1.1rem ui-monospace,monospace;margin-top:2rem}"
)


def page(openapi: dict[str, Any]) -> str:
    title = escape(openapi["info"]["title"])
    sections = (
        _section(path, methods, openapi["components"]["schemas"])
        for path, methods in openapi["paths"].items()
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
        f"<h1>{title}</h1><p>POST takes its fields as a JSON object, and GET as a query. The OpenAPI "
        f'description is at <a href="openapi.json">openapi.json</a>.{"".join(sections)}</html>'
    )


def _section(path: str, methods: dict[str, Any], schemas: dict[str, Any]) -> str:
    operation = methods.get("post") or methods["get"]
    heading = (
        f"<h2>{escape(', '.join(methods).upper())} {escape(path)}</h2><p>{escape(operation['description'])}"
    )
    if "requestBody" not in operation:
        return heading
    body = schemas[
        operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    ]
    rows = (
        f"<tr><td><code>{escape(name)}</code>"
        f"<td>{'required' if name in body.get('required', ()) else 'optional'}"
        f"<td>{escape(field.get('description', ''))}"
        for name, field in body["properties"].items()
    )
    return f"{heading}<table>{''.join(rows)}</table>"
