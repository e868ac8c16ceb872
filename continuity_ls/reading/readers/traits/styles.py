"""Nouns that describe as they name: "her curls" are curly, "his crew cut" is short, "a baritone" is deep."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.readers.traits.describing import descriptions, is_modifier, listed
from continuity_ls.reading.readers.traits.features import HAIR_LENGTH, HAIR_TEXTURE, PITCH, features
from continuity_ls.reading.readers.traits.physique import SUGGESTED
from continuity_ls.reading.readers.traits.sitters import owner_of_part, sitter
from continuity_ls.reading.readers.traits.trait import Reading, Sign, Trait
from continuity_ls.reading.tokens import Token

_REGISTERS = lexicon.groups("traits", "registers")


@reads({"curl", "ringlet"})
def curls(noun: Token) -> Iterator[Trait]:
    if noun.tag == "NNS" and noun.child("poss") and (whose := owner_of_part(noun)):
        reading = Reading([noun], noun, is_given=True, is_literal=False)
        yield HAIR_TEXTURE.filled(whose, reading, "curly", ["curly"], Sign)


@reads({"cut", "crewcut", "bob"})
def haircut(noun: Token) -> Iterator[Trait]:
    is_bob = noun.text == "bob" and noun.tag == "NN" and noun.word(1) != "of" and not noun.child("nummod")
    is_style = is_bob or noun.low == "crewcut" or noun.word(-1) in listed("cuts")
    if is_style and (noun.child("poss", "amod") or not is_bob) and (whose := owner_of_part(noun)):
        yield HAIR_LENGTH.filled(whose, Reading([noun], noun, is_literal=False), "short", ["short"], Sign)
        for description in descriptions(noun):
            yield from features(whose, "hair", description)


@reads({"waist"})
def waist_length(waist: Token) -> Iterator[Trait]:
    """As in "her hair hung to her waist"."""
    verb = syntax.verb_of(waist)
    hair = syntax.subject(verb) if waist.word(-2) in ("to", "past", "below") else None
    if hair and hair.lemma in ("hair", "plait", "braid") and (whose := owner_of_part(hair)):
        yield HAIR_LENGTH.filled(whose, Reading([waist], hair, is_literal=False), "long", ["long"], Sign)


@reads(_REGISTERS.keys() - _REGISTERS.values())
def register(noun: Token) -> Iterator[Trait]:
    """As in "said in his thin treble" and "her voice was a contralto"."""
    voice = syntax.subject(noun.head) if noun.dep in ("attr", "acomp") else None
    is_voice = voice is not None and voice.lemma == "voice"
    is_spoken = noun.head.low == "in" and not is_modifier(noun)
    if whose := sitter(
        voice.child("poss") if voice and is_voice else noun.child("poss") if is_spoken else None
    ):
        reading, pitch = Reading([noun], noun, is_literal=False), _REGISTERS[noun.lemma]
        yield PITCH.filled(whose.doubted(1 if is_voice else SUGGESTED), reading, pitch, [pitch])
