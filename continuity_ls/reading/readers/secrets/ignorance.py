"""The claim that someone, or everyone else, does not know something."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import ClassVar

from continuity_ls.reading import syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.limits.bans import asserted, cited, individual
from continuity_ls.reading.readers.limits.terms import after, before
from continuity_ls.reading.readers.secrets.gist import gist_of, listed
from continuity_ls.reading.readers.secrets.matter import (
    matter_at,
    question_at,
    rest_after,
    secret_names,
    stranger_at,
)
from continuity_ls.reading.tokens import Token

EVERYONE = "everyone else"
_LIKELY = 0.6
_OPENING = 3  # a reaction comes within this many sentences of a paragraph's start
_BRIEF = 12  # words
_ENDINGS = frozenset({"until", "till", "before"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ignorance(Claim):
    gist: frozenset[str]  # the stems that say what is not known
    matter: tuple[Token, ...] = ()  # the words that they come from
    knowers: frozenset[str] = frozenset()  # who is excepted from everyone
    until: tuple[Token, ...] = ()
    is_plain: bool = False  # a mere "did not know", as against "no idea" or "nobody had told her"
    question: str = ""  # the "who" of "who the thief is", where the gist leaves the answer open
    is_news: bool = False  # said on hearing it: "this is the first I have heard of it"

    @property
    def is_shown(self) -> bool:
        """Not a passing doubt in prose, nor one whose matter could only be guessed from what went before."""
        return self.value.count(" ") < _BRIEF and (self.in_bible or not self.is_plain)

    @property
    def about(self) -> frozenset[str]:
        """The other people whom it concerns."""
        named = (individual(word) for word in self.matter if word.sure >= _LIKELY)
        return frozenset(who.name for who in named if who) - {self.subject}

    @property
    def is_spelt_out(self) -> bool:
        """Whether its own clause says what is not known."""
        return bool(self.matter) and self.matter[0].i > self.token.i


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Allusion(Ignorance):
    """A bare "Nobody told me", which is about whatever the paragraph before it said."""

    is_fact: ClassVar[bool] = False


def meant_by(word: Token) -> Entity | None:
    """Whom a word names. "We" and "neither of us" take in whoever says them."""
    if not any(each.low in ("we", "us") for each in (word, *syntax.objects_of(word, "of"))):
        return individual(word)
    if word.quoted:
        return word.speaker
    own = (each.entity for each in word.passage.tokens if each.low in ("i", "me", "my") and not each.quoted)
    return next(filter(None, own), None)


def unknown_to(who: Token | None, cue: Token, matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    if who and (entity := meant_by(who)):
        sure = who.sure if who.entity else _LIKELY
        yield from (
            replace(found, subject=entity.name, sure=sure) for found in known_only_to(cue, (), matter)
        )


def known_only_to(cue: Token, knowers: Iterable[Token], matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    stance = asserted(syntax.verb_of(cue))
    if not stance or cue.sentence.has(listed("feigning")):
        return
    matter = matter if gist_of(matter) else stranger_at(cue) or matter_at(cue)
    until = rest_after(next((word for word in after(cue) if word.low in _ENDINGS), None))
    start = syntax.clause(cue).start
    lead = (word for word in before(cue) if word.start >= start and word.quoted == cue.quoted)
    told = dropwhile(lambda word: word.low in listed("everyone") or word.tag in ("IN", "RP"), matter)
    worded = [
        word
        for word in told
        if word.tag[:2] in ("NN", "VB", "JJ", "PR", "DT", "WP", "WR") and not word.is_supplied
    ]
    if matter or cue.sentence.index < _OPENING:
        yield (Ignorance if matter else Allusion)(
            subject=EVERYONE,
            aspect="does not know",
            value=Span.over(*worded).text if worded else "",
            token=cue,
            span=cited(cue, *cue.kids("dobj"), *lead, *(word for word in matter if word.i > cue.i), *until),
            stance=stance,
            gist=secret_names(matter) or gist_of(matter) or frozenset(word.lemma for word in matter),
            matter=tuple(matter),
            knowers=frozenset(word.entity.name for word in knowers if word.entity),
            until=until,
            question="" if matter and matter[0].word(-1) == ":" else question_at(cue),
        )
