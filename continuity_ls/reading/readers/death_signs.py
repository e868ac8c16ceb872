"""Signs that someone is dead, strong or slight: "her funeral", "the late Mr Orr", "poor Ada"."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import bearers, is_denied, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.entities import NARRATOR
from continuity_ls.reading.identity import nouns
from continuity_ls.reading.identity.nouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import Match, Phrases, expanded
from continuity_ls.reading.readers.conditions import DEAD, Condition, lasting_state
from continuity_ls.reading.readers.noted_deaths import BEREAVED
from continuity_ls.reading.relatives import ONLY_ONE, as_relatives, relatives_of
from continuity_ls.reading.tokens import Token

_TOPIC = "death_signs"
_SIGNS = [
    (row["weight"], side, Phrases(_TOPIC, row[side]))
    for row in lexicon.data(_TOPIC)["signs"]
    for side in ("before", "after", "of_kin")
    if side in row
]
MORTAL = expanded(_TOPIC, "<mortal>")
# Even a question about someone's grave takes it that they have one.
_GRANTED = expanded(_TOPIC, "<rite> <resting> <remains> <killer> late widow dead")
_BY_PRONOUN = 0.6  # a "he" is often taken for someone present
_BY_DESCRIPTION = 0.7
_UNPARSED = 0.75
_IN_PASSING = 0.25
_NEAR = 12  # words
_NOT_THEIRS = ("first", "next", "second", "own")  # "her first inquest", "dig his own grave"
_LEADING = ("DT", "JJ", "PRP$", "NNP", "POS", "HYPH")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class DeathSign(Claim):
    """Its `sure` is how much it counts."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True
    begins: ClassVar[bool] = True

    dead: Token | None = None  # the word that stands for them


def listed(name: str) -> frozenset[str]:
    return expanded(_TOPIC, f"<{name}>")


@reads(MORTAL | DEAD.befalls.cues | DEAD.shown.cues | {cue for *_, each in _SIGNS for cue in each.cues})
def death_sign(word: Token) -> Iterator[DeathSign]:
    weights: dict[Token, tuple[float, Span]] = {}
    for dead, weight, span in _readings(word):
        weights.setdefault(dead, (weight, span))
    for dead, (weight, span) in weights.items():
        assert dead.entity
        if dead.low in FIRST_PERSON | SECOND_PERSON or dead.child("nummod") or dead.entity.name == NARRATOR:
            continue
        is_foretold = word.quoted and word.low == "dies"
        sure = weight * _sureness(dead) * (_IN_PASSING if is_foretold else 1)
        is_one = dead.entity.is_named or (dead.entity.noun in ONLY_ONE and dead.entity.owner)
        for subject in dict.fromkeys([*[dead.entity.name] * bool(is_one), *as_relatives(dead)]):
            yield _sign(subject, word, span, sure, dead)


def _sureness(dead: Token) -> float:
    if dead.low in THIRD_PERSON:
        return dead.sure * _BY_PRONOUN
    if as_relatives(dead) and (owner := syntax.possessor(dead)):
        return owner.sure if owner.low in THIRD_PERSON else 1
    is_described = (
        dead.is_named
        and (dead.text.islower() or dead.lemma in nouns.listed("general"))
        and not as_relatives(dead)
    )
    return dead.sure * _BY_DESCRIPTION if is_described else 1


def _readings(word: Token) -> list[tuple[Token, float, Span]]:
    """Whom a word may show to be dead, and how strongly, the surest reading first."""
    told = DEAD.befalls.at(word) or DEAD.shown.at(word)
    if told and any(map(_is_a_death, lasting_state(word))):
        return [(dead, 1, Span.over(dead, told.first, told.last)) for dead in bearers(word, told.is_done_to)]
    found = _by_phrase(word) or (_loosely(word, told is not None) if word.lemma in MORTAL else [])
    return found if found and not _is_a_figure(word) else []


def _is_a_death(claim: Claim) -> bool:
    return isinstance(claim, Condition) and claim.state is DEAD and not claim.is_over


def _is_a_figure(word: Token) -> bool:
    is_unreal = modes.stance(word).frame in (modes.Mode.DREAMED, modes.Mode.FIGURATIVE)
    return is_unreal or word.word(-1) in _NOT_THEIRS or DEAD.unless.at(word) is not None


def _by_phrase(word: Token) -> list[tuple[Token, float, Span]]:
    for weight, side, phrases in _SIGNS:
        sign = phrases.at(word)
        dead = sign and (preceding(sign) if side == "before" else following(sign))
        if sign and dead and (side != "of_kin" or as_relatives(dead)):
            return [(dead, weight * _trust(sign), Span.over(dead, sign.first, sign.last))]
    return []


def _trust(sign: Match) -> float:
    stance = modes.stance(sign.key)
    if sign.key.lemma in ("alive", "living") and stance.supposed:
        return 2  # "if she were alive" says that she is not
    is_so = stance.is_so or sign.key.lemma in _GRANTED or sign.first.low == "never"
    return 1 if is_so and not is_denied(sign.first) else 0.5


def _loosely(word: Token, is_told: bool) -> list[tuple[Token, float, Span]]:
    if not (word.text.islower() and modes.stance(word).is_so):
        return []
    is_lost = is_told and word.lemma in ("die", "dead") and not bearers(word)
    named = [t for t in word.sentence.tokens if t.is_noun and is_living(t) and abs(t.i - word.i) <= _NEAR]
    return [
        *((dead, _UNPARSED, Span.over(dead, word)) for dead in (_unparsed(word) if is_lost else ())),
        *((dead, _IN_PASSING / len(named), Span.over(dead, word)) for dead in named),
    ]


def _unparsed(word: Token) -> list[Token]:
    """Those whom a sentence opens with, where the parse has lost them or calls them "they"."""
    doer = syntax.subject(syntax.verb_of(word))
    named = (t for t in word.sentence.tokens if t.i < word.i and t.is_noun and t.is_named and is_living(t))
    first = next((name for name in named if name.dep != "poss" and word.i - name.i <= _NEAR), None)
    if first is None or (doer and doer.low not in ("they", "it", "both") and not is_living(doer)):
        return []
    return [each for each in syntax.conjuncts(first) if is_living(each)]


def preceding(match: Match) -> Token | None:
    """Whoever stands at the start of a phrase, or just before it."""
    first = match.first
    words = (first, first.beside(-1), first.beside(-2) if first.word(-1) == "," else None)
    return next((word for word in words if word and word is not match.key and is_living(word)), None)


def following(match: Match) -> Token | None:
    """Whoever stands just after a phrase."""
    word = match.last.beside(
        2 if match.last.word(1) == "," and match.key.quoted and not match.key.is_verb else 1
    )
    while word and not (is_living(word) and word.dep != "poss") and word.tag.startswith(_LEADING):
        word = word.beside(1)
    return word if word and is_living(word) and word.dep != "poss" else None


@reads(BEREAVED)
def bereavement(word: Token) -> Iterator[DeathSign]:
    is_said_of = word.dep in ("attr", "appos", "acomp", "oprd", "amod", "compound")
    if is_said_of and modes.stance(word).is_so and not word.child("poss"):
        for bearer in bearers(word):
            yield from _losses(bearer, word, BEREAVED[word.lemma], _sureness(bearer))


@reads({"parent"})
def dead_parents(parents: Token) -> Iterator[DeathSign]:
    child, verb = parents.child("poss"), parents.head
    said = (verb, *verb.kids("acomp")) if parents.dep in syntax.SUBJECTS else ()
    dying = next((word for word in said if DEAD.befalls.at(word) or DEAD.shown.at(word)), None)
    if dying and child and parents.is_plural and not dying.child("dobj") and modes.stance(dying).is_so:
        yield from _losses(child, dying, BEREAVED["orphan"], child.sure)


def _losses(bereaved: Token, word: Token, lost: str, sure: float) -> Iterator[DeathSign]:
    for kin in lost.split():
        for subject in relatives_of(bereaved.entity, kin):
            yield _sign(subject, word, Span.over(bereaved, word), sure)


def _sign(subject: str, word: Token, span: Span, sure: float, dead: Token | None = None) -> DeathSign:
    stance = modes.stance(word).given
    return DeathSign(
        subject=subject,
        aspect=DEAD.aspect,
        value=DEAD.name,
        token=word,
        span=span,
        stance=stance,
        sure=sure,
        dead=dead,
    )
