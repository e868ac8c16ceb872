"""One reading of a whole story by Claude. Whatever has been asked before costs nothing."""

from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, Protocol

from continuity_ls.checks.review import ADVISORY
from continuity_ls.claude import advisories, judging, precedents, stretches, waivers
from continuity_ls.claude.asking import Claude
from continuity_ls.claude.bible import Bible
from continuity_ls.claude.extraction import Extractor
from continuity_ls.claude.facts import Stated
from continuity_ls.claude.questions import ClaudeError, Question, Reach, tokens_in
from continuity_ls.claude.selection import Library
from continuity_ls.claude.tracing import span
from continuity_ls.engine import Engine
from continuity_ls.story import chronology
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.events import Anchor
from continuity_ls.story.opinion import Note, Opinion, Remark, Time
from continuity_ls.story.story import Story

ASK_ABOVE = 200_000  # estimated tokens
_COST_OF_READING = 4  # tokens sent for each token of new text
Agrees = Callable[[int], Coroutine[Any, Any, bool]]  # whether the user will spend this many tokens


class _Inquiry(Protocol):
    @property
    def question(self) -> Question[Any]: ...

    def remarks(self, story: Story, answer: Any, /) -> Iterable[Remark]: ...


async def never(tokens: int) -> bool:
    """For a run that nobody can be asked about."""
    return False


async def read(engine: Engine, claude: Claude, agrees: Agrees) -> Opinion | None:
    """What Claude makes of the story, or None if it could not get as far as judging. See `claude.faults`."""
    story = engine.story
    bible, extractor = Bible(story, claude), Extractor(story, claude)
    unread = [*bible.unread, *(p for stretch in extractor.stretches for p in extractor.unread(stretch))]
    estimate = _COST_OF_READING * stretches.size(unread)
    await _agree(estimate, claude, agrees)
    with span("extract", paragraphs=len(unread)):
        await bible.read()
        await extractor.read()
    if any(fault.reach is not Reach.PASSAGE for fault in claude.faults):
        return None  # judging against half the facts would be paid for twice
    with span("filter", stretches=len(extractor.stretches)):
        extracts = extractor.extracts(bible.aliases)
        narrated = [claim for claims in extracts.claims.values() for claim in claims]
        known = [*bible.facts(narrated), *narrated]
        library = Library(story, known)
        hearings = judging.hearings(story, extractor.stretches, extracts, library, engine.alarms())
        inquiries: list[_Inquiry] = [*precedents.followed(hearings, claude)]
        inquiries += precedents.open_histories(judging.histories(story, known, hearings), claude)
        inquiries += advisories.setups(story, extracts)
    questions = [inquiry.question for inquiry in inquiries]
    due = sum(tokens_in(question.text) for question in questions if claude.recall(question) is None)
    if estimate <= ASK_ABOVE:
        await _agree(due, claude, agrees)
    with span("detect", questions=len(questions)):
        answers = await claude.ask_all("Judging", questions)
    found = [
        [*each.remarks(story, answer)] for each, answer in zip(inquiries, answers, strict=True) if answer
    ]
    unheard = [hearing for hearing, answer in zip(hearings, answers, strict=False) if answer is None]
    found.append(_earlier_remarks(story, unheard))
    remarks = _distinct(found)
    return Opinion(
        (*remarks, *advisories.clearances(extracts.references)),
        _notes(story, known),
        waivers.waived(story, zip(hearings, answers, strict=False), remarks),
    )


async def _agree(estimate: int, claude: Claude, agrees: Agrees) -> None:
    if estimate > ASK_ABOVE:
        claude.connection.require_key()
        if not await agrees(estimate):
            raise ClaudeError(f"Claude was not asked: it would take about {estimate:,} tokens.", Reach.RUN)


def _earlier_remarks(story: Story, unheard: Sequence[judging.Hearing]) -> list[Remark]:
    """A stretch that could not be judged this time keeps what was said of it before."""
    passages = {passage for hearing in unheard for passage in hearing.stretch}
    places = ((remark, remark.at.find(story.reader)) for remark in story.opinion.remarks)
    return [remark for remark, at in places if at and at.passage in passages and remark.code not in ADVISORY]


def _distinct(answers: Sequence[list[Remark]]) -> list[Remark]:
    """A history may find again what a hearing found. Within one answer, each remark is its own point."""

    def matter(remark: Remark) -> object:
        cites = remark.evidence[0].paragraph if remark.evidence else remark.point
        return remark.at.part, remark.at.paragraph, remark.at.rank, cites, remark.subject

    kept: list[Remark] = []
    said: set[object] = set()
    for remarks in answers:
        kept += (remark for remark in remarks if matter(remark) not in said)
        said.update(map(matter, remarks))
    return kept


def _notes(story: Story, known: Sequence[Stated]) -> dict[str, tuple[Note, ...]]:
    def time(anchor: Anchor) -> Time:
        return Time.of(story.reader, chronology.position(story, anchor))

    notes = defaultdict(list)
    for fact in known:
        if fact.subject != "time":
            at, start = Bookmark.of(fact.span), None if fact.start is fact.token else time(fact.start)
            notes[fact.subject].append(
                Note(
                    fact.aspect, fact.value, at, fact.stance, fact.change, start, time(fact.end), fact.branch
                )
            )
    return {subject: tuple(own) for subject, own in notes.items()}
