"""A copy editor's style sheet: names and spellings, traits with first mention, places, and dates."""

from collections.abc import Sequence
from dataclasses import dataclass

from canon_store import MAIN, Canon, Fact
from continuity_ls.findings import Code, Finding
from continuity_ls.project.records import place_of
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.passages import Span, order
from continuity_ls.reading.readers.time.periods import Period
from continuity_ls.reading.readers.time.present import Now
from continuity_ls.reading.readers.time.timings import Milestone
from continuity_ls.report.quotes import Quote, Quoter, chapter_of
from continuity_ls.story import canon, events
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_RECURRING = 2  # paragraphs that a name needs, if nothing is known of its bearer


@dataclass(frozen=True, slots=True)
class Detail:
    aspect: str
    value: str
    limits: str  # when and on which branch it holds, if not always
    source: Quote


@dataclass(frozen=True, slots=True)
class Headword:
    name: str
    kind: str
    forms: list[str]
    doubted: list[str]  # spellings that are queried
    first: str  # the chapter; "" if it is only in the bible
    details: list[Detail]


def headwords(story: Story, known: Canon, findings: Sequence[Finding], quoter: Quoter) -> list[Headword]:
    """The cast in alphabetical order, without misspellings and references to the real world."""
    slips = {f.names[0]: f.names[1] for f in findings if f.names and f.is_alarm}
    real = {finding.subject for finding in findings if finding.code is Code.CLEARANCE}
    found = []
    for entity in sorted(story.cast.entities.values(), key=lambda e: e.name.casefold().removeprefix("the ")):
        facts = known.facts(entity.name)
        recurs = story.count(Mention(entity.name)) >= _RECURRING and entity.name not in (*real, *slips)
        if entity.is_named and (facts or recurs or entity.in_bible):
            forms = [alias for alias in story.cast.aliases_of(entity) if alias not in slips]
            doubted = [slip for slip, right in slips.items() if story.cast.named(right) == entity]
            details = [_detail(story, fact, quoter) for fact in facts]
            found.append(Headword(entity.name, entity.kind, forms, doubted, _first(story, entity), details))
    return found


def dates(story: Story, quoter: Quoter) -> list[Quote]:
    """The bible's timeline, and every date that was read, in reading order."""
    listed = [event.passage for event in events.happenings(story)]
    dated = sorted(
        (c for family in (Now, Period, Milestone) for c in story.claims(family)), key=lambda c: order(c.token)
    )
    spans = [Span(passage, 0, len(passage.paragraph.text)) for passage in listed]
    spans += [claim.span for claim in dated if claim.stance.is_so and claim.passage not in listed]
    return [quoter.span(span, 60) for span in dict.fromkeys(spans)]


def _first(story: Story, entity: Entity) -> str:
    passages = story.with_all(Mention(entity.name))
    return next((chapter_of(passage.setting) for passage in passages if not passage.in_bible), "")


def _detail(story: Story, fact: Fact, quoter: Quoter) -> Detail:
    limits = [canon.describe_window(story, fact.window), f"branch {fact.branch}"]
    shown = "; ".join(limit for limit in limits if limit not in ("throughout", f"branch {MAIN}"))
    return Detail(fact.attribute, fact.value, shown, quoter.place(place_of(fact.evidence[0]), 30))
