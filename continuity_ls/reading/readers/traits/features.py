"""Eyes, hair, beard, fur, skin, voice and build: "her grey eyes", "red-haired", "his voice was deep"."""

from collections.abc import Iterator
from typing import NamedTuple

from canon_store import Change
from continuity_ls.reading import lexicon
from continuity_ls.reading.claims import reads
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.readers.traits.bearers import Bearer, bearer, described_by, holder
from continuity_ls.reading.readers.traits.describing import before, descriptions, is_modifier, plain, valued
from continuity_ls.reading.readers.traits.trait import Reading, Trait, source
from continuity_ls.reading.tokens import Token


class Slot(NamedTuple):
    aspect: str
    dimension: str
    verb: str  # with the part, as a message has it


_SLOTS = {
    "eye": [Slot("eye colour", "eye_colour", "eyes are")],
    "hair": [
        Slot("hair colour", "hair_colour", "hair is"),
        Slot("hair length", "hair_length", "hair is"),
        Slot("hair texture", "hair_texture", "hair is"),
    ],
    "beard": [Slot("beard colour", "hair_colour", "beard is")],
    "moustache": [Slot("moustache colour", "hair_colour", "moustache is")],
    "eyebrow": [Slot("eyebrow colour", "hair_colour", "eyebrows are")],
    "fur": [Slot("colour", "coat_colour", "coat is")],
    "skin": [Slot("skin", "skin_colour", "skin is")],
    "voice": [Slot("voice pitch", "pitch", "voice is"), Slot("voice timbre", "timbre", "voice is")],
    "build": [Slot("build", "build", "build is")],
}
_PARTS = lexicon.groups("traits", "parts")
_ENDINGS = lexicon.groups("traits", "endings")
DYES = frozenset({"blue", "green", "pink", "purple"})
_BY_HAIR = lexicon.words("traits", "known_by_hair")


@reads({"colour", "color", "colouring", "coloring"})
def colour_field(label: Token) -> Iterator[Trait]:
    whose = bearer(label.child("poss")) if label.is_supplied else None
    if whose and whose.entity.kind is Kind.ANIMAL:
        for reading in descriptions(label):
            yield from features(whose, "fur", reading)


@reads(_PARTS)
def described_part(noun: Token) -> Iterator[Trait]:
    whose = None if is_modifier(noun) else bearer(holder(noun))
    if whose and (part := _part(noun, whose)):
        for reading in descriptions(noun):
            yield from features(whose, part, reading)


def _part(noun: Token, whose: Bearer) -> str | None:
    part = _PARTS[noun.lemma]
    if part == "eye":
        return part if noun.is_plural or noun.passage.in_bible else None
    if whose.entity.kind is Kind.ANIMAL:
        return part if part == "fur" else None
    if part == "fur":
        # A talking animal passes for a person, whose coat is another matter.
        return part if noun.low in ("fur", "flanks", "plumage") else None
    is_other_sense = noun.low in ("lock", "hairs", "brow") or (noun.low == "head" and noun.passage.in_bible)
    return part if whose.entity.kind is Kind.PERSON and not is_other_sense else None


@reads(lambda lemma: lemma in _ENDINGS or f"{lemma}ed" in _ENDINGS or f"{lemma}d" in _ENDINGS)
def compound_adjective(ending: Token) -> Iterator[Trait]:
    """ "Grey-eyed", "red-haired"."""
    if ending.low.endswith("ed") and ending.word(-1) == "-" and (whose := bearer(described_by(ending))):
        words = [word for word in before(ending)[-4:] if word.word(1) == "-"]
        yield from features(whose, _ENDINGS[ending.low], Reading(words, ending))


@reads(_BY_HAIR)
def known_by_hair(word: Token) -> Iterator[Trait]:
    """ "She was blonde", "Ines, a redhead"."""
    whose = (word.is_noun and word.dep != "compound" and bearer(word)) or bearer(described_by(word))
    if whose and whose.entity.kind is Kind.PERSON:
        yield from features(whose, "hair", Reading([word], word))


def features(whose: Bearer, part: str, description: Reading) -> Iterator[Trait]:
    for slot in _SLOTS[part]:
        if not (found := valued(description, slot.dimension)):
            continue
        reading, families = found
        reading = reading._replace(change=_change(part, reading, families))
        value = plain(reading.words[0]) if len(reading.words) == 1 else reading.text.lower()
        yield Trait(
            subject=whose.name,
            aspect=slot.aspect,
            value=value,
            dimension=slot.dimension,
            families=families,
            lead=f"{whose.name}'s {slot.verb}",
            worded=value,
            sure=whose.sure,
            **source(reading),
        )


def _change(part: str, reading: Reading, families: frozenset[str]) -> Change:
    """Eyes redden and darken with feeling, as skin pales and a voice rises. Hair is not green by mistake."""
    is_asserted = reading.about.i < reading.words[0].i
    if reading.about.passage.in_bible:
        return reading.change
    if part == "eye":
        is_darkened = is_asserted and "black" in families
        is_passing = families == {"red"} or is_darkened or reading.change is Change.EXPLAINED
    else:
        is_passing = part in ("skin", "voice") and is_asserted
    if is_passing:
        return Change.TEMPORARY
    is_dyed = part == "hair" and is_asserted and families <= DYES and reading.change is Change.UNEXPLAINED
    return Change.EXPLAINED if is_dyed else reading.change
