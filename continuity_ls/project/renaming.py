"""Renames one of the cast across the manuscript and the bible."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote, unquote

from continuity_ls.engine import Engine
from continuity_ls.findings import Edit, Place
from continuity_ls.project.mentions import Mentioned, name_at, notes_on
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.names import is_word, name_of
from continuity_ls.story.locate import token_at
from continuity_ls.workspace.decisions import DECISIONS_FILE
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.sources import stem_of, suffix_of

_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '’.-]){0,80}")
_LINK = re.compile(r"\[\[(?P<wiki>[^\]|#\n]+)|\]\(<(?P<angled>[^>#\n]+)|\]\((?P<plain>[^)#\s]+)")


@dataclass(frozen=True, slots=True)
class Renaming:
    edits: tuple[Edit, ...]
    moves: dict[str, str]  # the notes that are named after them, and their new files


def renamable_at(engine: Engine, file: str, offset: int) -> Mentioned | None:
    """The name at an offset, without any title before it."""
    name = name_at(engine.story, file, offset)
    words = name_of(_composed(name.place.quote)).words if name else ()
    if not name or not words:
        return None
    place = name.place
    start = [word.start() for word in re.finditer(r"\S+", place.quote)][-len(words) :][0]
    return Mentioned(name.entity, Place(file, place.start + start, place.end, place.quote[start:]))


def rename(engine: Engine, name: Mentioned, new: str, may_move: bool) -> Renaming:
    """Put `new` for a name as written. Only the words that differ change, so a surname can stay."""
    new = _composed(" ".join(new.split()))
    if not _NAME.fullmatch(new):
        raise WorkspaceError(
            "A name starts with a letter, and holds only letters, spaces, hyphens and apostrophes."
        )
    if (other := engine.story.cast.by_name.get(name_of(new))) and other.name != name.entity.name:
        raise WorkspaceError(f"“{new}” already means {other.name}.")
    old = _composed(" ".join(name.place.quote.split()))
    if old.isupper():  # a cue
        names = " ".join(engine.story.cast.names_of(name.entity))
        spelt = re.search(re.escape(old), names, re.IGNORECASE)
        old, new = spelt[0] if spelt else old.title(), new.title() if new.isupper() else new
    renamer = _Renamer(engine, name.entity, _differences(old, new))
    return renamer.run(may_move) if old != new else Renaming((), {})


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _differences(old: str, new: str) -> dict[str, str]:
    olds, news = old.split(), new.split()
    if len(olds) == len(news):
        return {was: now for was, now in zip(olds, news, strict=True) if was != now}
    # A middle name comes or goes, but the given name and the surname also stand alone.
    ends = _differences(f"{olds[0]} {olds[-1]}", f"{news[0]} {news[-1]}") if olds[1:] and news[1:] else {}
    return {old: new} | ends


class _Renamer:
    def __init__(self, engine: Engine, entity: Entity, changes: dict[str, str]) -> None:
        self.story, self.snapshot, self.entity = engine.story, engine.snapshot, entity
        self.changes = {old.upper(): new.upper() for old, new in changes.items()} | changes
        spellings = {unicodedata.normalize(form, old) for old in self.changes for form in ("NFC", "NFD")}
        choices = "|".join(map(_loosely, sorted(spellings, key=len, reverse=True)))
        self.pattern = re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_]|[\u0300-\u036f])")
        others = [other for other in self.story.cast.entities.values() if other.name != entity.name]
        self.shared = {word for other in others if other.is_named for word in name_of(other.name).words}
        self.stems = {stem_of(entry.file) for entry in self.snapshot.files}
        self.new_stems: dict[str, str] = {}

    def run(self, may_move: bool) -> Renaming:
        moves = dict(self._moves()) if may_move else {}
        self.new_stems = {stem_of(old): stem_of(new) for old, new in moves.items()}
        files = dict.fromkeys(document.file for document in self.snapshot.documents if document.comment)
        return Renaming(tuple(edit for file in (*files, DECISIONS_FILE) for edit in self._edits(file)), moves)

    def _moves(self) -> Iterator[tuple[str, str]]:
        for file in {passage.setting.document.file for passage in notes_on(self.story, self.entity)}:
            stem = stem_of(file)
            spaced = re.sub("[-_]", " ", stem).title() if stem.islower() else stem
            named = self.story.cast.named(spaced)
            if named and named.name == self.entity.name and self.pattern.search(spaced):
                new = self._reworded(spaced)
                if stem.islower():
                    new = new.lower().replace(" ", next((mark for mark in "-_" if mark in stem), " "))
                if new not in self.stems:
                    yield file, new.join(file.rsplit(stem, 1))

    def _edits(self, file: str) -> Iterator[Edit]:
        text = self.snapshot.text(file)
        links = [link for link in _LINK.finditer(text) if self._leads_somewhere(link)]
        for link in links:
            yield from self._relinked(file, link)
        in_targets = {offset for link in links for offset in range(*link.span())}
        for found in self.pattern.finditer(text):
            if found.start() not in in_targets and self._is_theirs(file, found):
                place = Place(file, *found.span(), found[0])
                yield self._with_possessive(Edit(place, self._reworded(found[0])), text)

    def _reworded(self, text: str) -> str:
        plain = {old.replace("’", "'"): new for old, new in self.changes.items()}
        return self.pattern.sub(
            lambda old: plain[_composed(" ".join(old[0].split())).replace("’", "'")], text
        )

    def _is_theirs(self, file: str, found: re.Match[str]) -> bool:
        name = name_at(self.story, file, found.start())
        if name and found.start() < name.place.end:
            return name.entity.name == self.entity.name
        word, full = _composed(found[0]).lower(), self.entity.name
        around = _composed(found.string[max(found.start() - len(full), 0) : found.end() + len(full)])
        if " " in full and full.lower() in around.lower():
            return True
        # In prose, an unlinked "Will" is the verb. Labels, markers and front matter are not prose.
        is_common = is_word(word) and token_at(self.story, file, found.start()) is not None
        return word not in self.shared and not is_common

    def _with_possessive(self, edit: Edit, text: str) -> Edit:
        """ "Ines' boat" becomes "Mara's boat"."""
        place = edit.place
        mark = (
            token_at(self.story, place.file, place.end) if text[place.end : place.end + 1] in "'’" else None
        )
        if not mark or (mark.text, mark.tag) != ("'", "POS") or edit.text[-1] in "sS":
            return edit
        with_mark = Place(place.file, place.start, place.end + 1, text[place.start : place.end + 1])
        return Edit(with_mark, f"{edit.text}{text[place.end]}{'S' if edit.text.isupper() else 's'}")

    def _leads_somewhere(self, link: re.Match[str]) -> bool:
        """A wikilink to no file is only words."""
        return link.lastgroup != "wiki" or _stem(link) in self.stems

    def _relinked(self, file: str, link: re.Match[str]) -> Iterator[Edit]:
        """Follow a note that moves. If it stays, so does the link, and it is given the new name to show."""
        kind, stem = str(link.lastgroup), _stem(link)
        target, is_bare = link[kind], link.string.startswith("]]", link.end())
        place = Place(file, *link.span(kind), target)
        if stem in self.new_stems:
            moved = self.new_stems[stem].join(
                (unquote(target) if kind == "plain" else target).rsplit(stem, 1)
            )
            yield Edit(place, quote(moved) if kind == "plain" else moved)
        elif is_bare and self.story.cast.named(stem) == self.entity and self.pattern.search(stem):
            yield Edit(place, f"{target}|{self._reworded(stem)}")


def _loosely(name: str) -> str:
    """A pattern for a name that may be broken across lines, with either kind of apostrophe."""
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in name.split())


def _stem(link: re.Match[str]) -> str:
    name = unquote(link[str(link.lastgroup)]).rstrip("\\ ").rpartition("/")[2]
    return stem_of(name) if suffix_of(name)[1:].isalpha() else name
