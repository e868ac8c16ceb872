"""What a prompt or a description says that would account for a change, and whom it concerns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from canon_store import Change
from continuity_ls.memory.appearance import whose
from continuity_ls.memory.appearance.presence import governing, is_lacking
from continuity_ls.memory.appearance.vocabulary import GARMENTS, PARTS, senses
from continuity_ls.memory.aptness import is_part_of
from continuity_ls.memory.causes import change_told, is_leap
from continuity_ls.memory.scenery import is_scenery
from continuity_ls.memory.stakes import change_implied
from continuity_ls.memory.values import CLOTHES, Value
from continuity_ls.memory.wording import ahead, any_listed, behind, is_listed, listed
from continuity_ls.reading import modes
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token

_FOR_NOW = re.compile(
    r"(?i)\bfor (?:now|today|tonight|(?:just )?(?:(?:this|one|an?) (?:\w+ )?|the (?:next |whole )?)"
    r"(?:scene|shot|clip|take|night|day|afternoon|evening|hour|moment|weekend))\b"
    r"|\b(?:this (?:scene|shot|clip|once)|tonight|today|one (?:night|day)) only\b"
    r"|\bjust (?:for|this once)\b|\btemporar(?:y|ily)\b|\buntil (?:midnight|dawn|morning|sunrise)\b"
    r"|\b(?:briefly|momentarily|fleetingly|wears? off)\b"
    r"|\bfor (?:a (?:while|bit|second|minute|few \w+)|\w+ (?:seconds|minutes|hours))\b"
    r"|\blast(?:s|ing)? (?:only |just )?(?:an?|one|until|a few) "
    r"|\bwash(?:-out|able)\b|\b(?:will|that) wash(?:es)? out\b"
)
EVERYONE = frozenset[str]()


@dataclass(frozen=True, slots=True)
class Cue:
    word: Token
    change: Change
    subjects: frozenset[str]  # empty for everyone

    @property
    def passage(self) -> Passage:
        return self.word.passage


def cues(words: Iterable[Token], attribute: str, dimension: str) -> Iterator[Cue]:
    """The words that bear on an attribute, whoever's it is."""
    is_coloured = dimension.endswith("colour") or dimension == CLOTHES
    for word in words:
        if word.text.istitle() and word.is_named and word.low not in listed("feasts"):
            continue
        if is_coloured and is_scenery(word):
            yield Cue(word, Change.TEMPORARY, EVERYONE)
        elif is_leap(word, dimension):
            yield Cue(word, Change.EXPLAINED, EVERYONE)
        elif (change := change_told(word, attribute, dimension)) and not is_denied(word):
            yield Cue(word, as_timed(change, word), concerning(word))


def stakes(words: Iterable[Token], attribute: str, dimension: str) -> Iterator[Cue]:
    """Where a prompt names the feature itself."""
    for noun in words:
        if (change := change_implied(noun, attribute, dimension)) and _comes_about(noun):
            subjects = frozenset(entity.name for entity in _having_at_stake(noun) if entity)
            yield from [Cue(noun, as_timed(change, noun), subjects)] if subjects else []


def _comes_about(noun: Token) -> bool:
    is_unreal = any_listed(behind(noun), "mooting") or modes.stance(noun).negated
    return not is_unreal or any_listed(ahead(noun), "lasting")  # "his voice never recovers"


def _having_at_stake(noun: Token) -> Iterator[Entity | None]:
    before = behind(noun)
    yield whose.bearer(noun)
    is_a_gift = any(whose.is_someone(word) and whose.is_recipient(word) for word in before[:3])
    if not is_a_gift and (noun.low not in PARTS or noun.low == "voice"):
        yield whose.topic(noun)
    if any(word.low in ("him", "her") and word.tag == "PRP" for word in before):  # "dares him to lose it"
        yield next((word.entity for word in before if word.is_named), None)


def as_timed(change: Change, word: Token) -> Change:
    """What a prompt says of how long something lasts outweighs what is usual."""
    if is_for_now(word.passage):
        return Change.TEMPORARY
    return Change.EXPLAINED if any_listed(word.sentence.tokens, "lasting") else change


def outweighs(cause: Cue, passing: Cue) -> bool:
    """Dye outlasts the disguise that it is for, and a change of clothes the mud that led to it."""
    if cause.change is not Change.EXPLAINED or is_listed(passing.word, "scenes"):
        return False
    is_redressed = is_scenery(passing.word) and is_listed(cause.word, "redressing")
    return is_redressed or (cause.word.is_verb and is_listed(cause.word, "irreversible"))


def echoes(words: Iterable[Token], value: Value) -> Iterator[Cue]:
    """Where a prompt gives a part and then the value that it came out with: "has her hair done in blue"."""
    for word in (word for word in words if senses(value.dimension, [word]) & value.senses):
        part = next((each for each in behind(word) if is_part_of(each, value.attribute)), None)
        is_of_another = any(each.is_noun and each.lemma != "dye" for each in ahead(word, 1))
        if part is None or is_of_another or part.word(1) in ("is", "are", ":", ","):
            continue
        if (owner := whose.bearer(part)) and not (is_denied(word) or is_denied(part)):
            yield Cue(word, as_timed(Change.EXPLAINED, word), frozenset({owner.name}))


def is_for_now(passage: Passage) -> bool:
    return bool(_FOR_NOW.search(passage.paragraph.text))


def is_denied(word: Token) -> bool:
    """Whether it does not come about, or is undone: "refuses to dye it", "takes off the wig"."""
    clause = list(
        takewhile(lambda each: each.low not in (",", ";", "but", "and", "then", "so"), behind(word))
    )
    # But one "walks out of the salon" changed.
    is_worn_off = not (is_listed(word, "parlours") or any_listed(word.sentence.tokens, "lasting"))
    is_undone = word.is_noun and (is_lacking(word) or (is_worn_off and any_listed(clause[:4], "undoing")))
    is_done = word.tag == "VBZ" or word.word(-1) == "into"  # "talks her into dyeing it"
    is_mooted = any_listed([word, *(clause[:2] if is_done else clause)], "mooting")
    is_passed_by = word.is_noun and is_listed(governing(word), "bystanding")
    return modes.stance(word).negated or is_undone or is_mooted or is_passed_by


def concerning(cue: Token) -> frozenset[str]:
    """Whom a cue is about: "dyes Mara's hair" is about Mara, whoever does it."""
    if is_listed(cue, "scenes"):
        return EVERYONE
    named = [word for word in cue.sentence.tokens if whose.is_someone(word) and word.is_named]
    objects = [word for word in named if _is_done_to(word, cue) or whose.is_recipient(word)]
    pair = [word for word in named if word.i < cue.i and "and" in (word.word(1), word.word(-1))]
    feature = next((word for word in ahead(cue, 4) if word.low in PARTS or word.low in GARMENTS), None)
    if cue.word(-2) in listed("allowing") and (feature is None or feature.word(-1) != "'s"):
        objects = named[:1]  # "lets Mara cut his hair"
    if objects or len(pair) > 1:
        entities = [word.entity for word in objects or pair]
    elif len(named) == 1 and not any(word.low == "'s" for word in ahead(cue, 3)):
        entities = [named[0].entity]
    else:
        entities = [whose.bearer(feature) if feature else whose.topic(cue)]
    return frozenset(entity.name for entity in entities if entity)


def _is_done_to(mention: Token, cue: Token) -> bool:
    is_upon = mention.i == cue.i + 2 and cue.word(1) in ("on", "over", "upon", "into", "through", "to")
    return is_upon or (cue.is_verb and mention.i == cue.i + 1 and not is_listed(cue, "copying"))
