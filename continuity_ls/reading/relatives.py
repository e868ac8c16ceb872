"""What a parent or spouse may be called by the rest of the family, whoever the word is linked to."""

from functools import cache, lru_cache

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.nouns import described, married_titles, plain
from continuity_ls.reading.phrases import expanded
from continuity_ls.reading.tokens import Token

ONLY_ONE = expanded("death_signs", "<only_one>")
SPOUSES = ("husband", "wife")
# The head of a family, and his wife, each go by the other's name: "Mrs Orr's husband".
_COUPLE = {"mr": ("Mrs", "husband"), "mrs": ("Mr", "wife")}
_TITLES = {"father": "mr", "husband": "mr", "mother": "mrs", "wife": "mrs"}


def as_relatives(noun: Token) -> tuple[str, ...]:
    """Ada Orr's "Mum" is "Ada Orr's mother" and "Mr Orr's wife". So is "Mrs Orr" the second."""
    kin, title = plain(noun.lemma), plain(noun.word(-1).rstrip("."))
    if title in _COUPLE and noun.is_named:
        return (_in_couple(title, noun.text),)
    if kin not in ONLY_ONE or noun.is_plural or noun.word(1) == "-" or noun.dep == "compound":
        return ()
    if owner := syntax.possessor(noun):
        return () if owner.is_noun and owner.text.islower() else relatives_of(owner.entity, kin)
    is_bare = noun.low in ("mater", "pater") or not noun.child("det", "prep", "compound")
    return relatives_of(noun.speaker, kin) if is_bare and noun.quoted and kin not in SPOUSES else ()


def relatives_of(owner: Entity | None, kin: str) -> tuple[str, ...]:
    if owner is None or not owner.is_named:
        return ()
    surname, title = _family(owner)
    # Mr and Mrs Orr are the couple, and any other Orr is taken for their child.
    shares_it = title == {"husband": "mrs", "wife": "mr"}.get(kin, "") or (kin == "wife" and not title)
    in_family = [_in_couple(_TITLES[kin], surname)] if surname and kin in _TITLES and shares_it else []
    return described(kin, owner.name).name, *in_family


@cache
def words_for(kin: str) -> frozenset[str]:
    """Every word that may stand for a relative: "husband" for a father too."""
    full = {kin, *(other for other, title in _TITLES.items() if title == _TITLES.get(kin))}
    short = lexicon.groups("identity", "short_forms")
    return frozenset(full | {word for word, long in short.items() if long in full})


def _in_couple(title: str, surname: str) -> str:
    other, kin = _COUPLE[title]
    return described(kin, f"{other} {surname}").name


@lru_cache(1 << 12)
def _family(who: Entity) -> tuple[str, str]:
    """Someone's surname, and the "mr" or "mrs" that they go by. Either may be empty."""
    has_surname = len(who.name.split()) > 1 and who.name[0].isupper()
    return who.name.split()[-1] if has_surname else "", max(who.titles | married_titles(who.name), default="")
