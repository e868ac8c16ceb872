"""The edits worth trying for a finding."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from canon_store import FIRST, LAST
from continuity_ls.checks.conflicts import Conflict, Proposal
from continuity_ls.findings import Edit, Keep, Place, Repair
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.story import chronology, events
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Form

_LONGEST_EVENT = 60  # characters


@dataclass(frozen=True, slots=True)
class Candidate:
    repair: Repair
    # For each edit, what must still be read from the passage that it lands in
    still_read: tuple[Callable[[Passage], bool], ...] = ()


def candidates(story: Story, sites: Sequence[Conflict]) -> list[Candidate]:
    """One candidate for each way of settling every site of a finding."""
    ways = zip(*(site.proposals for site in sites), strict=False)
    found = [candidate for way in ways if (candidate := rewording(way))]
    return [*found, *_placings(story, sites)]


def rewording(proposals: Sequence[Proposal]) -> Candidate | None:
    by_place = {proposal.span.place: proposal for proposal in proposals}
    if not all(map(_is_editable, by_place.values())) or len({proposal.keep for proposal in proposals}) > 1:
        return None
    first = proposals[0]
    title = f"Change “{first.span.text}” to “{first.text}”"
    if len(by_place) > 1:
        title += f" in {len(by_place)} places"
    elif first.keep is Keep.PROSE:
        title += f" {chronology.where(first.span.passage.tokens[0])}"
    edits = tuple(Edit(at, _as_typed(proposal.text, at.quote)) for at, proposal in by_place.items())
    return Candidate(Repair(title, first.keep, edits), tuple(p.still_read for p in by_place.values()))


def _is_editable(proposal: Proposal) -> bool:
    """Whether the words stand in a file that may be written, with no markup or comment among them to lose."""
    span = proposal.span
    marks = set(span.place.quote) & set("*_[]<>%{}|\\")
    return span.passage.setting.document.comment is not None and marks <= set(span.text) and span.start >= 0


def _as_typed(text: str, old: str) -> str:
    return text.replace("'", "’") if "’" in old else text


def _placings(story: Story, sites: Sequence[Conflict]) -> Iterator[Candidate]:
    """ "Mark this scene as before EVENT", where an event brought the contradicted fact about."""
    fact, setting = sites[0].against, sites[0].at.passage.setting
    if fact is None or setting.in_bible or setting.marker("when") or fact.passage.setting is setting:
        return
    if chronology.onset(story, fact) in (FIRST, LAST) or setting.document.comment is None:
        return
    listed = events.spoken_of(story, fact.token.sentence.tokens)
    name = listed.name if listed else re.sub(r" (?:since|from|after|in|at|by)$", "", _told(fact))
    if len(name) <= _LONGEST_EVENT and not set(name) & set("<>[]%"):
        edit = marker_edit(setting, "when", f"before {name}")
        yield Candidate(Repair(f"Mark this scene as before “{name}”", Keep.BOTH, (edit,)))


def _told(fact: Claim) -> str:
    """A fact's own words, with the subject that a note leaves out: "Ada is dead" for "status: dead"."""
    span, topic = fact.span, fact.passage.topic
    opening = fact.token.sentence.tokens[0]
    if not (topic and opening.is_supplied and span.start <= max(opening.start, 0)):
        return span.text
    supplied = [
        token.text for token in takewhile(lambda token: token.is_supplied, fact.token.sentence.tokens)
    ]
    lead = " ".join((topic.name, *supplied[1:])).replace(" '", "'")
    return f"{lead} {span.text[:1].lower()}{span.text[1:]}"


def marker_edit(setting: Setting, key: str, value: str) -> Edit:
    """Write a marker above a scene's first line of text, under any heading or slugline."""
    document = setting.document
    assert document.comment
    opening, closing = document.comment
    blocks = setting.scene.blocks
    first = next((b for b in blocks if b.paragraph.form not in (Form.HEADING, Form.SLUG)), blocks[-1])
    text, at = document.text, setting.start + first.start
    newline = "\r\n" if "\r\n" in text[:4096] else "\n"
    at = text.rfind("\n", 0, at) + 1
    if first.paragraph.speaker:
        at = text.rfind(newline * 2, 0, at) + 2 * len(newline)  # above the cue
    return Edit(Place(document.file, at, at, ""), f"{opening}{key}: {value}{closing}{newline * 2}")
