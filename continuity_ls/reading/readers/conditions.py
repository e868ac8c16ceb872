"""Lasting states, by the table of conditions: "died in May", "lost her left hand", "stone deaf"."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Self

from canon_store import Change
from continuity_ls.reading import conditions, modes, syntax
from continuity_ls.reading.bearers import bearers, is_denied, is_living, sureness
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.conditions import State
from continuity_ls.reading.entities import NARRATOR, Entity, Kind
from continuity_ls.reading.identity.nouns import FIRST_PERSON, SECOND_PERSON, THIRD_PERSON, listed
from continuity_ls.reading.modes import Mode, Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import Match
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

DEAD = conditions.states()["dead"]
_SIDES = conditions.words("side")
_LIMBS = conditions.words("arm") | conditions.words("leg") | {"eye"}
_NOT_YET = frozenset({"when", "until", "till", "before", "after", "once", "whenever"})


class Turn(Enum):
    BEFALLS = auto()
    SHOWN = auto()
    ENDS = auto()


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Condition(Claim):
    begins: ClassVar[bool] = True

    state: State
    turn: Turn
    side: Token | None = None  # the "left" of "lost his left hand"
    may_be_anyone: bool = False  # of "the ferryman", who is one person only if the story has no other

    @property
    def is_over(self) -> bool:
        return self.turn is Turn.ENDS

    @property
    def is_seen(self) -> bool:
        """Whether the story shows it coming about."""
        return self.turn is Turn.BEFALLS and self.stance.happens and not (self.in_bible or self.is_hearsay)

    @property
    def is_hearsay(self) -> bool:
        """Whether it is only someone's word or belief."""
        clauses = (self.token, *self.token.ancestors())
        is_reported = any(mark.low == "that" for clause in clauses for mark in clause.kids("mark"))
        return not self.in_bible and (self.stance.mode is not Mode.NARRATED or is_reported)

    def agrees(self, other: Self) -> bool:
        return self.state is other.state and self.is_over == other.is_over


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Reprieve(Claim):
    """Why a state does not bind after all: a prosthesis, a death that was faked."""

    is_fact: ClassVar[bool] = False


def _states_by_cue() -> dict[str, list[State]]:
    found: dict[str, list[State]] = {}
    for state in conditions.states().values():
        tellings = state.befalls, state.shown, state.noted, state.ends, state.lifted_by
        for cue in {cue for phrases in tellings for cue in phrases.cues}:
            found.setdefault(cue, []).append(state)
    return found


_STATES = _states_by_cue()


@reads(_STATES)
def lasting_state(word: Token) -> Iterator[Claim]:
    for state in _STATES.get(word.lemma, ()):
        if lifting := state.lifted_by.at(word):
            yield from _reprieves(state, lifting)
        if found := _turn(state, word):
            yield from _conditions(state, *found)


def _turn(state: State, word: Token) -> tuple[Turn, Match] | None:
    ways = [(Turn.ENDS, state.ends), (Turn.BEFALLS, state.befalls), (Turn.SHOWN, state.shown)]
    if word.passage.in_bible:
        ways.append((Turn.SHOWN, state.noted))
    found = next(((turn, match) for turn, phrases in ways if (match := phrases.at(word))), None)
    return found if found and not state.unless.at(word) else None


def _reprieves(state: State, match: Match) -> Iterator[Reprieve]:
    is_doubted = modes.stance(match.key).supposed and match.key.low != "dead"
    if is_doubted or is_denied(match.first):
        return
    for bearer in bearers(match.key, match.is_done_to):
        assert bearer.entity
        yield Reprieve(
            subject=bearer.entity.name,
            aspect=state.name,
            value=match.span.text,
            token=match.key,
            span=match.span,
            stance=modes.stance(match.key),
        )


def _conditions(state: State, turn: Turn, match: Match) -> Iterator[Condition]:
    word, stance = match.key, _stance(match, turn)
    if not stance.is_so or stance.hedged or _is_yet_to_come(word) or _tells_of_none(match):
        return
    side = _side(match) if state.parts else None
    for bearer in _glossed(word) or bearers(word, match.is_done_to):
        entity = bearer.entity
        is_someone = entity and (_is_individual(entity) or (state is DEAD and _is_singled_out(bearer)))
        if entity and is_someone and (turn is Turn.ENDS or _can_bear(state, bearer)):
            yield Condition(
                subject=entity.name,
                aspect=state.aspect,
                value=state.over if turn is Turn.ENDS else _value(state, match, side),
                token=word,
                span=_span(bearer, match),
                stance=stance,
                sure=sureness(bearer) * (_doubt(bearer, word) if state is DEAD else 1),
                change=Change.EXPLAINED,
                narrates=turn is Turn.BEFALLS
                or (state is DEAD and turn is Turn.SHOWN and _is_discovery(word)),
                state=state,
                turn=turn,
                side=side,
                may_be_anyone=not _is_individual(entity),
            )


def _glossed(word: Token) -> list[Token]:
    """The "Ada" of "married Ada (d. 1988)" and of "Ada the One-eyed"."""
    is_epithet = (word.word(-3), word.word(-1)) == ("the", "-")
    name = word.beside(-4 if is_epithet else -2)
    return [name] if name and (is_epithet or word.word(-1) == "(") and is_living(name) else []


def _doubt(bearer: Token, word: Token) -> float:
    """A pronoun is taken for someone present, but a death that is not seen is mostly of someone absent."""
    if bearer.passage.in_bible:
        return 0.5 if bearer.low in THIRD_PERSON and bearer.quoted else 1
    if bearer.low not in THIRD_PERSON:
        return 1
    return 0.8 if modes.stance(word).happens and not word.is_noun else 0.6


def _stance(match: Match, turn: Turn) -> Stance:
    """A phrase's own "not" or "no" is part of what it says, and "her late father" is taken for granted."""
    word, stance = match.key, modes.stance(match.key)
    is_granted = word.dep == "amod" or (word.is_noun and turn is Turn.SHOWN and word.child("poss"))
    if is_granted and not stance.supposed:
        return stance.given
    is_never_again = word.word(-1) == "never" and match.last.low in ("again", "another")
    if is_never_again or any(token.lemma in ("not", "no", "can", "could") for token in match.words):
        return stance.given if not stance.supposed or stance.modal else stance
    return Stance(stance.frame, negated=True) if is_denied(match.first) else stance


def _is_yet_to_come(word: Token) -> bool:
    """ "When he dies", "until she is dead"."""
    verb = syntax.verb_of(word)
    is_present = [*syntax.auxiliaries(verb), verb][0].tag in ("VBZ", "VBP", "VB")
    return is_present and any(child.low in _NOT_YET for child in verb.kids("mark", "advmod"))


def _tells_of_none(match: Match) -> bool:
    """As in "the ache in her hand was gone", "watched the fire die" or "What Ada Cannot See"."""
    key, first = match.key, match.key.sentence.tokens[0]
    is_only_the_place = key.dep == "pobj" and key.word(1) in ("is", "was") and key.head.head.is_noun
    is_watched = key.low == "die" and key.dep == "dobj"
    return (
        is_only_the_place
        or is_watched
        or (key.passage.paragraph.form is Form.HEADING and first.tag[0] == "W")
    )


def _is_individual(entity: Entity) -> bool:
    """Whether the words will mean the same one later: "Ada's mother" or "the mayor", but not "the man"."""
    if entity.is_named:
        return True
    if entity.owner:
        return entity.kind is Kind.ANIMAL or entity.noun in conditions.words("only_one")
    return entity.kind is Kind.PERSON and entity.noun in listed("ranks") | conditions.words("only_one")


def _is_singled_out(noun: Token) -> bool:
    """As "the ferryman" and "the canary" are in a tale that has just one."""
    is_general = noun.lemma in listed("general") | listed("general_animals")
    return noun.tag == "NN" and noun.word(-1) == "the" and not is_general


def _can_bear(state: State, bearer: Token) -> bool:
    """Whoever says or is told "I'm dead" or "you're blind" is not."""
    is_party = bearer.low in FIRST_PERSON | SECOND_PERSON
    if state is DEAD:
        is_mourned = bearer.low in SECOND_PERSON and bearer.head.low in ("been", "died")
        return (is_mourned or not is_party) and not (bearer.entity and bearer.entity.name == NARRATOR)
    return not (is_party and bearer.quoted and not state.parts)


def _is_discovery(word: Token) -> bool:
    """ "She was dead" is how prose often tells of a death. In a note it is only a status."""
    return not word.passage.in_bible and word.dep in ("acomp", "oprd", "advmod", "advcl")


def _side(match: Match) -> Token | None:
    return next((word for word in (*match.words, match.first.beside(-1)) if word and _is_side(word)), None)


def _is_side(word: Token) -> bool:
    following = word.beside(1)
    return word.low in _SIDES and following is not None and following.lemma in _LIMBS


def _value(state: State, match: Match, side: Token | None) -> str:
    return f"missing the {side.low} {side.word(1)}" if side else state.name


def _span(bearer: Token, match: Match) -> Span:
    """From whom it is about to what is said of them, unless they stand far apart."""
    is_near = abs(bearer.i - match.key.i) <= 6 and bearer.sentence is match.key.sentence
    name = [word for word in bearer.kids("compound", "poss", "det") if is_near]
    return Span.over(match.first, match.last, *name, *([bearer] if is_near else []))
