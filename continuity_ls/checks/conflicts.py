"""What a check reports: a conflict between passages, and edits that might settle it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from continuity_ls.findings import Code, Keep
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.lexicon import indefinite
from continuity_ls.reading.passages import Passage, Span

HINT = 0.5  # a confidence that is shown, but raises no alarm


@dataclass(frozen=True, slots=True)
class Proposal:
    """An edit to try. It is offered only if checking again shows that it works."""

    keep: Keep
    span: Span
    text: str
    # Asked of the edited passage: is it still read as speaking of the same thing?
    still_read: Callable[[Passage], bool]


@dataclass(frozen=True, slots=True, kw_only=True)
class Conflict:
    code: Code
    message: str  # one plain sentence that names both sides
    at: Span
    evidence: tuple[Span, ...]
    confidence: float  # the chance that a copy editor would agree; it sets the severity
    subject: str
    point: str  # what is at issue, the same for every repeat: "eye colour brown, not grey"
    against: Claim | None = None  # the fact that is contradicted
    proposals: tuple[Proposal, ...] = ()
    engine: Literal["offline", "claude"] = "offline"
    since: str = ""  # since when the contradicted fact holds, if there is no `against` to say
    names: tuple[str, str] | None = None  # the name here and the established one
    rests_on_more: bool = False  # than its two sentences show, so that a reading of those cannot vet it
    is_guess: bool = False  # and so gives way to any other alarm in its sentence


def reword(span: Span, text: str, keep: Keep, still_read: Callable[[Passage], bool]) -> Proposal:
    """Put `text` in the place of some words, keeping their capitals and any "a" or "an" before them right."""
    old = span.text
    if old.isupper() and len(old) > 1:
        text = text.upper()
    elif old[:1].isupper():
        text = text[:1].upper() + text[1:]
    if article := re.search(r"\b(an?) $", span.passage.paragraph.text[: max(span.start, 0)], re.IGNORECASE):
        wanted = article[1][0] + ("" if indefinite(text) == "a" else "N" if old.isupper() else "n")
        if wanted != article[1]:
            return Proposal(
                keep, Span(span.passage, article.start(), span.end), f"{wanted} {text}", still_read
            )
    return Proposal(keep, span, text, still_read)


def restate(claim: Claim, span: Span, text: str, keep: Keep) -> Proposal:
    """Reword the value of a claim, which must afterwards still be read as the same kind of claim."""

    def alike(passage: Passage) -> int:
        key = type(claim), claim.subject, claim.aspect, claim.stance.mode
        return sum(key == (type(c), c.subject, c.aspect, c.stance.mode) for c in passage.claims)

    return reword(span, text, keep, lambda passage: alike(passage) >= alike(claim.passage))
