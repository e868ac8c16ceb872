"""What one passage shows of the names in it. The census is the sum of these."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.entries import Entry
from continuity_ls.reading.identity.names import (
    NICKNAME,
    Name,
    Naming,
    cue_name,
    is_vocative,
    is_word,
    name_of,
)
from continuity_ls.reading.identity.nouns import (
    LIVING,
    SUBJECTS,
    THIRD_PERSON,
    given_gender,
    governor,
    kind_of,
    listed,
    subject_of,
)
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form


class Cue(Enum):
    """A way that a name is used."""

    SEEN = auto()
    CERTAIN = auto()  # as only a name could be
    NARRATED = auto()  # in the manuscript, outside speech
    ADDRESSED = auto()
    LIVING = auto()  # speaks, thinks or has a body
    ACTS = auto()  # does or owns something, or has it done to it
    PLACE = auto()
    ARTICLE = auto()  # "the Albatross"
    SHE = auto()
    HE = auto()
    NOTED = auto()  # in the bible's text
    ENTRY = auto()  # heads a note, row or bullet


class Spelling(NamedTuple):
    text: str


class Source(NamedTuple):
    file: str
    heading: str


Clue = Cue | Spelling | Source | Kind  # a kind is the section that it is filed under
Sighting = tuple[Name, Clue]
_GENDER_CUES = {"f": Cue.SHE, "m": Cue.HE}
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
    if paragraph.speaker:
        name = cue_name(paragraph.speaker)
        yield from ((name, cue) for cue in (Cue.SEEN, Cue.CERTAIN, Cue.LIVING, Cue.NARRATED))
        yield name, Spelling(paragraph.speaker.title().partition("'S")[0])
    for naming in found:
        yield from ((naming.name, clue) for clue in _clues(naming, passage))
    if found or entries:
        yield from _genders(passage, found, entries[0].name if entries else None)


def _describes_someone(field: Passage) -> bool:
    """As "Pickles: a goblin" does, and "Cat: a tabby" does not."""
    said = (token for token in field.tokens if token.dep == "attr" and not token.is_supplied)
    return kind_of(field.paragraph.label.lower()) not in LIVING and any(
        kind_of(t.lemma) in LIVING for t in said
    )


def _clues(naming: Naming, passage: Passage) -> Iterator[Clue]:
    head, first = naming.head, naming.tokens[0]
    if head.tag == "JJ" and head.dep in ("amod", "acomp") and is_word(head.low):
        return
    yield Cue.SEEN
    yield Spelling(NICKNAME.sub("", naming.spelling))
    if len(naming.name.words) > 1:
        yield Source(passage.setting.document.file, passage.setting.scene.heading)
    if _is_certain(naming):
        yield Cue.CERTAIN
    if passage.in_bible:
        yield Cue.NOTED
    elif not head.quoted:
        yield Cue.NARRATED
    elif not naming.doubtful and is_vocative(first, naming.tokens[-1]):
        yield Cue.ADDRESSED
    if first.word(-1) in ("the", "a", "an") and head.dep != "compound":
        yield Cue.ARTICLE
    elif head.word(1) == "'s" and head.dep != "poss" and head.child("case") and head.dep != "attr":
        yield Cue.PLACE  # "at Luigi's"
    elif _is_living(head):
        yield Cue.LIVING
    elif head.dep == "pobj" and _is_placing(head.head):
        yield Cue.PLACE
    elif head.dep in ("poss", "dobj", "dative") or (
        head.dep in SUBJECTS and head.head.lemma not in ("be", "have")
    ):
        yield Cue.ACTS


def _is_certain(naming: Naming) -> bool:
    name, head, first = naming.name, naming.head, naming.tokens[0]
    if first.word(-1) in ("named", "called") and not head.text.isupper():
        return True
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
        is_set_off, is_full = naming.tokens[-1].word(1) in (",", "("), len(words) > 1
        signs = (
            is_set_off
            + is_full
            + (is_given or is_coined)
            + (head.head.lemma in listed("speech_verbs") and _is_living(head))
        )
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


def _is_placing(preposition: Token) -> bool:
    above = preposition.head.lemma
    if preposition.low in ("to", "from", "toward", "towards", "on"):
        return above in listed("travel") or (preposition.low == "from" and above == "be")
    return preposition.low in listed("placing") and above not in (
        "look",
        "glance",
        "stare",
        "smile",
        "grin",
        "nod",
    )


def _genders(passage: Passage, found: list[Naming], topic: Name | None) -> Iterator[Sighting]:
    """The pronouns that follow a name as subject, until someone else comes between."""
    heads = {naming.head: naming.name for naming in found}
    latest, subject, votes = topic, None, 0
    for token in passage.tokens:
        if token.quoted:
            continue
        if token in heads:
            if (
                token.dep in SUBJECTS
                or (token.dep == "poss" and token.head.dep in SUBJECTS)
                or token.word(-1) == "said"
            ):
                latest, subject, votes = heads[token], token, 0
            elif heads[token] != latest and not (token.dep == "pobj" and _is_placing(token.head)):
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
    if topic and passage.paragraph.label.lower() in ("gender", "sex", "pronouns"):
        stated = {
            lexicon.groups("identity", "genders").get(word)
            for word in re.findall(r"\w+", passage.paragraph.text.lower())
        }
        yield from [(topic, cue) for gender, cue in _GENDER_CUES.items() if gender in stated] * 20
