"""Reading order, folder by folder, from front matter, names and headings."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from continuity_ls.workspace.documents import Problem
from continuity_ls.workspace.naming import AFTER_ALL, place_of, tokens_of
from continuity_ls.workspace.numbering import NUMBER, value_of
from continuity_ls.workspace.profiles import Profile
from continuity_ls.workspace.shapes import Shape
from continuity_ls.workspace.sources import REMEMBERED, stem_of

Place = tuple[int, ...]

_UNPLACED = (AFTER_ALL - 1,)  # after the numbered chapters, and before an epilogue
_NUMBER = re.compile(NUMBER)


@dataclass(frozen=True, slots=True)
class _Entry:
    """A file, or a folder with its files in order."""

    name: str
    files: Sequence[str]
    profile: Profile  # of its first file
    inner: Place = ()  # a folder's first place, for chapters that run on from one folder into the next
    is_folder: bool = False
    is_listed: bool = False


@lru_cache(REMEMBERED)
def natural(file: str) -> tuple[str, str]:
    """A key that sorts "9" before "10"."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(12), file.casefold()), file


def reading_order(
    files: Sequence[str], profiles: Mapping[str, Profile], ranks: Mapping[str, int]
) -> tuple[list[str], list[Problem]]:
    """The files in order, and any doubts. `ranks` holds the order that an index gives to some of them."""
    problems: list[Problem] = []

    def arranged(folder: str, files: Sequence[str]) -> tuple[list[str], Place]:
        entries, within = [], defaultdict(list)
        for file in files:
            name, slash, _ = file[len(folder) :].partition("/")
            if slash:
                within[name].append(file)
            else:
                entries.append(_Entry(stem_of(name), [file], profiles[file], is_listed=file in ranks))
        for name, own in within.items():
            ordered, inner = arranged(f"{folder}{name}/", own)
            entries.append(_Entry(name, ordered, profiles[ordered[0]], inner, True, ordered[0] in ranks))
        placed = sorted(
            zip(_places(entries), entries, strict=True), key=lambda p: (p[0], natural(p[1].files[0]))
        )
        problems.extend(_doubts(placed))
        first = placed[0][0] if placed else ()
        return [file for _, entry in placed for file in entry.files], () if first == _UNPLACED else first

    ordered, _ = arranged("", files)
    return _as_listed(ordered, ranks), problems


def _as_listed(ordered: list[str], ranks: Mapping[str, int]) -> list[str]:
    """The listed files take the places that they hold between them, in the order of their lists."""
    listed = iter(sorted((file for file in ordered if file in ranks), key=ranks.__getitem__))
    return [next(listed) if file in ranks else file for file in ordered]


def _places(entries: Sequence[_Entry]) -> list[Place]:
    """The first scheme that gives every entry a place of its own, or else the best place for each."""
    shared = _shared_words(entries)
    schemes: list[Callable[[_Entry], Place]] = [
        lambda entry: () if entry.is_folder else entry.profile.order,
        _by_name,
        _by_heading,
        lambda entry: _by_name(entry) or _by_digits(entry),
        lambda entry: _by_name(entry) or _by_word(tokens_of(entry.name)[shared:]),
        lambda entry: _by_letter(tokens_of(entry.name)[shared:]),
    ]
    for scheme in schemes:
        places = list(map(scheme, entries))
        if all(places) and len(set(places)) == len(places):
            return places
    return [_by_name(entry) or _by_heading(entry) or _UNPLACED for entry in entries]


def _shared_words(entries: Sequence[_Entry]) -> int:
    columns = zip(*(tokens_of(entry.name) for entry in entries), strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _by_name(entry: _Entry) -> Place:
    if place := place_of(entry.name):
        return (*place, *entry.inner[:1]) if entry.is_folder else place
    return entry.inner


def _by_heading(entry: _Entry) -> Place:
    heading = entry.profile.heading
    if not heading:
        return ()
    return place_of(heading.edge) if heading.number is None else (heading.number,)


def _by_digits(entry: _Entry) -> Place:
    return tuple(int(token) for token in tokens_of(entry.name) if token.isdecimal())


def _by_word(tokens: Sequence[str]) -> Place:
    number = _NUMBER.match(" ".join(tokens))
    return (value_of(number[0]),) if number else ()


def _by_letter(tokens: Sequence[str]) -> Place:
    return (ord(tokens[0]),) if tokens and len(tokens[0]) == 1 else ()


def _doubts(placed: Sequence[tuple[Place, _Entry]]) -> Iterator[Problem]:
    """One query for a folder in which some entry's place is only alphabetical."""
    written = [
        (place, entry) for place, entry in placed if entry.is_folder or entry.profile.shape is not Shape.EMPTY
    ]
    for (place, entry), (next_place, following) in pairwise(written):
        is_known = all(e.is_listed for e in (entry, following)) or AFTER_ALL in next_place or place < (0,)
        if not is_known and (place == next_place or next_place == _UNPLACED):
            yield Problem(
                following.files[0],
                f"Nothing shows where “{following.name}” belongs, so it is read after “{entry.name}”. "
                "To settle it, number the names or set `order` in continuity.toml.",
            )
            return
