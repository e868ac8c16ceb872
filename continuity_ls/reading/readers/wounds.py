"""Where someone is hurt, and how: "broke her left wrist", "the patch over his right eye"."""

from collections.abc import Iterator
from dataclasses import dataclass

from canon_store import Change
from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.bearers import bearers, is_denied, is_living
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.passages import Span
from continuity_ls.reading.phrases import Match, Phrases, expanded
from continuity_ls.reading.readers.conditions import Condition
from continuity_ls.reading.tokens import Token

_TOPIC = "wounds"
_REGIONS = {
    part: region
    for region in ("arm", "leg", "eye", "ear", "head", "trunk")
    for part in expanded(_TOPIC, f"<{region}>")
}
_SIDES = expanded(_TOPIC, "<side>")
# What is taken as known comes first, since "his broken arm" also has the words of "broke his arm".
_HARMS = [
    (harm, way == "done", Phrases(_TOPIC, row[way]))
    for way in ("known", "done")
    for harm, row in lexicon.data(_TOPIC)["harms"].items()
    if way in row
]
SOUND, HURT = "sound", "hurt"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Wound(Claim):
    harm: str
    part: str
    side: Token | None

    @property
    def region(self) -> str:
        return _REGIONS[self.part]

    @property
    def outcome(self) -> str:
        """The harm, fit to show. A deaf ear counts as lost, but is still there."""
        return next((word for word in self.span.text.lower().split() if word in ("blind", "deaf")), self.harm)

    @property
    def is_shown(self) -> bool:
        """Not where the same words give a lasting state, which says it better."""
        states = (claim for claim in self.passage.claims if isinstance(claim, Condition))
        return not any(state.subject == self.subject and state.span.overlaps(self.span) for state in states)


@reads(_REGIONS)
def wound(word: Token) -> Iterator[Wound]:
    found = next(((harm, done, m) for harm, done, phrases in _HARMS if (m := phrases.at(word))), None)
    if found is None or word.is_plural or is_denied(found[2].first):
        return
    harm, is_done, match = found
    side, bearer = _side(word), _sufferer(word, match)
    part = lexicon.groups(_TOPIC, "in_place_of").get(word.lemma, word.lemma)
    stance = modes.stance(word) if is_done else modes.stance(word).given
    if bearer and bearer.entity and bearer.entity.is_named and stance.is_so:
        yield Wound(
            subject=bearer.entity.name,
            aspect=f"{harm} {_REGIONS[part]}",
            value=f"{side.low} {part}" if side else part,
            token=word,
            span=Span.over(match.first, match.last, side or word),
            stance=stance,
            sure=bearer.sure,
            change=Change.EXPLAINED if is_done and stance.happens else Change.UNEXPLAINED,
            narrates=is_done,
            harm=harm,
            part=part,
            side=side,
        )


def _side(part: Token) -> Token | None:
    """ "Her left arm", "her left, broken arm", "the arm, the left one", and a note's "arm: left"."""
    before = (part.beside(-1), part.beside(-2))
    if side := next((word for word in before if word and word.low in _SIDES), None):
        return side if side.word(1) not in ("her", "his", "my", "the", "your") else None
    after = part.beside(3 if (part.word(1), part.word(2)) == (",", "the") else 2)
    is_said = after is not None and (after.word(1) in ("one", ".", ",") and after.word(-1) in ("the", "is"))
    return after if is_said and after and after.low in _SIDES else None


def _sufferer(part: Token, match: Match) -> Token | None:
    """Whose part it is. In "shot him in the arm" that is not the subject."""
    if not syntax.possessor(part):
        struck = [
            word
            for word in match.words
            if is_living(word) and (word.dep == "dobj" or word.word(1) in ("in", "on"))
        ]
        if struck:
            return struck[0]
    return next(iter(bearers(part)), None)
