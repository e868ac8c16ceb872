"""What the rules for names share: what tells two people apart, and how a change of name is reported."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict, Proposal, reword
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin, lexicon
from continuity_ls.reading.identity.names import name_of
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story

_ALIASING, _MISNAMING = lexicon.words("roles", "aliasing"), lexicon.words("roles", "misnaming")
_PLENTIFUL, _NAMESAKES = lexicon.words("roles", "plentiful"), lexicon.words("roles", "namesakes")
_CALLING, _CALLED = lexicon.words("roles", "calling"), lexicon.words("roles", "called")


def is_settled(story: Story, word: str, other: str) -> bool:
    """Whether the writer has said that names with these words are one person's, or two people's."""
    return any(
        word in name_of(one).words and other in name_of(two).words
        for pair in story.decisions.same | story.decisions.different
        for one, two in (pair, pair[::-1])
    )


def is_plentiful(role: str) -> bool:
    """Whether anyone may have several of them."""
    return role in _PLENTIFUL or kin.path_of(role) in (kin.CHILD, kin.SIBLING)


def is_alias(first: Token) -> bool:
    """Whether the name that starts at a word is given as one that someone takes on."""
    lead = first.beside(-2)
    is_called = lead is not None and lead.lemma in _CALLING and first.word(-1) in _CALLED
    return is_called or first.sentence.has(_ALIASING)


def is_mistaken(first: Token) -> bool:
    """Whether the text knows that someone gets the name wrong, or that it is like another's."""
    is_misheard = first.quoted and any(
        "name" in sentence.lemmas and sentence.has({"wrong", "right", "remember", "forget"})
        for sentence in first.passage.sentences
    )
    is_called = first.word(-3 if first.word(-1) == "“" else -2).startswith("call")
    return is_misheard or is_called or first.sentence.has(_MISNAMING) or first.sentence.has(_NAMESAKES)


@dataclass(frozen=True, slots=True)
class Renaming:
    """A name here and the established one, with the words of each that differ, where those can be edited."""

    name: str
    known: str
    words: Span | None
    known_words: Span | None
    known_spelling: str  # of those words

    def conflict(self, message: str, at: Span, evidence: tuple[Span, ...], confidence: float) -> Conflict:
        return Conflict(
            code=Code.NAME,
            message=message,
            at=at,
            evidence=evidence,
            confidence=confidence,
            subject=self.known,
            point=f"called {self.name}",
            proposals=tuple(self._proposals()),
            names=(self.name, self.known),
        )

    def _proposals(self) -> Iterator[Proposal]:
        if self.words:
            yield _respelt(self.words, self.known_spelling, Keep.BIBLE)
            if self.known_words:
                yield _respelt(self.known_words, self.words.text, Keep.PROSE)


def _respelt(span: Span, text: str, keep: Keep) -> Proposal:
    text = text.title() if text.isupper() else text
    return reword(span, text, keep, lambda passage: text.lower() in passage.paragraph.text.lower())
