"""Puts the report together. The page loads nothing, and runs no script but its own."""

from base64 import b64encode
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from continuity_ls.report.contents import Contents
from continuity_ls.report.queries import section
from continuity_ls.report.timeline import TURNS

SIGNATURE = '<meta name="generator" content="continuity-ls">'
_TEMPLATES = Path(__file__).parent / "templates"


def render(contents: Contents, title: str, is_complete: bool) -> str:
    script = (_TEMPLATES / "page.js").read_text("utf-8")
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        signature=SIGNATURE,
        title=title,
        is_complete=is_complete,
        files=contents.files,
        facts=contents.facts,
        queries=contents.queries,
        sections={name: list(own) for name, own in groupby(contents.queries, lambda q: section(q.finding))},
        columns=contents.columns,
        chapters=[(name, list(own)) for name, own in groupby(contents.columns, lambda c: c.chapter)],
        lanes=contents.lanes,
        turns=TURNS,
        headwords=contents.headwords,
        dates=contents.dates,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
