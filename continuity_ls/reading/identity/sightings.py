"""What one passage shows of the names in it. The census is the sum of these."""

from collections.abc import Iterator
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

from continuity_ls.reading import lexicon
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, Naming, entry_names, is_word, name_of, namings
from continuity_ls.reading.identity.nouns import (
    LIVING,
    SUBJECTS,
    THIRD_PERSON,
    governor,
    is_vocative,
    kind_of,
    listed,
    subject_of,
)
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form


class Cue(Enum):
    """A way that a name is used."""

    SEEN = auto()
    CERTAIN = auto()  # where nothing else would have a capital
    NARRATED = auto()  # in the manuscript, outside speech
    ADDRESSED = auto()
    LIVING = auto()  # speaks, thinks or has a body
    ACTS = auto()  # is a subject, object or owner
    PLACE = auto()
    ARTICLE = auto()  # "the Albatross"
    SHE = auto()
    HE = auto()
    NOTED = auto()  # in the bible's text
    ENTRY = auto()  # heads a note, row or bullet
    FILED_PERSON = auto()  # an entry under "Characters"
    FILED_ANIMAL = auto()
    FILED_PLACE = auto()
    FILED_THING = auto()
    HEADS_I = auto()  # heads a chapter, in a passage that says "I"
    HEADS_SELF = auto()  # heads a chapter, in a passage that tells of them by name


class Sighting(NamedTuple):
    name: Name
    cue: Cue | str  # a string is a spelling


NARRATOR_NAME = Name("", ("i",))
_PLACING = frozenset({"in", "at", "into", "near", "outside", "across", "through", "around", "inside"})
_TRAVEL = frozenset(
    {"go", "come", "ride", "drive", "walk", "move", "sail", "fly", "travel", "return", "road"}
)
_CUES = {"f": Cue.SHE, "m": Cue.HE}


def sightings(passage: Passage, found: list[Naming]) -> Iterator[Sighting]:
    paragraph = passage.paragraph
    if passage.in_bible:
        yield from _entries(passage)
    if paragraph.form in (Form.HEADING, Form.SLUG):
        return
    if paragraph.speaker:
        name = name_of(paragraph.speaker)
        for cue in (Cue.SEEN, Cue.CERTAIN, Cue.LIVING, Cue.NARRATED, paragraph.speaker.title()):
            yield Sighting(name, cue)
    for naming in found:
        for cue in _cues(naming, passage):
            yield Sighting(naming.name, cue)
    yield from _genders(passage, found)
    if not passage.in_bible:
        yield from _narration(passage, found)


def namings_in(passage: Passage) -> list[Naming]:
    return [naming for sentence in passage.sentences for naming in namings(sentence)]


def _cues(naming: Naming, passage: Passage) -> Iterator[Cue | str]:
    head, first = naming.head, naming.tokens[0]
    if head.tag == "JJ" and head.dep in ("amod", "acomp") and is_word(head.low):
        return
    yield Cue.SEEN
    yield naming.spelling
    if not naming.doubtful or _acts_as_name(naming):
        yield Cue.CERTAIN
    if passage.in_bible:
        yield Cue.NOTED
    elif not head.quoted:
        yield Cue.NARRATED
    elif not naming.doubtful and is_vocative(naming.tokens[-1], first):
        yield Cue.ADDRESSED
    if first.word(-1) == "the" and head.dep != "compound":
        yield Cue.ARTICLE
    elif _is_living(head):
        yield Cue.LIVING
    elif head.dep in (*SUBJECTS, "poss", "dobj", "dative") or head.word(-1) == "with":
        yield Cue.ACTS
    if head.dep == "pobj" and _is_placing(head.head):
        yield Cue.PLACE


def _acts_as_name(naming: Naming) -> bool:
    """Whether a word whose capital proves nothing is a name all the same."""
    head = naming.head
    if head.text.isupper():
        return len(naming.tokens) > 1 and head.word(1) in (",", "(") and not head.quoted
    if head.is_plural and is_word(head.low):
        return False
    if not is_word(head.low):
        return head.dep in (*SUBJECTS, "poss") or (head.tag == "NNP" and not head.quoted)
    return _is_living(head) and (head.tag == "NNP" or head.head.lemma in listed("speech_verbs"))


def _is_living(head: Token) -> bool:
    above = head.head.lemma
    if head.dep == "poss":
        return lexicon.category(above) == "body" or above == "voice" or kind_of(above) in LIVING
    if head.dep == "nsubj":
        return above in listed("speech_verbs") or above in listed("living_verbs")
    return head.word(-1) == "said"


def _is_placing(preposition: Token) -> bool:
    if preposition.low in ("to", "from", "toward", "towards"):
        return preposition.head.lemma in _TRAVEL or (
            preposition.low == "from" and preposition.head.lemma == "be"
        )
    return preposition.low in _PLACING and preposition.head.lemma not in listed("living_verbs")


def _genders(passage: Passage, found: list[Naming]) -> Iterator[Sighting]:
    """The pronoun that follows a name as subject, when no one else has come between."""
    if not found and not passage.in_bible:
        return
    heads = {naming.head: naming for naming in found}
    topics = topic_names(passage)
    latest: Name | None = topics[0] if topics else None
    subject = None
    for token in passage.tokens:
        if token.quoted:
            continue
        if naming := heads.get(token):
            if token.dep in SUBJECTS or (token.dep == "poss" and token.head.dep in SUBJECTS):
                latest, subject = naming.name, token
            elif not (token.dep == "pobj" and _is_placing(token.head)):
                latest = None
        elif gender := THIRD_PERSON.get(token.low):
            if latest and token.dep in (*SUBJECTS, "poss"):
                yield Sighting(latest, _CUES[gender])
                if token.dep == "poss" and subject and subject_of(governor(token)) is subject:
                    yield Sighting(latest, _CUES[gender])
            latest = None
        elif token.tag == "NN" and token.dep not in ("attr", "appos") and kind_of(token.lemma) in LIVING:
            latest = None


def heading_names(setting: Setting) -> list[Name]:
    """Whom a chapter's heading or file might be named after: "Chapter 3: Ines", "03-ines.md"."""
    stem = PurePosixPath(setting.document.file).stem
    parts = (setting.scene.heading, stem.replace("-", ":"))
    lasts = (
        part.replace("—", ":").replace("–", ":").replace(" - ", ":").rpartition(":")[2] for part in parts
    )
    return [name for last in lasts if 0 < len((name := name_of(last)).words) < 3]


def _narration(passage: Passage, found: list[Naming]) -> Iterator[Sighting]:
    says_i = any(token.text == "I" and not token.quoted for token in passage.tokens)
    told = {word for naming in found if not naming.head.quoted for word in naming.name.words}
    if says_i:
        yield Sighting(NARRATOR_NAME, Cue.SEEN)
    for name in heading_names(passage.setting):
        if not told.isdisjoint(name.words):
            yield Sighting(name, Cue.HEADS_SELF)
        elif says_i:
            yield Sighting(name, Cue.HEADS_I)


def _could_name(written: str) -> bool:
    words = written.lower().split()
    sections = lexicon.groups("identity", "sections")
    return 0 < len(words) < 6 and not any(word in listed("not_topics") or word in sections for word in words)


def entries(passage: Passage) -> list[str]:
    """What a passage of a note stands under, outermost first."""
    paragraph = passage.paragraph
    is_name_field = paragraph.label.lower() in listed("name_fields")
    own = paragraph.text if is_name_field or paragraph.form is Form.HEADING else paragraph.label
    return [*paragraph.trail, own] if own else list(paragraph.trail)


def topic_names(passage: Passage) -> tuple[Name, ...]:
    """Whom or what a passage of a note might be about, likeliest first."""
    if not passage.in_bible:
        return ()
    written = (entry_names(entry)[0] for entry in reversed(entries(passage)))
    names = (name_of(text) for text in written if _could_name(text))
    label = name_of(passage.paragraph.label)
    return tuple(name for name in names if name.words or name != label)


def _entries(passage: Passage) -> Iterator[Sighting]:
    sections = lexicon.groups("identity", "sections")
    topics = topic_names(passage)
    filed = ""
    for entry in entries(passage):
        written = entry_names(entry)[0]
        if (name := name_of(written)) in topics:
            yield Sighting(name, Cue.ENTRY)
            yield Sighting(name, written)
            if filed:
                yield Sighting(name, Cue[f"FILED_{Kind(filed).name}"])
            filed = ""
        else:
            filed = next((sections[word] for word in name_of(entry).words if word in sections), filed)
