"""Puts the report together. The page loads nothing, and runs no script but its own."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from continuity_ls.engine import Engine
from continuity_ls.findings import Finding
from continuity_ls.report import style_sheet
from continuity_ls.report.queries import queries, section
from continuity_ls.report.quotes import Quoter
from continuity_ls.report.timeline import TURNS, Timeline
from continuity_ls.story import canon

SIGNATURE = '<meta name="generator" content="continuity-ls">'
_TEMPLATES = Path(__file__).parent / "templates"


def render(engine: Engine, title: str, findings: Sequence[Finding], is_complete: bool) -> str:
    story = engine.story
    known, quoter = canon.canon(story), Quoter(story, engine.snapshot)
    asked = queries(findings, engine.snapshot.decisions, quoter)
    timeline = Timeline(story, known, asked, quoter)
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
        files=len(engine.snapshot.documents),
        facts=len(known.facts()),
        queries=asked,
        sections={name: list(own) for name, own in groupby(asked, lambda query: section(query.finding))},
        columns=timeline.columns,
        chapters=[
            (name, list(own)) for name, own in groupby(timeline.columns, lambda column: column.chapter)
        ],
        lanes=timeline.lanes(),
        turns=TURNS,
        headwords=style_sheet.headwords(story, known, engine.report.findings, quoter),
        dates=style_sheet.dates(story, quoter),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
