"""Reads a prompt and a description as one small scene, with the readers that read a manuscript."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from continuity_ls.memory.appearance.vocabulary import FEATURES, GARMENTS, PARTS
from continuity_ls.memory.appearance.whose import is_someone, may_be_a_verb
from continuity_ls.memory.completing import Completer
from continuity_ls.memory.fields import one_to_a_line
from continuity_ls.memory.items import lines_of
from continuity_ls.memory.naming import shared_names
from continuity_ls.memory.roster import Roster
from continuity_ls.memory.wording import listed
from continuity_ls.reading import lexicon, parser
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity import Cast
from continuity_ls.reading.identity.nouns import given_gender
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Block, Document, Form, Paragraph, Role, Scene
from continuity_ls.workspace.snapshot import Snapshot

_SECTIONS = {Kind.PERSON: "Characters", Kind.ANIMAL: "Animals", Kind.PLACE: "Places", Kind.THING: "Objects"}
_GENDERS = {"f": "She is here.", "m": "He is here."}


@dataclass(frozen=True, slots=True)
class Clip:
    """Each passage comes with its words as they were written."""

    prompt: dict[Passage, str]
    description: dict[Passage, str]
    cast: Cast


def read_clip(prompt: str, description: str, roster: Roster) -> Clip:
    description = one_to_a_line(description)
    shared = shared_names(prompt, description)
    completer = Completer([*roster.names, *shared])
    asked, seen = completer.lines(prompt), completer.lines(description)
    lines = [*asked, *seen]
    opening = [name for line in lines for name in _people_in(line, completer)]
    passages, cast = _read(lines, _cast(lines, [*shared, *completer.listed, *opening], roster))
    return Clip(
        dict(zip(passages, lines_of(prompt), strict=False)),
        dict(zip(passages[len(asked) :], lines_of(description), strict=False)),
        cast,
    )


def _cast(lines: list[str], people: list[str], roster: Roster) -> list[Entity]:
    known = roster.mentioned_in(" ".join(lines))
    strangers = [Entity(name, Kind.PERSON) for name in people if name not in known and " " not in name]
    return list(dict.fromkeys([*known.values(), *strangers]))


def _read(lines: list[str], cast: list[Entity]) -> tuple[Sequence[Passage], Cast]:
    notes = _document("cast", Role.BIBLE, _notes(cast))
    scene = _document("clip", Role.MANUSCRIPT, (Paragraph(line) for line in lines))
    story = Story(parser.parse)  # not the cache on disk, which clips would make grow without end
    story.update(Snapshot((notes, scene)))
    passages = story.settings[-1].passages
    _mark_names(tokens_of(passages), {each.name: story.cast.named(each.name) or each for each in cast})
    _mend_tags(tokens_of(passages))
    return passages, story.cast


def _mark_names(words: Iterable[Token], cast: Mapping[str, Entity]) -> None:
    """The tagger makes one long noun of "Clay orders whiskey", and so hides a name that is known."""
    for word in words:
        is_a_term = word.text in GARMENTS or (word.word(1) in listed("footage") and word.text.istitle())
        if is_a_term and is_someone(word):
            word.entity = None  # "a jumper", "Dashcam footage"
        beside = (each for step in (-1, 0, 1) if (each := word.beside(step)) and each.text.istitle())
        if word.text in cast and not any(each.is_named for each in beside):
            word.entity = cast[word.text]
        if word.text in cast and word.is_named:
            word.tag = "NNP"


def _mend_tags(words: Iterable[Token]) -> None:
    """It also takes the verb of "Ada dresses for court" for a plural, and a rare plural for a singular."""
    for word in words:
        subject = word.beside(-1)
        if (
            word.tag == "NN"
            and not lexicon.senses(word.low)
            and lexicon.senses(lexicon.lemma(word.low, "NNS"))
        ):
            word.tag, word.lemma = "NNS", lexicon.lemma(word.low, "NNS")
        if (
            word.is_plural
            and may_be_a_verb(word.low)
            and subject
            and is_someone(subject)
            and subject.text.istitle()
        ):
            is_a_look = word.low in FEATURES or word.low in PARTS
            if not is_a_look or word.word(1) in listed("bounds") - {".", ";", "are", "were"}:
                word.tag, word.lemma, word.entity = "VBZ", lexicon.lemma(word.low, "VBZ"), None


def _people_in(text: str, completer: Completer) -> list[str]:
    """The names that are given names, or open a sentence. The rest may be places."""
    return [name for name in completer.names_in(text) if given_gender(name.lower()) or text.startswith(name)]


def tokens_of(passages: Iterable[Passage]) -> list[Token]:
    return [token for passage in passages for token in passage.tokens]


def _notes(cast: Iterable[Entity]) -> Iterator[Paragraph]:
    """A line or two of text is too little to tell a name from a word, so a bible says which are names."""
    for entity in cast:
        trail = _SECTIONS[entity.kind], entity.name
        yield Paragraph(entity.name, Form.HEADING, trail=trail[:1])
        if entity.gender:
            yield Paragraph(_GENDERS[entity.gender], trail=trail)


def _document(name: str, role: Role, paragraphs: Iterable[Paragraph]) -> Document:
    text, blocks = "", []
    for paragraph in paragraphs:
        blocks.append(Block(paragraph, len(text)))
        text += f"{paragraph.text}\n"
    return Document(name, role, text, (Scene(tuple(blocks)),), (0,))
