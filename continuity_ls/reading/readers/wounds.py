"""Where someone is hurt, and how: "broke her left wrist", "the patch over his right eye"."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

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
_SIDE_AFTER = Phrases(_TOPIC, lexicon.data(_TOPIC)["side_after"])
# What is taken as known comes first, since "his broken arm" also has the words of "broke his arm".
_HARMS = [
    (harm, way == "done", Phrases(_TOPIC, row[way]))
    for way in ("known", "done")
    for harm, row in lexicon.data(_TOPIC)["harms"].items()
    if way in row
]
_PLAIN, _SIDED = (
    {
        word: harm
        for table in tables
        for harm, words in lexicon.data(_TOPIC)[table].items()
        for word in words.split()
    }
    for tables in (("plainly",), ("plainly", "with_a_side"))
)
_FAINT = expanded(_TOPIC, "<faint>")
_AWAY = ("out", "up", "forward", "down", "back", "across", "to", "into", "toward", "towards", "through")
_REACH, _HINTED = 7, 0.85  # words, and how sure such a reading is
SOUND, HURT = "sound", "hurt"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Wound(Claim):
    harm: str
    part: str
    side: Token | None
    is_hinted: bool = False  # by a word that only stands near the part
    is_faint: bool = False  # and that may mean no more than an ache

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
        is_said_better = any(
            each.subject == self.subject and each.span.overlaps(self.span) for each in states
        )
        return not (is_said_better or self.is_hinted)


@reads(_REGIONS)
def wound(word: Token) -> Iterator[Wound]:
    if not _is_a_part(word):
        return
    side = _side(word)
    told = next(((harm, done, m) for harm, done, phrases in _HARMS if (m := phrases.at(word))), None)
    found = told or _hinted(word, side)
    if found is None or is_denied(found[2].first):
        return
    harm, is_done, match = found
    bearer = _sufferer(word, match)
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
            sure=bearer.sure * (1 if told else _HINTED),
            change=Change.EXPLAINED if is_done and stance.happens else Change.UNEXPLAINED,
            narrates=is_done,
            harm=harm,
            part=part,
            side=side,
            is_hinted=not told,
            is_faint=not told and not _FAINT.isdisjoint((match.first.lemma, match.last.lemma)),
        )


def _is_a_part(word: Token) -> bool:
    """Not both hands, a shirt's collar or the foot of the stairs."""
    is_of_a_thing = word.word(1) == "of" and word.word(2) in ("the", "a") and word.word(-1) == "the"
    if word.lemma == "hand" and (word.word(-1) == "-" or (word.word(-2) == "in" and _is_full(word))):
        return False
    is_collar = word.lemma == "collar" and "bone" not in (word.word(1), word.word(2))
    return not (
        word.is_verb
        or word.is_named
        or is_of_a_thing
        or is_collar
        or (word.is_plural and word.lemma != "rib")
    )


def _is_full(hand: Token) -> bool:
    """ "With a bullet in his hand" mostly tells what he holds."""
    return not hand.sentence.has({"shoot", "wound", "stab", "bite"})


def _hinted(part: Token, side: Token | None) -> tuple[str, bool, Match] | None:
    """The nearest word of harm, short of another part of the body or the end of the clause."""
    harms = _SIDED if side else _PLAIN
    if not part.sentence.has(harms.keys()):
        return None
    found: list[Token] = []
    for way in (-1, 1):
        words = filter(None, (part.beside(way * step) for step in range(1, _REACH + 1)))
        near = takewhile(lambda word: word.text not in (";", "“", "”") and word.lemma not in _REGIONS, words)
        found += (word for word in near if word.lemma in harms and (side or _is_tied(word, part)))
    harm = min(found, key=lambda word: (harms[word.lemma] == HURT, abs(word.i - part.i)), default=None)
    if harm is None or _is_a_movement(harm, part) or not modes.stance(harm).given.is_so:
        return None
    is_done = harm.is_verb and harm.dep != "amod" and harms[harm.lemma] != HURT and harm.dep != "relcl"
    first, last = sorted((harm, part), key=lambda word: word.i)
    return harms[harm.lemma], is_done and not modes.stance(harm).earlier, Match(part, first, last, False)


def _is_a_movement(harm: Token, part: Token) -> bool:
    """ "Her right hand shot out", "he dragged it out with his left hand"."""
    is_doer = part.dep in ("nsubj", "compound") and part.head is harm and harm.word(1) in _AWAY
    is_tool = part.dep == "pobj" and part.head.low == "with" and harm.is_verb and harm.dep != "amod"
    is_of_another = any(
        noun is not part and noun.low != "it" and not is_living(noun) for noun in harm.kids("dobj")
    )
    is_held = part.lemma == "hand" and part.head.low in ("in", "with") and harm.dep == "dobj"
    return (
        is_doer or is_tool or is_held or (is_of_another and harm.lemma not in _PLAIN and harm.dep != "relcl")
    )


def _is_tied(harm: Token, part: Token) -> bool:
    """Whether the harm is said of the part itself, which is not just the hand that holds the bandage."""
    by = part.head if part.dep == "pobj" else None
    is_at = by is not None and by.head is harm and by.low != "with"
    return is_at or harm.head is part or (part.head is harm and part.dep != "npadvmod")


def _side(part: Token) -> Token | None:
    """ "Her left arm", "her left, broken arm", "the arm, the left one", and a note's "arm: left"."""
    before = (part.beside(-1), part.beside(-2))
    if side := next((word for word in before if word and word.low in _SIDES), None):
        return side if side.word(1) not in ("her", "his", "my", "the", "your") else None
    named = _SIDE_AFTER.at(part)
    return next((word for word in named.words if word.low in _SIDES), None) if named else None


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
