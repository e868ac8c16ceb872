"""A deed that is retold with another doer, place, means or number."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.checks.registry import each_history
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon
from continuity_ls.reading.readers.events.deeds import Deed, Detail
from continuity_ls.story.chronology import holds, where
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story

_MOST_TELLINGS = 3  # any more, and it is something that keeps happening
_FEW = 12  # a subject in no more passages than this is unlikely to have it happen twice
_FINAL = frozenset({"kill", "destroy", "build"})


@each_history(Deed)
def retold(story: Story, history: list[Deed]) -> Iterator[Conflict]:
    told = [deed for deed in history if deed.stance.is_so and not deed.stance.hedged]
    if not 1 < len(told) <= _MOST_TELLINGS:
        return
    first = told[0]
    for later in told[1:]:
        is_another = first.marks and later.marks and first.marks.isdisjoint(later.marks)
        if (
            is_another
            or not later.is_retold
            or later.passage is first.passage
            or not holds(story, first, later.token)
        ):
            continue
        for question, detail in later.details.items():
            if (known := first.details.get(question)) and _differ(known, detail):
                yield _conflict(story, first, later, question)
                break


def _differ(one: Detail, other: Detail) -> bool:
    """Whether two answers exclude each other. "The vicar" may be "Anthea", and a "spear" is a "weapon"."""
    pairs = ((a, b) for a in one.words for b in other.words)
    return not any(lexicon.is_a(a, b, most=2) or lexicon.is_a(b, a, most=2) for a, b in pairs)


def _conflict(story: Story, first: Deed, later: Deed, question: str) -> Conflict:
    known, detail = first.details[question], later.details[question]
    is_rare = story.count(Mention(first.subject) if first.is_named else first.subject) <= _FEW
    is_once = first.in_bible or is_rare or (first.is_named and first.aspect in _FINAL)
    reliability = (0.88 if is_once else 0.4) * (1 if known.is_named == detail.is_named else 0.8)
    here, there = (_worded(side) for side in (detail, known))
    return Conflict(
        code=Code.EVENT,
        message=f"This is told with “{here}” here, but with “{there}” {where(first.token, later.token)}.",
        at=later.span,
        evidence=(first.span,),
        confidence=reliability * first.weight * later.weight * known.sure * detail.sure,
        subject=first.subject,
        point=f"{first.aspect} {question}: {here}, not {there}",
        against=first,
        proposals=tuple(_proposals(first, later, question)),
    )


def _worded(detail: Detail) -> str:
    return min(detail.words) if detail.is_named else detail.span.text


def _proposals(first: Deed, later: Deed, question: str) -> Iterator[Proposal]:
    for wrong, right, keep in ((later, first, Keep.BIBLE), (first, later, Keep.PROSE)):
        old, new = wrong.details[question], right.details[question]
        # A pronoun cannot simply be carried over to another place.
        if not {old.span.text.lower(), new.span.text.lower()} & {"i", "you", "he", "she", ""}:
            text = new.span.text if new.is_named else new.span.text[:1].lower() + new.span.text[1:]
            yield restate(wrong, old.span, text, keep)
