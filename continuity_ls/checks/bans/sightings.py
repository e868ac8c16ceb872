"""Where a scene shows a deed that the story rules out."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import is_denied
from continuity_ls.reading.deeds import Deed, signs
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.readers.limits.bans import Ban
from continuity_ls.reading.signs import Sign, acts_as_verb
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

B = TypeVar("B", bound=Ban)
Watched = dict[str, list[tuple[Deed, Sign]]]
_HABIT = lexicon.words("limits", "habit")
_DETERMINERS = frozenset({"a", "the", "his", "her", "my", "their", "of"})


@dataclass(frozen=True, slots=True)
class Sighting:
    deed: Deed
    words: tuple[Token, ...]  # its cue first
    is_bygone: bool = False  # it shows what someone has done or can do, and not what they are doing

    @property
    def cue(self) -> Token:
        return self.words[0]

    @property
    def span(self) -> Span:
        return Span.over(*self.words)

    @property
    def trust(self) -> float:
        return modes.stance(self.cue).given.trust

    @property
    def is_habitual(self) -> bool:
        return self.cue.sentence.has(_HABIT)

    @property
    def doers(self) -> list[Token]:
        """Who does it, or, for a thing, whose it is."""
        return [_whole(doer) for doer in _doers(self.cue)] if self.deed.verb else _owners(self.cue)


def _doers(cue: Token) -> list[Token]:
    if acts_as_verb(cue) and (found := syntax.actors(cue)):
        return [doer for doer in dict.fromkeys((*found, *cue.kids("nsubj"))) if doer.quoted == cue.quoted]
    if lexicon.category(cue.lemma) == "body":
        return [cue]
    # The parser has missed the verb, so its subject is the last one mentioned.
    earlier = (word for word in cue.sentence.tokens if word.i < cue.i and word.quoted == cue.quoted)
    named = [word for word in earlier if word.entity and word.dep in ("nsubj", "compound", "ROOT")]
    return [] if syntax.is_passive(cue) else named[-1:]


def _whole(doer: Token) -> Token:
    """Her, for "her fingers", or for the tears of "tears ran down her face"."""
    if lexicon.category(doer.lemma) != "body" or doer.tag == "NNP":
        return doer
    return syntax.possessor(doer) or next((word for word in doer.sentence.tokens if word.dep == "poss"), doer)


def _owners(cue: Token) -> list[Token]:
    if not cue.is_verb:
        return [owner] if (owner := syntax.owner(cue)) else []
    seen = [*cue.kids("dobj"), *(who for verb in cue.kids("ccomp") for who in verb.kids("nsubj"))]
    return [syntax.possessor(noun) or noun for noun in seen]


@derived
def _watched(story: Story, family: type[Ban]) -> Watched:
    """The signs to look for, by their cues. It stays equal for as long as the same deeds are banned."""
    watched = defaultdict(list)
    for deed in sorted({ban.deed for ban in story.claims(family)}, key=str):
        for sign in signs(deed):
            for cue in sign.cues:
                watched[cue].append((deed, sign))
    return dict(watched)


@derived
def _bans(story: Story, family: type[Ban], deed: Deed) -> list[Ban]:
    return [ban for ban in story.claims(family) if ban.deed == deed]


def breaches(story: Story, setting: Setting, family: type[B]) -> Iterator[tuple[Sighting, B]]:
    """Each sighting of a banned deed in a scene, with each ban on that deed."""
    watched = _watched(story, family)
    for passage in story.passages(setting) if watched else ():
        for seen in _sighted(story, passage, family):
            for ban in _bans(story, family, seen.deed):
                is_bygone = seen.is_bygone or setting.in_bible
                if is_bygone and (not ban.from_birth or ban.in_bible):
                    continue
                if isinstance(ban, family) and ban.token.sentence is not seen.cue.sentence:
                    yield seen, ban


@derived
def _sighted(story: Story, passage: Passage, family: type[Ban]) -> tuple[Sighting, ...]:
    return tuple(_sightings(passage, _watched(story, family)))


def _sightings(passage: Passage, watched: Watched) -> Iterator[Sighting]:
    for cue in [token for token in passage.tokens if token.lemma in watched]:
        for deed, sign in watched[cue.lemma]:
            words = sign.shown_by(cue)
            if not words or (deed.verb and _is_a_noun(cue)):
                continue
            if all(_is_so(word, cue) for word in words):
                yield Sighting(deed, tuple(words))
            elif _is_within_their_power(cue):
                yield Sighting(deed, tuple(words), is_bygone=True)


def _is_within_their_power(cue: Token) -> bool:
    """ "Could swim like a fish", "used to play"."""
    stance = modes.stance(cue)
    if stance.negated or stance.hedged or not stance.given.trust or is_denied(cue):
        return False
    is_main = cue.head is cue or cue.dep == "relcl" or cue.quoted != cue.head.quoted
    is_able = stance.modal in ("can", "could") and is_main and not cue.sentence.has({"?", "if", "wish"})
    return is_able or not stance.supposed


def _is_so(word: Token, cue: Token) -> bool:
    stance = modes.stance(cue.head if cue.low == "without" else word)
    is_perceived = cue.lemma in ("see", "hear") and stance.modal in ("can", "could") and not stance.negated
    is_reported = stance.frame is modes.Mode.SAID and not word.quoted  # "she told them that she had"
    is_remote = stance.hedged or stance.long_ago or is_reported or stance.frame is modes.Mode.REMEMBERED
    return (stance.is_so or is_perceived) and not is_remote and word.word(-1) != "no"


def _is_a_noun(cue: Token) -> bool:
    """ "The drive", "a whistle"."""
    is_determined = cue.word(-1) in _DETERMINERS or cue.dep in ("amod", "pobj", "dobj")
    return is_determined and cue.tag != "VBD" and "verb" in lexicon.parts(cue.low) and cue.dep != "nsubj"
