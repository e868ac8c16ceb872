"""Reads a prompt and a description as one small scene, with the readers that read a manuscript."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from continuity_ls.memory.completing import Completer
from continuity_ls.memory.items import lines_of
from continuity_ls.memory.roster import Roster
from continuity_ls.project import workers
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.identity.nouns import given_gender
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Block, Document, Form, Paragraph, Role, Scene
from continuity_ls.workspace.snapshot import Snapshot

_SECTIONS = {Kind.PERSON: "Characters", Kind.ANIMAL: "Animals", Kind.PLACE: "Places", Kind.THING: "Objects"}
_ANYONE = re.compile(r"(?i)\b(?:an?|the) (?P<words>(?:[\w-]+ ){0,2}?)(?P<noun>man|woman|person|character)\b")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|they|his|her)\b")
_GENDERS = {"f": "She is here.", "m": "He is here."}


@dataclass(frozen=True, slots=True)
class Clip:
    """Each passage comes with its words as they were written."""

    prompt: dict[Passage, str]
    description: dict[Passage, str]
    guessed: dict[str, str]  # a name from the prompt, and the words such as "a man" that were taken for it


def read_clip(prompt: str, description: str, roster: Roster) -> Clip:
    completer = Completer(roster.names)
    asked = completer.lines(prompt)
    unseen = {name for line in asked for name in completer.names_in(line.text) if name not in description}
    named, guessed = _with_name(description, unseen, roster)
    seen = completer.lines(named)
    lines = [*asked, *seen]
    known = roster.mentioned_in(" ".join(line.text for line in lines))
    people = [*completer.listed, *(name for line in lines for name in _people_in(line.text, completer))]
    strangers = [Entity(name, Kind.PERSON) for name in people if name not in known and " " not in name]
    notes = _document("cast", Role.BIBLE, _notes(dict.fromkeys([*known.values(), *strangers])))
    story = Story(workers.parse)  # not the cache on disk, which clips would make grow without end
    story.update(
        Snapshot((notes, _document("clip", Role.MANUSCRIPT, (Paragraph(line.text) for line in lines))))
    )
    passages = story.settings[-1].passages
    return Clip(
        dict(zip(passages, lines_of(prompt), strict=False)),
        dict(zip(passages[len(asked) :], lines_of(description), strict=False)),
        guessed,
    )


def _people_in(text: str, completer: Completer) -> list[str]:
    """The names that are given names, or open a sentence. The rest may be places."""
    return [name for name in completer.names_in(text) if given_gender(name.lower()) or text.startswith(name)]


def _with_name(description: str, unseen: set[str], roster: Roster) -> tuple[str, dict[str, str]]:
    """A description that opens with "a man" means the prompt's, if it has only one that could be."""
    found = _ANYONE.search(description)
    if (
        not found
        or _PRONOUN.search(description[: found.start()])
        or lines_of(description[: found.start()])[1:]
    ):
        return description, {}
    other = {"man": "f", "woman": "m"}.get(found["noun"].lower())
    fitting = [name for name in unseen if roster.could_be_someone(name, unless=other)]
    if len(fitting) != 1:
        return description, {}
    name, rest = fitting[0], description[found.end() :]
    described = f"the {found['words']}{name}" if found["words"] else name
    rest = re.sub(rf"(?i)\bthe {found['noun']}\b", lambda _: name, rest)
    return description[: found.start()] + described + rest, {name: found[0].lower()}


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
