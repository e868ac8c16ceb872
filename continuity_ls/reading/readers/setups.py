"""What a story seems to plant: a conspicuous thing or stranger, a promise, a warning, an open question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import ClassVar, NamedTuple

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads_passages
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.phrases import Phrases, expanded
from continuity_ls.reading.suspense import Hint, hints_in
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.workspace.documents import Form

_TOKENS, _WEAPONS, _STRANGERS, _SOMEONE = (
    expanded("threads", f"<{name}>") for name in ("tokens", "weapons", "strangers", "someone")
)
# Beside one of these, any made thing may be a plant.
_PUTTING_BY = expanded("threads", "<shut> <hide> <someone> nobody engrave inscribe initial")
_UNNAMED = _SOMEONE | {"something"}
_OPENING, _EMPTY = lexicon.words("threads", "opening"), lexicon.words("threads", "empty")
_CONTAINERS = lexicon.words("clearance", "packaging")
_ARTICLES = frozenset({"a", "an"})
_LEAST_PULL = 2
_REACH = 36  # words
_MOST_BORROWED = 3  # pull from the sentences that follow
_MOST_ADDED = 3  # pull beyond that of an opening phrase, which is often a sign too
_MOST_MARKS = 8
_LONGEST_LEAD = 7  # words from an article to its noun
_LONGEST = 280  # characters underlined
_SHOUTED = re.compile(r"\b[A-Z]{2,}(?: [A-Z]+)+\b")


class Bait(StrEnum):
    THING = auto()
    STRANGER = auto()
    PROMISE = auto()
    WARNING = auto()
    ASIDE = auto()
    QUESTION = auto()
    ODDITY = auto()

    @property
    def is_noun(self) -> bool:
        return self in (Bait.THING, Bait.STRANGER)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Setup(Claim):
    """Its subject is the noun that is planted, or else the name of its bait."""

    is_fact: ClassVar[bool] = False

    bait: Bait
    pull: int  # how strongly it makes a reader wait
    marks: tuple[Token, ...]  # words by which a later passage would recall it

    @property
    def nouns(self) -> set[str]:
        """What its underlined words are about."""
        words = (word for word in self.passage.tokens if self.span.start <= word.start < self.span.end)
        return {word.lemma for word in words if word.is_noun} - _EMPTY


class _Hook(NamedTuple):
    """A word that may open a thread."""

    word: Token
    bait: Bait
    pull: int


@cache
def _signs(bait: Bait) -> frozenset[str]:
    return frozenset(lexicon.data("threads")["baits"][bait]["signs"].split())


@cache
def _openers() -> dict[Bait, tuple[int, Phrases]]:
    return {
        Bait(name): (bait["pull"], Phrases("threads", bait["phrases"]))
        for name, bait in lexicon.data("threads")["baits"].items()
        if "phrases" in bait
    }


@reads_passages
def setups(passage: Passage) -> Iterator[Setup]:
    """The strongest that a paragraph holds."""
    if not _is_story(passage):
        return
    hints = hints_in(passage)
    hooks = [hook for sentence in passage.sentences for hook in _hooks(sentence, hints)]
    # Of two that pull alike, the earlier has often borrowed its signs from the later.
    best = max(reversed(hooks), key=lambda hook: (hook.pull + hook.bait.is_noun, hook.pull), default=None)
    if best and best.pull >= _LEAST_PULL:
        yield _setup(best, hints)
    elif hints and (oddity := _oddity(passage, hints)).pull >= _LEAST_PULL:
        yield _setup(oddity, hints)


def in_passing(passage: Passage) -> Setup | None:
    """A paragraph of one sentence as a set-up. Only its place in the book can make it one."""
    if len(passage.sentences) != 1 or any(isinstance(claim, Setup) for claim in passage.claims):
        return None
    return _setup(_Hook(passage.sentences[0].root, Bait.ASIDE, 0), ()) if _is_story(passage) else None


def _is_story(passage: Passage) -> bool:
    return not passage.in_bible and passage.paragraph.form not in (Form.HEADING, Form.SLUG)


def _hooks(sentence: Sentence, hints: Sequence[Hint]) -> Iterator[_Hook]:
    lemmas = set(sentence.lemmas)
    if noun := _planted(sentence, lemmas):
        yield _Hook(noun, Bait.THING, _pull(noun, Bait.THING, hints) + _weight(noun))
    if not lemmas.isdisjoint(_STRANGERS) and not lemmas.isdisjoint(_ARTICLES):
        for noun in filter(_is_newcomer, sentence.find(_STRANGERS)):
            yield _Hook(noun, Bait.STRANGER, _pull(noun, Bait.STRANGER, hints) + _oddness(noun))
    if not lemmas.isdisjoint(_UNNAMED):
        for word in filter(_acts_unseen, sentence.find(_UNNAMED)):
            yield _Hook(word, Bait.QUESTION, _pull(word, Bait.QUESTION, hints) + _weight(word))
    for bait, (weight, phrases) in _openers().items():
        if not lemmas.isdisjoint(phrases.cues) and (match := next(phrases.among(sentence.tokens), None)):
            yield _Hook(match.key, bait, weight + min(_pull(match.key, bait, hints), _MOST_ADDED))


def _oddity(passage: Passage, hints: Sequence[Hint]) -> _Hook:
    """The sentence with most signs. Of equals, the fullest: "Nobody spoke of it" only points back."""
    pulls = {s: _pull(s.root, Bait.ODDITY, hints) for s in passage.sentences}
    best = max(pulls, key=lambda s: (pulls[s], sum(token.is_noun for token in s.tokens)))
    return _Hook(best.root, Bait.ODDITY, pulls[best])


def _planted(sentence: Sentence, lemmas: set[str]) -> Token | None:
    """The thing that a sentence brings in, or the likeliest plant of several."""
    if not lemmas.isdisjoint(_PUTTING_BY):
        nouns = [*filter(_may_be_planted, sentence.tokens)]
    else:
        nouns = [] if lemmas.isdisjoint(_TOKENS) else sentence.find(_TOKENS)
    new = [noun for noun in nouns if _is_new(noun) and not _is_opened(noun)]
    return max(new, key=_weight, default=None)


def _may_be_planted(noun: Token) -> bool:
    if noun.lemma in _TOKENS or not noun.is_noun:
        return noun.lemma in _TOKENS
    is_put_by = any(verb.lemma in _PUTTING_BY for verb in noun.kids("acl"))
    return is_put_by or lexicon.category(noun.lemma) == "artifact"


def _is_new(noun: Token) -> bool:
    """Whether a real one is being brought in: "a key", but not "the key", "a key ring" or "like a key"."""
    after = noun.beside(1)
    is_modifier = after is not None and after.tag in ("NN", "NNS", "HYPH")
    if noun.low != noun.lemma or noun.text.istitle() or noun.tag in ("VB", "VBP") or is_modifier:
        return False
    if noun.lemma == "something":
        return noun.word(1) == "in" and _is_real(noun)
    leads = (noun.beside(-step) for step in range(1, _LONGEST_LEAD))
    article = next((word for word in leads if word and word.tag in ("DT", "PRP$", "IN")), None)
    if article is None or article.word(-1) in ("like", "as"):
        return False
    is_explained = article.low == "the" and noun.dep in ("nsubj", "attr") and noun.child("relcl") is not None
    is_amount = noun.word(1) == "of" and noun.lemma in _CONTAINERS
    return (article.low in _ARTICLES or is_explained) and not is_amount and _is_real(noun)


def _is_newcomer(noun: Token) -> bool:
    """Not "she was a tall woman" or "the steward, a lean man", who are known already."""
    describes = noun.dep == "attr" and noun.head.word(-1) in ("i", "you", "he", "she")
    is_apposed = noun.dep == "appos" and noun.head.child("det") is not None and not _is_new(noun.head)
    return not (describes or is_apposed) and _is_new(noun)


def _is_real(word: Token) -> bool:
    stance = modes.stance(word)
    return stance.frame in (Mode.NARRATED, Mode.SAID) and not (stance.supposed or stance.negated)


def _is_opened(noun: Token) -> bool:
    later = (word for word in noun.passage.tokens[noun.i : noun.i + _REACH] if word.lemma in _OPENING)
    return any(verb.is_verb and verb.dep in ("ROOT", "conj") and modes.stance(verb).happens for verb in later)


def _oddness(stranger: Token) -> int:
    """How far a newcomer is singled out: "a man with a limp", "a man in a straw hat"."""
    is_dressed = any(
        lexicon.is_a(noun.lemma, "clothing", most=2) for noun in syntax.objects_of(stranger, "in")
    )
    return (stranger.word(1) in ("in", "with") or stranger.lemma == "stranger") + is_dressed


def _acts_unseen(word: Token) -> bool:
    return (word.dep == "nsubj" or word.word(2) == "been") and _is_real(word) and not _is_opened(word)


def _weight(noun: Token) -> int:
    """The pull that a thing has of itself, and for a message in capitals."""
    shouted = _SHOUTED.search(noun.passage.paragraph.text, noun.end, noun.sentence.tokens[-1].end)
    return (noun.lemma in _TOKENS) + (noun.lemma in _WEAPONS) + bool(shouted)


def _pull(word: Token, bait: Bait, hints: Sequence[Hint]) -> int:
    """The signs round a word. Those past its sentence count for less, being perhaps about something else."""
    first, signs = max(word.i - _REACH, word.sentence.tokens[0].i), _signs(bait)
    near = [hint for hint in hints if first <= hint.word.i < word.i + _REACH and hint.sign in signs]
    own = {hint.sign: hint.weight for hint in near if hint.word.sentence is word.sentence}
    after = {hint.sign: hint.weight for hint in near if hint.sign not in own}
    pull = sum(own.values())
    return pull + min(sum(after.values()), pull + 2, _MOST_BORROWED)


def _setup(hook: _Hook, hints: Sequence[Hint]) -> Setup:
    word, bait, pull = hook
    span = _underline(word, bait, hints)
    return Setup(
        subject=word.lemma if bait.is_noun else bait,
        aspect="set-up",
        value=Span.over(word, *syntax.modifiers(word)).text if bait.is_noun else span.text,
        token=word,
        span=span,
        stance=modes.stance(word),
        bait=bait,
        pull=pull,
        marks=_marks(word, bait),
    )


def _underline(word: Token, bait: Bait, hints: Sequence[Hint]) -> Span:
    """Its sentence, with the next two as far as they add to it and there is room."""
    own, *after = word.passage.sentences[word.sentence.index : word.sentence.index + 3]
    hinting = {hint.word.sentence for hint in hints if hint.sign in _signs(bait)}
    adding = (sentence for sentence in after if sentence in hinting)
    for last in reversed([own, *adding]):
        span = Span.over(word, *(token for token in (*own.tokens, *last.tokens) if token.dep != "punct"))
        if len(span.text) <= _LONGEST:
            return span
    return syntax.phrase(word) if bait.is_noun else syntax.clause(word)


def _marks(word: Token, bait: Bait) -> tuple[Token, ...]:
    def tells(mark: Token) -> bool:
        is_deed = mark.is_verb and mark.dep not in ("aux", "auxpass") and not bait.is_noun
        is_content = mark.is_noun or mark.dep == "amod" or is_deed
        return is_content and mark is not word and mark.lemma not in _EMPTY and mark.low.isalpha()

    marks = {mark.lemma: mark for mark in filter(tells, (*word.subtree(), *word.sentence.tokens))}
    return tuple(marks.values())[:_MOST_MARKS]
