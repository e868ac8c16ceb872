"""The story's claims as facts with evidence and windows, for anyone who asks what is true and when."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from canon_store import FIRST, LAST, MAIN, Canon, Entity, Evidence, Fact, Moment, Position, Verdict, Window
from continuity_ls.findings import Finding
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.limits.bans import Ban
from continuity_ls.reading.readers.people.acquaintance import Strangers
from continuity_ls.reading.readers.people.kinship import Kinship
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.reading.readers.references import Reference
from continuity_ls.reading.readers.secrets.ignorance import Ignorance
from continuity_ls.story import chronology, events, placing
from continuity_ls.story.established import established
from continuity_ls.story.headwords import entry
from continuity_ls.story.history import rulings
from continuity_ls.story.locate import passage_at, token_at
from continuity_ls.story.opinion import Placed
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Form

_MOST_EVIDENCE = 5
_MANY_AT_ONCE = Ban | Ignorance | Kinship | Strangers  # "cannot swim" does not displace "cannot drive"


def fact_histories(story: Story, subject: str | None = None) -> list[list[Claim]]:
    """The histories that make up canon, about one subject or all."""
    read = defaultdict(list)
    for family in story.reader.index.families:
        for claim in story.claims(family, subject) if family.is_fact else ():
            if claim.is_shown:
                which = claim.value.casefold() if isinstance(claim, _MANY_AT_ONCE) else ""
                read[claim.subject, claim.aspect, family.__name__, which].append(claim)
    histories = defaultdict(list, {key: established(story, history) for key, history in read.items()})
    shown = {claim for history in histories.values() for claim in history}
    for noted in story.opinion.claims(story.reader, subject):
        # A fact that both engines read is shown once.
        if not _is_known(noted, shown):
            histories[noted.subject, noted.aspect, "", ""].append(noted)
    return [histories[key] for key in sorted(histories) if histories[key]]


def _is_known(noted: Claim, shown: Container[Claim]) -> bool:
    return any(
        c in shown and c.subject == noted.subject and c.span.overlaps(noted.span)
        for c in noted.passage.claims
    )


def subjects(story: Story) -> list[str]:
    """The cast, and everything else that a fact is about."""
    return sorted({history[0].subject for history in fact_histories(story)} | story.cast.entities.keys())


def canon(story: Story, subject: str | None = None) -> Canon:
    """Canon as it now stands. Its positions go stale at the next edit."""
    facts = [fact for history in fact_histories(story, subject) for fact in _facts(story, history)]
    cast = story.cast.entities
    names = sorted({fact.subject for fact in facts} | (cast.keys() if subject is None else {subject}))
    entities = [
        Entity(n, cast[n].kind, frozenset(story.cast.aliases_of(cast[n]))) if n in cast else Entity(n)
        for n in names
    ]
    return Canon(entities, facts, chronology.timeline(story))


def _facts(story: Story, history: list[Claim]) -> Iterator[Fact]:
    facts: dict[Claim, Fact] = {}
    for ruling in rulings(story, history):
        claim, held = ruling.observation.value, ruling.canon.value if ruling.canon else None
        if ruling.verdict is Verdict.NEW:
            facts[claim] = _fact(story, claim, chronology.position(story, chronology.onset(story, claim)))
        elif ruling.verdict is Verdict.EXPECTED:
            start = chronology.position(
                story, chronology.onset(story, claim) if claim.begins else claim.token
            )
            facts[claim] = _fact(story, claim, start)
            if held in facts and facts[held].branch == facts[claim].branch:
                facts[held] = replace(facts[held], window=Window(facts[held].window.start, start))
        elif ruling.verdict is Verdict.CONSISTENT and held in facts:
            cited = (*facts[held].evidence, evidence(claim.span))
            facts[held] = replace(facts[held], evidence=tuple(dict.fromkeys(cited))[:_MOST_EVIDENCE])
    yield from facts.values()


def _fact(story: Story, claim: Claim, start: Position) -> Fact:
    branch = chronology.claimed_on(story, claim)
    cited = (evidence(claim.span),)
    window = Window(start, chronology.position(story, claim.end) if isinstance(claim, Placed) else LAST)
    return Fact(claim.subject, *entry(claim), cited, window, branch, claim.weight, claim.in_bible)


def evidence(span: Span) -> Evidence:
    at = span.place
    return Evidence(at.file, at.quote, at.start, at.end)


def moment_at(story: Story, file: str, offset: int) -> Moment | None:
    """The story time at a place in a file. In the bible, which describes the whole book, it is the end."""
    passage = passage_at(story, file, offset)
    if passage is None or not passage.sentences:
        return None
    token = token_at(story, file, offset) or passage.tokens[-1]
    if passage.in_bible:
        return end(chronology.branch(story, token))
    return chronology.moment(story, token)


def moment_of(story: Story, when: str, branch: str = MAIN) -> Moment | None:
    """The story time of "before EVENT" or "after EVENT"; None if the story has no such event."""
    relations = placing.relations(when)
    anchors = [placing.find_event(story, name) for _, name in relations]
    if not anchors or None in anchors:
        return None
    bounds = {
        relation: chronology.position(story, a)
        for (relation, _), a in zip(relations, anchors, strict=True)
        if a
    }
    after = bounds.pop("after", None)
    if not bounds and after:
        return Moment.at(after, branch)
    *lead, last = min(bounds.values())
    return Moment(after or FIRST, (*lead, last - 0.25), branch)


def end(branch: str = MAIN) -> Moment:
    """After all that is written, and before what is only planned."""
    return Moment.at((2,), branch)


def describe_window(story: Story, window: Window) -> str:
    """When a fact holds, in words."""
    start = chronology.describe_start(story, window.start)
    if window.end == LAST:
        return start
    until = f"until {chronology.describe(story, window.end)}"
    return until if window.start == FIRST else f"{start}, {until}"


def unread_notes(story: Story, findings: Iterable[Finding], subject: str | None = None) -> list[Span]:
    """The lines of the bible from which nothing was taken, about one subject or any."""
    listed = {event.passage for event in events.happenings(story)}
    listed.update(claim.passage for claim in story.opinion.claims(story.reader, None))
    cited = (place for finding in findings for place in finding.evidence)
    listed.update(filter(None, (passage_at(story, place.file, place.start) for place in cited)))
    return [
        Span(passage, -1, len(passage.paragraph.text))
        for setting in story.bible()
        for passage in setting.passages
        if subject is None or (passage.topic and passage.topic.name == subject)
        if not (passage in listed or _says_something(story, passage))
    ]


def _says_something(story: Story, passage: Passage) -> bool:
    paragraph, topic = passage.paragraph, passage.topic
    is_name = topic and paragraph.text in story.cast.names_of(topic)
    if paragraph.label.lower() in ("alias", "aliases") or passage.setting.marker(paragraph.label):
        return True
    # Any line with a name in it has a spelling or a reference, whatever else it says.
    is_read = any(not isinstance(claim, Spelling | Reference) for claim in passage.claims)
    return bool(is_name or paragraph.form is Form.HEADING or is_read)
