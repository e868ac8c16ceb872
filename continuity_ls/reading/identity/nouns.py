"""What a common noun says of its bearer, and the part that a phrase plays in its sentence."""

from functools import cache, lru_cache

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.shorthand import STAND_IN
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token

FIRST_PERSON = frozenset({"i", "me", "my", "mine", "myself", "i."})
SECOND_PERSON = frozenset({"you", "your", "yours", "yourself", "thou", "thee", "thy", "ye"})
THIRD_PERSON = {
    **dict.fromkeys(("she", "her", "hers", "herself"), "f"),
    **dict.fromkeys(("he", "him", "his", "himself"), "m"),
}
LIVING = (Kind.PERSON, Kind.ANIMAL)
_TANGIBLE = frozenset({"artifact", "food", "substance", "object", "plant", "body", "possession"})


@cache
def listed(name: str) -> frozenset[str]:
    return lexicon.words("identity", name)


def given_gender(word: str) -> str:
    """What a first name suggests: "f", "m", "either", or "" if it is not a known one."""
    return lexicon.groups("given_names", "genders").get(word, "")


def plain(noun: str) -> str:
    """The full form of a title or family word: "mother" for "mum"."""
    return lexicon.groups("identity", "short_forms").get(noun, noun)


def married_titles(*names: str) -> frozenset[str]:
    """Which of "mr" and "mrs" these names open with."""
    return frozenset({"mr", "mrs"}).intersection(
        name.lower().replace(".", "").partition(" ")[0] for name in names
    )


@lru_cache(1 << 14)
def gender_of(noun: str) -> str:
    if known := lexicon.groups("identity", "genders").get(plain(_stem(noun))):
        return known
    if noun.endswith(("woman", "girl", "maid")):
        return "f"
    return "m" if noun.endswith(("man", "boy")) and noun != "human" else ""


@lru_cache(1 << 15)
def kind_of(noun: str) -> Kind | None:
    """None for what cannot be pointed at."""
    noun = _stem(noun)
    category = lexicon.category(noun)
    if noun in listed("animals") or noun in listed("general_animals"):
        return Kind.ANIMAL
    if noun in listed("people") or noun in listed("general"):
        return Kind.PERSON
    if category == "animal" and not lexicon.is_a(noun, "animal"):
        return Kind.THING  # an egg, a feather
    if category in ("person", "animal"):
        return None if noun in listed("not_people") else Kind(category)
    if noun in listed("places") or category == "location" or lexicon.is_a(noun, "building"):
        return Kind.PLACE
    is_document = category == "communication" and lexicon.is_a(noun, "written communication")
    return Kind.THING if category in _TANGIBLE or is_document or noun in listed("vessels") else None


@lru_cache(1 << 14)
def could_be(noun: str, kind: Kind) -> bool:
    """In its commonest sense or, for a person or animal, in a rarer one."""
    if kind_of(noun) is kind:
        return True
    if kind is Kind.PERSON:
        return noun not in listed("not_people") and lexicon.is_a(noun, "person", most=3)
    return kind is Kind.ANIMAL and lexicon.is_a(noun, "animal", most=3)


def suits(noun: str, entity: Entity) -> bool:
    return could_be(noun, entity.kind) and {gender_of(noun), entity.gender} != {"f", "m"}


@lru_cache(1 << 14)
def described(noun: str, owner: str = "") -> Entity:
    name = f"{owner}'s {noun}" if owner else f"the {noun}"
    gender = gender_of(noun)
    return Entity(name, kind_of(noun) or Kind.THING, gender, noun, owner, is_named=False, leaning=gender)


def noun_of(token: Token) -> str:
    """A noun's lemma: "mother" for "mum", and "ex-wife" or "son-in-law" whole."""
    full = plain(token.lemma)
    noun = full if full in listed("family") else token.lemma
    if token.word(-1) == "-" and token.word(-2) in listed("prefixes"):
        return f"{token.word(-2)}-{noun}"
    if token.word(1) == "-" and token.word(2) == "in" and token.word(4) == "law":
        return f"{noun}-in-law"
    return noun


def _stem(noun: str) -> str:
    return noun.removesuffix("-in-law").rpartition("-")[2]


def subject_of(verb: Token) -> Token | None:
    """A verb's subject, which it may share with the verb that it hangs on."""
    while not (subject := verb.child(*SUBJECTS)) and verb.dep in ("conj", "xcomp", "advcl"):
        verb = verb.head
    return subject


def governor(token: Token) -> Token:
    """The nearest verb above a word, or else its sentence's root."""
    while token.head is not token:
        token = token.head
        if token.is_verb:
            break
    return token


def owner_of(noun: Token) -> Token | None:
    """As in "her sister" and "the sister of the miller"."""
    if (owner := noun.child("poss")) or noun.lemma not in listed("kin"):
        return owner
    return next((word.child("pobj") for word in noun.kids("prep") if word.low in ("of", "to")), None)


def is_stand_in(token: Token) -> bool:
    """Whether it was supplied for the topic of a note."""
    return token.is_supplied and token.text == STAND_IN


def role_of(token: Token) -> str:
    dep = token.dep
    if dep in SUBJECTS:
        if token.low in ("him", "her"):
            return "object"  # "let him in"
        verb = token.head
        return "subject" if verb.dep == "ROOT" or verb.dep == "conj" else "inner subject"
    if dep == "poss":
        return "subject's" if token.head.dep in SUBJECTS else "owner"
    return "object" if dep in ("dobj", "dative") else "oblique" if dep == "pobj" else "other"
