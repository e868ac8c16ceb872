"""All that the page shows, as plain values that outlast the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from continuity_ls.engine import Engine
from continuity_ls.findings import Finding
from continuity_ls.report import style_sheet
from continuity_ls.report.queries import Query, queries
from continuity_ls.report.quotes import Quote, Quoter
from continuity_ls.report.style_sheet import Headword
from continuity_ls.report.timeline import Column, Lane, Timeline
from continuity_ls.story import canon


@dataclass(frozen=True, slots=True)
class Contents:
    files: int
    facts: int
    queries: list[Query]
    columns: list[Column]
    lanes: list[Lane]
    headwords: list[Headword]
    dates: list[Quote]


def gather(engine: Engine, findings: Sequence[Finding]) -> Contents:
    story = engine.story
    known, quoter = canon.canon(story), Quoter(story, engine.snapshot)
    asked = queries(findings, engine.snapshot.decisions, quoter)
    timeline = Timeline(story, known, asked, quoter)
    return Contents(
        files=len(engine.snapshot.documents),
        facts=len(known.facts()),
        queries=asked,
        columns=timeline.columns,
        lanes=timeline.lanes(),
        headwords=style_sheet.headwords(story, known, engine.report.findings, quoter),
        dates=style_sheet.dates(story, quoter),
    )
