"""Eyes, hair, beard, fur, skin, voice and build: "her grey eyes", "red-haired", "his voice was deep"."""

from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.describing import (
    before,
    descriptions,
    is_modifier,
    listed,
    news,
    opener,
    valued,
)
from continuity_ls.reading.readers.traits.individuals import person
from continuity_ls.reading.readers.traits.physique import BUILD, COMPLEXION, HAIR_COLOUR, HEIGHT
from continuity_ls.reading.readers.traits.sitters import owner_of_part, portrayed
from continuity_ls.reading.readers.traits.trait import Bearer, Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

HAIR_LENGTH = Slot("hair length", "hair_length", "'s hair is")
HAIR_TEXTURE = Slot("hair texture", "hair_texture", "'s hair is")
PITCH = Slot("voice pitch", "pitch", "'s voice is")
_SLOTS = {
    "eye": [Slot("eye colour", "eye_colour", "'s eyes are")],
    "hair": [HAIR_COLOUR, HAIR_LENGTH, HAIR_TEXTURE],
    "beard": [Slot("beard colour", "hair_colour", "'s beard is")],
    "moustache": [Slot("moustache colour", "hair_colour", "'s moustache is")],
    "eyebrow": [Slot("eyebrow colour", "hair_colour", "'s eyebrows are")],
    "fur": [Slot("colour", "coat_colour")],
    "skin": [Slot("skin", "skin_colour", "'s skin is"), COMPLEXION],
    "face": [COMPLEXION],
    "nose": [Slot("nose", "nose", "'s nose is")],
    "shoulder": [Slot("shoulders", "shoulders", "'s shoulders are")],
    "voice": [PITCH, Slot("voice timbre", "timbre", "'s voice is")],
    "build": [BUILD, HEIGHT],
}
_PARTS = lexicon.groups("traits", "parts")
_ENDINGS = lexicon.groups("traits", "endings")


@reads(_PARTS)
def described_part(noun: Token) -> Iterator[Trait]:
    readings = [] if is_modifier(noun) else [*descriptions(noun), *_shared(noun)]
    whose = owner_of_part(noun) if readings else None
    if whose and noun.low == "coat" and whose.entity.kind is Kind.PERSON and not noun.passage.in_bible:
        whose = whose._replace(is_stranger=True)  # it counts only if they prove to be an animal
    if whose and _has_part(whose, noun):
        for reading in readings:
            # "Her red head" is her hair, but "her head, red with shame" is not.
            if not (reading.is_asserted and noun.lemma in ("head", "neck")):
                yield from features(whose, _PARTS[noun.lemma], reading)


def _shared(noun: Token) -> list[Reading]:
    """As in "brown hair and eyes"."""
    first = noun.beside(-2)
    is_paired = first is not None and noun.word(-1) == "and" and first.lemma in _PARTS
    run = before(first) if first and is_paired and not noun.child("nsubj") else []
    is_own = noun.word(1) in ("", ",", ".", ";", "and", "”")
    return [Reading(run, noun, is_literal=False)] if run and is_own else []


def _has_part(whose: Bearer, noun: Token) -> bool:
    """Whether a noun means the part that it can, said of this bearer."""
    part, kind = _PARTS[noun.lemma], whose.entity.kind
    if noun.low in ("forms", "figures", "frames", "feature"):
        return False  # of several people, or not of the body
    if part == "eye":
        # "A merry blue eye" is one of a pair, but "a black eye" is a bruise.
        is_odd = noun.word(-1) in ("black", "red") or noun.sentence.has(listed("odd_eyes"))
        return noun.low != "eye" or noun.passage.in_bible or not is_odd
    if part == "fur":
        # A talking animal passes for a person, whose coat is another matter.
        return kind is Kind.ANIMAL or noun.low in ("fur", "flanks", "plumage") or _may_be_a_pet(whose, noun)
    is_other_sense = noun.low in ("lock", "hairs", "brow") or (noun.low == "head" and noun.passage.in_bible)
    return kind is Kind.PERSON and not is_other_sense


def _may_be_a_pet(whose: Bearer, coat: Token) -> bool:
    return coat.low == "coat" and whose.is_stranger and whose.entity.is_named


@reads({lexicon.lemma(ending, tag) for ending in _ENDINGS for tag in ("JJ", "VBN")})
def compound_adjective(ending: Token) -> Iterator[Trait]:
    """As in "grey-eyed" and "red-haired"."""
    if ending.low in _ENDINGS and ending.low.endswith("ed"):
        words = [word for word in before(ending)[-4:] if word.word(1) == "-" and ending.word(-1) == "-"]
        if ending.low == "haired" and not words and (colour := ending.beside(-1)):
            words = [colour]  # it needs no hyphen, being no other word
        if words and (whose := portrayed(ending)):
            yield from features(whose, _ENDINGS[ending.low], Reading(words, ending, _is_definite(whose)))


def _is_definite(whose: Bearer) -> bool:
    start = opener(whose.word) if whose.word else None
    return start is not None and start.low in ("the", "that", "this")


@reads(listed("known_by_hair"))
def known_by_hair(word: Token) -> Iterator[Trait]:
    """As in "she was blonde" and "Ines, a redhead"."""
    if whose := (word.is_noun and word.dep != "compound" and person(word)) or portrayed(word):
        yield from features(whose, "hair", Reading([word], word, change=news(word), is_literal=False))


def features(whose: Bearer, part: str, description: Reading) -> Iterator[Trait]:
    for slot in _SLOTS[part]:
        found = valued(description, slot.dimension)
        if found and not _is_adverb(slot, found.reading):
            reading = found.reading._replace(change=_change(part, found.reading, found.families))
            is_patched = (
                part == "fur" and "white" in found.families and "and" in found.value.replace("-", " ").split()
            )
            yield slot.filled(whose, reading, found.value, {*found.families, *["piebald"] * is_patched})


def _is_adverb(slot: Slot, reading: Reading) -> bool:
    """As in "combed her hair straight back"."""
    following = reading.words[-1].beside(1)
    runs_on = following is not None and following.tag in ("RB", "RP", "JJ", "VBN")
    is_shape = slot.dimension in ("hair_length", "hair_texture")
    return is_shape and runs_on and reading.is_asserted and not reading.about.passage.in_bible


def _change(part: str, reading: Reading, families: frozenset[str]) -> Change:
    """Eyes redden and darken with feeling, as skin pales and a voice rises. Hair is not green by mistake."""
    if reading.about.passage.in_bible:
        return reading.change
    if part == "eye":
        is_darkened = "black" in families and (reading.is_asserted or reading.about.low in ("gaze", "stare"))
        is_passing = is_darkened or families == {"red"} or reading.change is Change.EXPLAINED
        return Change.TEMPORARY if is_passing else reading.change
    if not reading.is_asserted or reading.change is not Change.UNEXPLAINED:
        return reading.change
    if part == "hair" and families <= listed("dyes"):
        return Change.EXPLAINED
    return Change.TEMPORARY if part in ("skin", "voice") else Change.UNEXPLAINED
