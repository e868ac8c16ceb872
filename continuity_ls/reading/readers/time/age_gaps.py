"""How much older one person is than another."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.durations import duration_at
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class AgeGap(Claim):
    """How much older the subject is than another. The two stand in alphabetical order."""

    other: str
    years: float  # negative if younger
    number: Span


@reads({"old", "young", "elder", "senior", "junior", "older", "younger"})
def age_gap(word: Token) -> Iterator[AgeGap]:
    """ "Two years older than Ann", "ten years her junior"."""
    is_comparative = word.low.endswith("er") and word.word(1) == "than"
    unit = word.beside(-1 if is_comparative else -2)
    gap = duration_at(unit) if unit and unit.lemma == "year" else None
    rest = [t for t in word.sentence.tokens if word.i < t.i < word.i + 5 and t.entity and t.dep != "poss"]
    other = next(iter(rest), None) if is_comparative else word.beside(-1)
    verb = syntax.verb_of(word)
    subject = syntax.subject(verb) if verb.lemma == "be" else None
    if not (gap and gap.is_exact and gap.number and subject and subject.entity and other and other.entity):
        return
    first, second = sorted((subject.entity.name, other.entity.name))
    is_older = (word.low in ("older", "elder", "senior")) == (first == subject.entity.name)
    yield AgeGap(
        subject=first,
        aspect=f"age beside {second}",
        value=f"{gap.span.text} {'older' if is_older else 'younger'}",
        token=word,
        span=Span.over(*gap.words, word, other),
        stance=modes.stance(verb),
        sure=subject.sure * other.sure,
        other=second,
        years=gap.count if is_older else -gap.count,
        number=Span.over(*gap.number),
    )
