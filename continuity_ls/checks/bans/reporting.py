"""How a breach is reported and repaired."""

from collections.abc import Iterable
from itertools import pairwise

from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.findings import Keep
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.limits.bans import Ban


def once_a_paragraph(conflicts: Iterable[Conflict]) -> Iterable[Conflict]:
    """Taking the wheel and then changing gear are one slip."""
    surest: dict[tuple[Passage, str, str], Conflict] = {}
    for conflict in conflicts:
        key = conflict.at.passage, conflict.subject, conflict.point
        if key not in surest or conflict.confidence > surest[key].confidence:
            surest[key] = conflict
    return surest.values()


def lifted(ban: Ban) -> tuple[Proposal, ...]:
    """An edit that lifts a ban: "can" for "cannot", "rarely" for "never", "few" for "no"."""
    negator = ban.token
    previous, following = negator.beside(-1), negator.beside(1)
    if following is None or following.low in ("even", "ever") or ban.until:
        return ()
    if negator.lemma == "not" and previous and previous.lemma in ("can", "could"):
        span, text = Span.over(previous, negator), previous.lemma
    elif negator.low == "never" and ban.aspect != "cannot":
        span, text = Span.over(negator), "rarely"
    elif negator.low == "no" and following.is_plural and ban.aspect == "has no":
        span, text = Span.over(negator), "few"
    else:
        return ()

    def still_read(passage: Passage) -> bool:
        return any((one.low, other.low) == (text, following.low) for one, other in pairwise(passage.tokens))

    return (reword(span, text, Keep.PROSE, still_read),)
