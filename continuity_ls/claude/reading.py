"""One reading of a whole story by Claude. Whatever has been asked before costs nothing."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from continuity_ls.claude import advisories, judging, stretches
from continuity_ls.claude.asking import Claude
from continuity_ls.claude.bible import Bible
from continuity_ls.claude.extraction import Extractor
from continuity_ls.claude.facts import Stated
from continuity_ls.claude.questions import ClaudeError, Question, Reach, tokens_in
from continuity_ls.claude.selection import Library
from continuity_ls.claude.tracing import span
from continuity_ls.story import chronology
from continuity_ls.story.bookmarks import Bookmark
from continuity_ls.story.opinion import Note, Opinion, Remark
from continuity_ls.story.story import Story

ASK_ABOVE = 200_000  # estimated tokens
_COST_OF_READING = 4  # tokens sent for each token of new text
Agrees = Callable[[int], bool]  # whether the user will spend this many tokens


class _Inquiry(Protocol):
    @property
    def question(self) -> Question[Any]: ...

    def remarks(self, story: Story, answer: Any, /) -> Any: ...


async def read(story: Story, claude: Claude, agrees: Agrees) -> Opinion | None:
    """What Claude makes of the story, or None if it could not get as far as judging. See `claude.faults`."""
    bible, extractor = Bible(story, claude), Extractor(story, claude)
    unread = [*bible.unread, *(p for stretch in extractor.stretches for p in extractor.unread(stretch))]
    estimate = _COST_OF_READING * stretches.size(unread)
    if not _is_agreed(estimate, claude, agrees):
        return None
    with span("extract", paragraphs=len(unread)):
        await bible.read()
        await extractor.read()
    if any(fault.reach is not Reach.PASSAGE for fault in claude.faults):
        return None  # judging against half the facts would be paid for twice
    with span("filter", stretches=len(extractor.stretches)):
        extracts = extractor.extracts(bible.aliases)
        narrated = [claim for claims in extracts.claims.values() for claim in claims]
        known = [*bible.facts(narrated), *narrated]
        hearings = judging.hearings(story, extractor.stretches, extracts, Library(story, known))
        inquiries: list[_Inquiry] = [*hearings, *judging.histories(story, known, hearings)]
        inquiries += advisories.setups(story, narrated)
    questions = [inquiry.question for inquiry in inquiries]
    due = sum(tokens_in(question.text) for question in questions if claude.recall(question) is None)
    if estimate <= ASK_ABOVE and not _is_agreed(due, claude, agrees):
        return None
    with span("detect", questions=len(questions)):
        answers = await claude.ask_all("Judging", questions)
    found = [
        r
        for each, answer in zip(inquiries, answers, strict=True)
        if answer
        for r in each.remarks(story, answer)
    ]
    return Opinion((*_distinct(found), *advisories.clearances(extracts.references)), _notes(story, known))


def _is_agreed(estimate: int, claude: Claude, agrees: Agrees) -> bool:
    if estimate <= ASK_ABOVE or agrees(estimate):
        return True
    claude.faults.append(
        ClaudeError(f"Claude was not asked: it would take about {estimate:,} tokens.", Reach.RUN)
    )
    return False


def _distinct(remarks: Sequence[Remark]) -> list[Remark]:
    """A history may find again what a hearing found."""
    kept: dict[object, Remark] = {}
    for remark in remarks:
        cites = remark.evidence[0].paragraph if remark.evidence else remark.point
        kept.setdefault((remark.at.paragraph, cites, remark.subject), remark)
    return list(kept.values())


def _notes(story: Story, known: Sequence[Stated]) -> dict[str, tuple[Note, ...]]:
    notes = defaultdict(list)
    for fact in known:
        if fact.kind != "setup" and fact.subject != "time":
            start = None if fact.start is fact.token else chronology.position(story, fact.start)
            note = Note(
                fact.aspect, fact.value, Bookmark.of(fact.span), fact.stance, fact.change, start, fact.branch
            )
            notes[fact.subject].append(note)
    return {subject: tuple(own) for subject, own in notes.items()}
