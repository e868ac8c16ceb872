"""Words a swap as a conflict, with either value put for the other as the repair."""

from continuity_ls.checks.clashes.reporting import excerpt, misfit
from continuity_ls.checks.conflicts import Conflict, Proposal, restate
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon, numbers
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.particulars import CALENDAR, NUMBER, YEAR, Particular
from continuity_ls.story import chronology
from continuity_ls.story.story import Story

_NEAR = 3  # words from a value to its noun


def report(story: Story, earlier: Particular, later: Particular, confidence: float) -> Conflict:
    here, there = excerpt(later.token), excerpt(earlier.token)
    is_before_it = 0 < later.noun.i - later.token.i <= _NEAR
    return Conflict(
        code=_code(later),
        message=misfit(here, there, chronology.where(earlier.token, seen_from=later.token)),
        at=Span(later.passage, later.span.start, later.noun.end) if is_before_it else later.span,
        evidence=(there,),
        confidence=confidence,
        subject=later.noun.lemma,
        point=f"{later.aspect} {later.value}, not {earlier.value}",
        against=earlier,
        proposals=(_swap(later, earlier, Keep.BIBLE), _swap(earlier, later, Keep.PROSE)),
        rests_on_more=True,
        is_guess=True,
    )


def _code(claim: Particular) -> Code:
    unit = claim.subject if claim.aspect == NUMBER else ""
    is_dated = claim.aspect in (YEAR, *CALENDAR.values())
    if is_dated or lexicon.category(unit) == "time" or unit.endswith("clock"):
        return Code.TIME
    return Code.PLACE if lexicon.is_a(unit, "linear_unit") else Code.ATTRIBUTE


def _swap(old: Particular, new: Particular, keep: Keep) -> Proposal:
    text = new.span.text if old.aspect in CALENDAR.values() else new.value
    if old.aspect == NUMBER and new.value.isdigit():
        text = numbers.spell(int(new.value), like=old.span.text)
    elif old.token.is_plural:
        text = new.token.low if new.token.is_plural else f"{text}s"
    return restate(old, old.span, text, keep)
