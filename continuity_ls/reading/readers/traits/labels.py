"""Numbers and names by which someone is filed: "wears number 9", "room 12", "Class: Ranger"."""

from collections.abc import Iterator

from continuity_ls.reading import lexicon, numbers, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.identity.nouns import LIVING
from continuity_ls.reading.readers.traits.describing import before, listed
from continuity_ls.reading.readers.traits.individuals import bearer, person
from continuity_ls.reading.readers.traits.owners import holder
from continuity_ls.reading.readers.traits.trait import Reading, Slot, Trait
from continuity_ls.reading.tokens import Token

_NUMBERED = lexicon.groups("traits", "numbered")
_CUES = listed("lodging") | {*_NUMBERED, "wear"}
_REACH = 4  # words from a number to what it is on


@reads(numbers.is_number)
def identifying_number(word: Token) -> Iterator[Trait]:
    found = numbers.number_at(word) if word.sentence.has(_CUES) else None
    if not found or word is not found[1][-1] or numbers.is_ordinal(word.low):
        return
    number, words = found
    thing, owner = _numbered(words[0], word) or ("", None)
    if owner and (whose := person(owner)):
        slot = Slot(f"{thing} number", "number", f"'s {thing} number is")
        value = str(int(number))
        yield slot.filled(whose, Reading(words, word, is_given=owner.dep == "poss"), value, [value])


def _numbered(first: Token, last: Token) -> tuple[str, Token | None] | None:
    """What a number is the number of, and the word for whose that is."""
    verb = syntax.verb_of(last)
    subject = syntax.subject(verb)
    label = first.beside(-1)
    is_marked = first.word(-1) in ("number", "no.", "#")
    if verb.lemma == "be" and subject and first.head.lemma in ("be", "number"):
        named = [word for word in (*before(subject), subject) if word.lemma in _NUMBERED]
        if named:
            return _NUMBERED[named[0].lemma], holder(subject)
    if is_marked and verb.lemma == "wear":
        return "shirt", subject
    if verb.lemma in listed("lodging") and label and (place := _address(label, last)):
        return place, subject
    for noun in (last.beside(step) for step in range(1, _REACH)):
        if noun and _NUMBERED.get(noun.lemma) == "shirt" and (is_marked or last.word(1) == "on"):
            return "shirt", holder(noun)
    owned = label.beside(-2) if label and label.word(-1) == "," else label
    if owned and owned.lemma in _NUMBERED and owned.child("poss") and not last.head.is_plural:
        return _NUMBERED[owned.lemma], holder(owned)
    return None


def _address(label: Token, number: Token) -> str | None:
    """As in "in room 12", "at number 12", "at 12 Quay Street"."""
    if label.lemma in _NUMBERED:
        return _NUMBERED[label.lemma]
    following = number.beside(1)
    is_street = label.low == "at" and following is not None and following.text.istitle()
    return "house" if is_street or (label.low == "number" and label.word(-1) in ("at", "in")) else None


@reads(listed("fields") | {"favourite", "favorite"})
def field(word: Token) -> Iterator[Trait]:
    """As in "her guild was Weavers" and "Favourite flower: iris"."""
    noun = word.head if word.lemma.startswith("favo") else word
    verb = noun.head
    said = verb.child("attr", "acomp") if noun.dep == "nsubj" and verb.lemma == "be" else None
    whose = bearer(noun.child("poss"))
    if not (said and whose) or said.child("conj", "det"):
        return
    if noun.is_supplied and whose.entity.kind not in LIVING:
        return  # a place's "Type" or "Faction" is more often a column of a table that stands in its note
    reading = Reading([*said.kids("compound"), said], noun)
    if noun is not word or reading.text[:1].isupper():
        aspect = " ".join(each.low for each in (*before(noun), noun)).replace("favorite", "favourite")
        yield Slot(aspect, "field", f"'s {aspect} is").filled(whose, reading, reading.text, [said.lemma])
