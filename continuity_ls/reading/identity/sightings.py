"""What one passage shows of the names in it. The census is the sum of these."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.appositions import apposed_nouns
from continuity_ls.reading.identity.entries import Entry
from continuity_ls.reading.identity.names import (
    NICKNAME,
    Name,
    Naming,
    cue_name,
    is_given_as_narrator,
    is_headline,
    is_vocative,
    is_word,
    name_of,
)
from continuity_ls.reading.identity.nouns import (
    LIVING,
    THIRD_PERSON,
    gender_of,
    given_gender,
    governor,
    kind_of,
    listed,
    role_of,
    subject_of,
)
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.workspace.documents import Form


class Cue(Enum):
    """A way that a name is used."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and the census calls it most of all

    SEEN = auto()
    CERTAIN = auto()  # as only a name could be
    NARRATED = auto()  # in the manuscript, outside speech
    ADDRESSED = auto()
    LIVING = auto()  # speaks, thinks or has a body
    SPEAKS = auto()
    BESTIAL = auto()  # wags, has paws, or is called a dog
    ACTS = auto()  # does or owns something, or has it done to it
    PLACE = auto()
    ARTICLE = auto()  # "the Albatross"
    QUALIFIED = auto()  # "the Witch of the Fens", who may be one of several
    INNER = auto()  # not at the opening of a sentence
    SHE = auto()
    HE = auto()
    NOTED = auto()  # in the bible's text
    FEATURED = auto()  # opens a paragraph of the bible
    MOURNED = auto()  # in a note that speaks of a death
    ENTRY = auto()  # heads a note, row or bullet


class Spelling(NamedTuple):
    text: str


class Source(NamedTuple):
    file: str


Clue = Cue | Spelling | Source | Kind  # a kind is the section that it is filed under
Sighting = tuple[Name, Clue]
_GENDER_CUES = {"f": Cue.SHE, "m": Cue.HE}
_STATED_VOTES = 20
_MOST_VOTES = 3  # on gender, for one mention


def sightings(passage: Passage, found: list[Naming], entries: tuple[Entry, ...]) -> Iterator[Sighting]:
    paragraph = passage.paragraph
    for entry in entries:
        clues = Cue.ENTRY, Spelling(entry.spelling), entry.filed, Cue.CERTAIN if entry.founds else None
        yield from ((entry.name, clue) for clue in clues if clue)
    if paragraph.form in (Form.HEADING, Form.SLUG):
        return
    if entries and entries[0].name == name_of(paragraph.label) and _describes_someone(passage):
        yield entries[0].name, Cue.LIVING
    if entries and _is_personal(passage, entries[0]):
        yield entries[0].name, Cue.LIVING
    if paragraph.speaker:
        name = cue_name(paragraph.speaker)
        yield from ((name, cue) for cue in (Cue.SEEN, Cue.CERTAIN, Cue.LIVING, Cue.NARRATED))
        yield name, Spelling(paragraph.speaker.title().partition("'S")[0])
    is_title = bool(found) and is_headline(passage)
    for naming in found:
        if not (is_title and len(naming.name.words) > 1):
            yield from ((naming.name, clue) for clue in _clues(naming, passage))
    if passage.in_bible and any(map(_tells_of_own_death, passage.sentences)):
        yield from ((each.name, Cue.MOURNED) for each in entries[:1] or found[:1])
    if entries and paragraph.label.lower() in listed("gender_fields"):
        stated = {gender_of(word) for word in re.findall(r"\w+", paragraph.text.lower())} - {""}
        yield from [(entries[0].name, _GENDER_CUES[gender]) for gender in stated] * _STATED_VOTES
    if found or entries:
        yield from _genders(passage, found, entries[0].name if entries else None)


def _tells_of_own_death(sentence: Sentence) -> bool:
    """Unlike "her mother died"."""
    return any(word.word(-1) not in listed("kin") for word in sentence.find(listed("deaths")))


def _describes_someone(field: Passage) -> bool:
    """As "Pickles: a goblin" does, and "Cat: a tabby" does not."""
    if kind_of(field.paragraph.label.lower()) in LIVING:
        return False
    return any(kind_of(t.lemma) in LIVING for t in field.tokens if t.dep == "attr" and not t.is_supplied)


def _is_personal(note: Passage, entry: Entry) -> bool:
    """Whether a line under a plain word such as "Wren" tells of a person: "Eyes: grey", "She has…"."""
    is_plain = not entry.founds and is_word(entry.spelling.lower())
    opening = note.paragraph.label or note.paragraph.text.partition(" ")[0]
    return is_plain and opening.lower() in listed("personal_openings")


def _clues(naming: Naming, passage: Passage) -> Iterator[Clue]:
    head, first = naming.head, naming.tokens[0]
    if head.tag == "JJ" and head.dep in ("amod", "acomp") and is_word(head.low):
        return
    yield Cue.SEEN
    yield Spelling(NICKNAME.sub("", naming.spelling))
    if len(naming.name.words) > 1:
        yield Source(passage.setting.document.file)
    if _is_certain(naming):
        yield Cue.CERTAIN
    if not naming.doubtful:
        yield Cue.INNER
    if passage.in_bible:
        yield Cue.NOTED
        if is_given_as_narrator(naming):
            yield from (Cue.CERTAIN, Cue.LIVING)
        if not first.start and naming.tokens[-1].word(1) != "'s":
            yield Cue.FEATURED
    elif not head.quoted:
        yield Cue.NARRATED
    elif not naming.doubtful and is_vocative(first, naming.tokens[-1]):
        yield Cue.ADDRESSED
    if cue := _use(head, first):
        yield cue
    if cue is Cue.ARTICLE and naming.tokens[-1].word(1) == "of":
        yield Cue.QUALIFIED
    if not head.quoted and _speaks(naming):
        yield Cue.SPEAKS
    elif _is_bestial(naming):
        yield Cue.BESTIAL


def _speaks(naming: Naming) -> bool:
    head, first = naming.head, naming.tokens[0]
    before = first.beside(-2 if first.word(-1) == "the" else -1)
    verb = head.head if head.dep == "nsubj" else before if before and before.word(-1) == "”" else None
    return verb is not None and verb.lemma in listed("speech_verbs") and verb.sentence.has({"“", "”"})


def _is_bestial(naming: Naming) -> bool:
    head = naming.head
    if head.dep == "poss":
        return head.head.lemma in listed("animal_parts")
    if head.dep == "dobj" and head.head.lemma in listed("done_to_animals"):
        return True
    if head.dep == "nsubj":
        for verb in (head.head, *head.head.kids("conj", "advcl")):
            parts = (part for part in verb.kids("dobj") if part.word(-1) in ("his", "her", "its"))
            is_its = verb is head.head or not verb.child("nsubj")
            if is_its and (
                verb.lemma in listed("animal_verbs") or any(p.lemma in listed("animal_parts") for p in parts)
            ):
                return True
    nouns = () if head.quoted else apposed_nouns(naming.tokens, head)
    return any(kind_of(noun.lemma) is Kind.ANIMAL for noun in nouns)


def _use(head: Token, first: Token) -> Cue | None:
    """What a name's place in its sentence says of its kind."""
    if first.word(-1) in ("the", "a", "an") and head.dep != "compound":
        return Cue.ARTICLE
    if head.word(1) == "'s" and head.dep not in ("poss", "attr") and head.child("case"):
        return Cue.PLACE  # "at Luigi's"
    if _is_living(head):
        return Cue.LIVING
    if _is_placed(head):
        return Cue.PLACE
    is_doer = head.dep in SUBJECTS and head.head.lemma not in ("be", "have")
    return Cue.ACTS if is_doer or head.dep in ("poss", "dobj", "dative") else None


def _is_certain(naming: Naming) -> bool:
    name, head, first = naming.name, naming.head, naming.tokens[0]
    if first.word(-1) in ("named", "called") and not head.text.isupper():
        return True
    if not name.words and any(
        kind_of(noun.lemma) is Kind.ANIMAL for noun in apposed_nouns(naming.tokens, head)
    ):
        return True  # "her spaniel, Major"
    if not name.words:
        return name.title in listed("family") and not head.child("det", "poss") and not head.text.isupper()
    if first.word(-1) in ("the", "a") and len(name.words) == 1 and kind_of(name.words[0]) is Kind.PERSON:
        return False  # "the Bursar" describes
    return not naming.doubtful or _acts_as_name(naming)


def _acts_as_name(naming: Naming) -> bool:
    """Whether words whose first capital proves nothing are a name all the same."""
    head, words = naming.head, naming.name.words
    is_given, is_coined = bool(given_gender(words[0])), not is_word(words[0])
    if head.text.isupper():
        is_set_off = naming.tokens[-1].word(1) in (",", "(")
        speaks = head.dep == "nsubj" and head.head.lemma in listed("speech_verbs")
        signs = sum((is_set_off, speaks, len(words) > 1, is_given or is_coined))
        return not head.quoted and signs > 1 and len(words[0]) > 2
    if len(words) > 1:
        is_subject = head.dep in (*SUBJECTS, "poss") and "noun" in lexicon.parts(words[0])
        return is_given or (naming.tokens[0].tag == "NNP" and (is_coined or is_subject))
    if (before := naming.tokens[0].beside(-1)) and before.is_supplied:
        return (is_given and is_coined) or (head.dep == "attr" and kind_of(head.word(-2)) in LIVING)
    if is_coined:
        return head.dep in (*SUBJECTS, "poss") or (head.tag == "NNP" and (is_given or not head.quoted))
    if head.is_plural or head.children:
        return head.dep == "poss" and is_given
    is_called = head.dep == "nsubj" and any(kind_of(noun.lemma) in LIVING for noun in head.head.kids("attr"))
    is_alive = _is_living(head) and (head.tag == "NNP" or head.head.lemma in listed("speech_verbs"))
    return is_called or is_alive or (is_given and head.dep == "nsubj" and head.tag == "NNP")


def _is_living(head: Token) -> bool:
    above = head.head.lemma
    if head.dep == "poss":
        return lexicon.category(above) == "body" or above == "voice" or kind_of(above) is Kind.PERSON
    if head.dep == "nsubj":
        return above in listed("speech_verbs") or above in listed("living_verbs")
    return head.word(-1) == "said"


def _is_placed(head: Token) -> bool:
    preposition, above = head.head.low, head.head.head.lemma
    if head.dep != "pobj":
        return False
    if preposition in ("to", "from", "toward", "towards", "on"):
        return above in listed("travel") or (preposition, above) == ("from", "be")
    return preposition in listed("placing") and above not in listed("glances")


def _genders(passage: Passage, found: list[Naming], topic: Name | None) -> Iterator[Sighting]:
    """The pronouns that follow a name as subject, until someone else comes between."""
    heads = {naming.head: naming.name for naming in found}
    latest, subject, votes = topic, None, 0
    for token in passage.tokens:
        if token.quoted:
            continue
        if token in heads:
            if role_of(token) in ("subject", "inner subject", "subject's") or token.word(-1) == "said":
                latest, subject, votes = heads[token], token, 0
            elif heads[token] != latest and not _is_placed(token):
                votes = _MOST_VOTES
        elif (gender := THIRD_PERSON.get(token.low)) and latest:
            is_bound = subject is not None and subject_of(governor(token)) is subject
            if token.dep not in (*SUBJECTS, "poss") and not token.low.endswith("self"):
                votes = _MOST_VOTES  # "him" is someone else, who may be the next "he"
            elif votes < _MOST_VOTES or (is_bound and lexicon.category(token.head.lemma) == "body"):
                yield from [(latest, _GENDER_CUES[gender])] * (1 + is_bound)
                votes += 1 + is_bound
        elif token.tag == "NN" and token.dep not in ("attr", "appos") and kind_of(token.lemma) in LIVING:
            votes = _MOST_VOTES
