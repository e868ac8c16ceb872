"""What the rules for names share: what tells two people apart, and how a change of name is reported."""

import re
from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import name_of
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_RENAMING = lexicon.words("roles", "renaming")


def is_settled(story: Story, word: str, other: str) -> bool:
    """Whether the writer has said that names with these words are one person's, or two people's."""
    return any(
        word in name_of(one).words and other in name_of(two).words
        for pair in story.decisions.same | story.decisions.different
        for one, two in (pair, pair[::-1])
    )


def is_remarked_on(first: Token) -> bool:
    """Whether the text knows that the name is another: an alias, or a mistake of someone's."""
    is_called = first.word(-1) in ("him", "her", "me", "himself", "herself", "myself", "it", "as", "of")
    if is_called and (first.word(-2).startswith(("call", "known", "name", "sign", "regist", "introduc"))):
        return True
    is_misheard = first.quoted and any(
        "name" in sentence.lemmas and sentence.has({"wrong", "right", "remember", "forget"})
        for sentence in first.passage.sentences
    )
    return is_misheard or first.sentence.has(_RENAMING)


def written(span: Span, word: str) -> Span:
    """Where a lower-case word of a name stands among some words."""
    found = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", span.text, re.IGNORECASE)
    start = max(span.start, 0)
    return Span(span.passage, start + found.start(), start + found.end()) if found else span


def _respelt(span: Span, text: str, keep: Keep) -> Proposal:
    text = text.title() if text.isupper() else text
    return reword(span, text, keep, lambda passage: text.lower() in passage.paragraph.text.lower())


def _proposals(new: Span, old: Span, old_text: str) -> Iterator[Proposal]:
    yield _respelt(new, old_text, Keep.BIBLE)
    if old.text.lower() == old_text.lower():
        yield _respelt(old, new.text, Keep.PROSE)


def renamed(
    message: str,
    at: Span,
    evidence: tuple[Span, ...],
    names: tuple[str, str],
    change: tuple[Span, Span, str],
    confidence: float,
) -> Conflict:
    """`change` is the words that differ here, those that they differ from, and how those are spelt."""
    new = change[0]
    return Conflict(
        code=Code.NAME,
        message=message,
        at=at,
        evidence=evidence,
        confidence=confidence,
        subject=names[1],
        point=f"called {names[0]}",
        proposals=tuple(_proposals(*change)) if new.text.lower() in names[0].lower() else (),
        names=names,
    )
