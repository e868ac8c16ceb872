"""What a story seems to plant: a conspicuous thing or stranger, a promise, a question left open."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import ClassVar, NamedTuple

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads_passages
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.workspace.documents import Form

_TOKENS, _WEAPONS, _STRANGERS, _OPENING, _EMPTY = (
    lexicon.words("threads", name) for name in ("tokens", "weapons", "strangers", "opening", "empty")
)
_CONTAINERS = lexicon.words("clearance", "packaging")
_SIGN_CUES = lexicon.words("threads", "sign_cues")
_PLEDGE_CUES = lexicon.words("threads", "pledge_cues")
_LEAST_PULL = 3
_MOST_MARKS = 5
_LONGEST_LEAD = 7  # words from an article to its noun
_LONGEST = 240  # characters underlined
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?: [A-Z]+){1,}\b")


class Bait(Enum):
    THING = auto()
    STRANGER = auto()
    PROMISE = auto()
    QUESTION = auto()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Setup(Claim):
    """Its subject is the noun that is planted, or the word "promise" or "question"."""

    is_fact: ClassVar[bool] = False

    bait: Bait
    pull: int  # how strongly it makes a reader wait
    marks: tuple[str, ...]  # lemmas by which a later passage would recall it


class _Sign(NamedTuple):
    weight: int
    pattern: re.Pattern[str]


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{''.join(pattern.splitlines())})\b")


@cache
def _signs(table: str) -> list[_Sign]:
    return [
        _Sign(sign["weight"], _compiled(sign["pattern"])) for sign in lexicon.data("threads")[table].values()
    ]


@cache
def _pledges() -> dict[Bait, re.Pattern[str]]:
    return {
        Bait[name.upper()]: _compiled(pattern) for name, pattern in lexicon.data("threads")["pledges"].items()
    }


@reads_passages
def setups(passage: Passage) -> Iterator[Setup]:
    """The strongest that a paragraph holds."""
    if passage.in_bible or passage.paragraph.form in (Form.HEADING, Form.SLUG):
        return
    found = [setup for sentence in passage.sentences for setup in _in_sentence(sentence)]
    if strong := [setup for setup in found if setup.pull >= _LEAST_PULL]:
        yield max(strong, key=lambda setup: setup.pull)


def _in_sentence(sentence: Sentence) -> Iterator[Setup]:
    if sentence.has(_SIGN_CUES):
        yield from (_thing(noun) for noun in sentence.tokens if _is_thing(noun))
    elif sentence.has(_TOKENS):
        yield from (_thing(noun) for noun in sentence.find(_TOKENS) if _is_thing(noun))
    if sentence.has(_STRANGERS):
        yield from (_stranger(noun) for noun in sentence.find(_STRANGERS) if _is_new(noun))
    if sentence.has(_PLEDGE_CUES):
        words = _words([sentence])
        yield from (_pledge(sentence, bait) for bait, pattern in _pledges().items() if pattern.search(words))


def _is_thing(noun: Token) -> bool:
    is_made = noun.is_noun and (noun.lemma in _TOKENS or lexicon.category(noun.lemma) == "artifact")
    return is_made and noun.dep != "compound" and _is_new(noun) and not _is_opened(noun)


def _is_new(noun: Token) -> bool:
    """Whether a real one is being brought in: "a key", but not "the key" or "like a key"."""
    leads = (noun.beside(-step) for step in range(1, _LONGEST_LEAD))
    article = next((word for word in leads if word and word.tag in ("DT", "PRP$", "IN")), None)
    if not (noun.is_noun and article and article.low in ("a", "an")) or article.word(-1) in ("like", "as"):
        return False
    if any(word.low == "if" and word.i < noun.i for word in noun.sentence.tokens):
        return False
    stance = modes.stance(noun)
    is_amount = noun.is_plural or (noun.word(1) == "of" and noun.lemma in _CONTAINERS)
    return (
        not (is_amount or noun.text.istitle())
        and stance.frame in (Mode.NARRATED, Mode.SAID)
        and not (stance.supposed or stance.negated)
    )


def _is_opened(noun: Token) -> bool:
    later = (verb for sentence in _context(noun.sentence, 4) for verb in sentence.find(_OPENING))
    return any(verb.i > noun.i and verb.is_verb and modes.stance(verb).happens for verb in later)


def _context(sentence: Sentence, length: int = 3) -> list[Sentence]:
    return sentence.passage.sentences[sentence.index : sentence.index + length]


def _words(sentences: Iterable[Sentence]) -> str:
    return " ".join(token.low for sentence in sentences for token in sentence.tokens)


def _pull(sentence: Sentence, *tables: str) -> int:
    words = _words(_context(sentence))
    return sum(sign.weight for table in tables for sign in _signs(table) if sign.pattern.search(words))


def _thing(noun: Token) -> Setup:
    bears_words = bool(
        _SHOUTED.search(Span.over(*noun.sentence.tokens).text, noun.end - noun.sentence.tokens[0].start)
    )
    pull = (noun.lemma in _TOKENS) + _pull(noun.sentence, "signs") + bears_words + (noun.lemma in _WEAPONS)
    is_ordinary = noun.lemma not in _TOKENS and not noun.kids("prep", "acl", "relcl", "amod")
    return _planted(noun, Bait.THING, pull - is_ordinary)


def _stranger(noun: Token) -> Setup:
    return _planted(noun, Bait.STRANGER, _pull(noun.sentence, "stranger_signs"))


def _planted(noun: Token, bait: Bait, pull: int) -> Setup:
    own = [word for word in noun.subtree() if word.dep != "punct"]
    span = Span.over(*own)
    return Setup(
        subject=noun.lemma,
        aspect="set-up",
        value=Span.over(noun, *syntax.modifiers(noun)).text,
        token=noun,
        span=span if len(span.text) <= _LONGEST else syntax.phrase(noun),
        stance=modes.stance(noun),
        bait=bait,
        pull=pull,
        marks=_marks(word for word in (*own, *noun.sentence.tokens) if word is not noun),
    )


def _pledge(sentence: Sentence, bait: Bait) -> Setup:
    words = [word for word in sentence.tokens if word.dep != "punct"] or sentence.tokens
    span, marks = Span.over(*words), _marks(words)
    return Setup(
        subject=bait.name.lower(),
        aspect="set-up",
        value=span.text,
        token=words[0],
        span=span if len(span.text) <= _LONGEST else syntax.clause(sentence.root),
        stance=modes.stance(sentence.root),
        bait=bait,
        # With fewer than two marks, there is no telling whether it comes back.
        pull=2 + min(_pull(sentence, "signs"), 2) if len(marks) > 1 else 0,
        marks=marks,
    )


def _marks(words: Iterable[Token]) -> tuple[str, ...]:
    telling = (
        w.lemma for w in words if (w.is_noun or w.dep == "amod") and w.lemma not in _EMPTY and w.low.isalpha()
    )
    return tuple(dict.fromkeys(telling))[:_MOST_MARKS]
