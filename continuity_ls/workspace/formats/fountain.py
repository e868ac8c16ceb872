"""A screenplay in Fountain, or in the Markdown that imitates it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from continuity_ls.workspace.documents import Form, Marker
from continuity_ls.workspace.formats.headings import BREAK, HASHES, Division, parse_heading
from continuity_ls.workspace.formats.prose import QUOTED
from continuity_ls.workspace.formats.scanning import (
    FOUNTAIN_COMMENTS,
    MARKDOWN_COMMENTS,
    MARKER_KEYS,
    Line,
    joined,
    marker_value,
    scan,
)
from continuity_ls.workspace.formats.scenes import Piece, Turn, asides
from continuity_ls.workspace.formats.wording import block, words
from continuity_ls.workspace.formats.wrapping import ends_sentence

SLUGLINE = re.compile(
    r"(?:#+ *)?[*_]*(?:(?:SCENE )?\d+[A-Z]?[ .:—–-]+)?[*_]*(?P<place>(?:INT|EXT|EST|I/E)[./ ])", re.IGNORECASE
)

_TITLE_KEY = re.compile(
    rf"(?i:title|credit|authors?|source|draft date|contact|episode|{'|'.join(MARKER_KEYS)}):"
)
_SCENE_NUMBER = re.compile(r" *#[\w.-]+#$")
_TIME_SHIFT = re.compile(
    r"(?:BEGIN |START |END (?:OF )?)?(?:FLASH ?(?:BACK|FORWARD)|DREAM|MONTAGE)\b|BACK TO\b"
)
_CAPTION = re.compile(r"(?:SUPER(?:IMPOSE)?|TITLE(?: CARD)?|CAPTION|CHYRON|CARD)\b ?[:—–-]")
_TRANSITION = re.compile(
    r"[A-Z' ]+ TO:$|FADE (?:IN|OUT|TO)\b|CUT TO\b|THE END\b|END OF\b|INTERCUT\b|(?:MOMENTS )?LATER\b"
)
_CUE = re.compile(r"@?(?P<name>[^()]{1,40}?) *(?P<extensions>(?:\([^()]*\) *)*)[:^ ]*$")
_PARENTHETICAL = re.compile(r"[*_]*\(.*\)[*_]*$")
_BOLD_CUE = re.compile(r"\*\*[^*]+\*\*:?(?: *[*_]?\([^()]*\)[*_]?)*:?")


def title_page(text: str, start: int) -> tuple[int, tuple[Marker, ...]]:
    """Where the title page ends, and the markers on it."""
    markers = []
    for index, line in enumerate(scan(text, start, FOUNTAIN_COMMENTS)):
        if not line.text or not (index or _TITLE_KEY.match(line.text)) or SLUGLINE.match(line.text):
            break
        key, _, value = line.text.partition(":")
        if key.lower() in MARKER_KEYS and value:
            markers.append(Marker(key.lower(), marker_value(value), line.start, line.end))
        start = line.end
    return start, tuple(markers)


def is_script(sample: Sequence[Line]) -> bool:
    """Whether text with no telling extension is laid out as a screenplay."""
    written = [line.text for line in sample if line.text]
    slugs = sum(bool(slug and slug["place"].isupper()) for slug in map(SLUGLINE.match, written))
    if slugs != 1:
        return slugs > 1
    return sum(len(text) < 60 and _cue(text) is not None for text in written) * 20 >= len(written)


@dataclass(frozen=True, slots=True)
class ScriptReader:
    in_markdown: bool = False

    def __call__(self, text: str, start: int) -> Iterator[Piece]:
        held: list[Line] = []
        for line in scan(text, start, MARKDOWN_COMMENTS if self.in_markdown else FOUNTAIN_COMMENTS):
            if self.in_markdown and (quoted := QUOTED.match(line.text)):
                line = line.after(quoted.end())
            if line.text or line.commented:
                held.append(line)
            elif held and not (self.in_markdown and _awaits_speech(held)):
                yield from self._element(held)
                held = []
        yield from self._element(held)

    def _element(self, lines: list[Line]) -> Iterator[Piece]:
        """What stands between two blank lines."""
        if not lines:
            return
        at = lines[0].origin
        written = [line for line in lines if line.text]
        lead: list[Piece] = []
        while written and (found := self._direction(written[0], at)) is not None:
            lead += found
            del written[0]
        yield from (piece for piece in lead if isinstance(piece, Turn))
        for line in lines:
            yield from asides(line, at)
        yield from (piece for piece in lead if not isinstance(piece, Turn))
        yield from _speech_or_action(written)

    def _direction(self, line: Line, at: int) -> list[Piece] | None:
        """A line that is neither action nor speech."""
        text = line.text
        bare = words(text.lstrip("#> "))
        if (slug := SLUGLINE.match(text)) or re.match(r"\.[^\W_]", text):
            line = line.after(slug.start("place") if slug else 1)
            return [Turn(at, is_slug=True), block(_SCENE_NUMBER.sub("", line.text), line.start, Form.SLUG)]
        if BREAK.match(text) or text.startswith("="):
            return []
        if text.startswith("#"):
            return self._section(line, at, bare)
        if _TIME_SHIFT.match(bare) and (bare.isupper() or ":" in bare):
            return [Turn(at), _slug(line)]
        if text.startswith(">") or _CAPTION.match(bare) or (_TRANSITION.match(bare) and bare.isupper()):
            return [_slug(line)]
        return None

    def _section(self, line: Line, at: int, bare: str) -> list[Piece]:
        heading = parse_heading(bare)
        opens = heading and heading.division is Division.CHAPTER
        turn = Turn(at, chapter=(bare, heading.number) if heading and opens else None)
        hashes = HASHES.match(line.text)
        title = line.after(hashes.end() if hashes else 1)
        return [turn, block(title.text, title.start, Form.HEADING)]


def _slug(line: Line) -> Piece:
    line = line.after(line.text.startswith(">"))
    return block(line.text.removesuffix("<"), line.start, Form.SLUG)


def _cue(text: str) -> re.Match[str] | None:
    cue = _CUE.match(words(text))
    if not cue or text.startswith(("!", "#")):
        return None
    is_name = cue["name"].replace("Mc", "").isupper() and not cue["name"].endswith(("!", "?", "—", ","))
    return cue if is_name or text.startswith("@") else None


def leads_to_speech(text: str) -> bool:
    """Whether a line is a cue or a parenthetical, so that the next is spoken."""
    is_cue = _cue(text) and not (_is_direction(text) or ends_sentence(text))
    return bool(is_cue or _PARENTHETICAL.match(text))


def _is_direction(text: str) -> bool:
    return any(pattern.match(words(text)) for pattern in (SLUGLINE, _TIME_SHIFT, _CAPTION, _TRANSITION))


def _awaits_speech(lines: list[Line]) -> bool:
    """Whether these are a bold cue and its parentheticals, which Markdown may part from the speech."""
    first = lines[0].text
    is_cue = bool(_BOLD_CUE.fullmatch(first)) and _cue(first) is not None and not _is_direction(first)
    return is_cue and all(_PARENTHETICAL.match(line.text) for line in lines[1:])


def _speech_or_action(lines: list[Line]) -> Iterator[Piece]:
    if not lines:
        return
    first = lines[0]
    if len(lines) > 1 and (cue := _cue(first.text)):
        yield from _speech(cue, lines[1:])
    elif (bold := _BOLD_CUE.match(first.text)) and ":" in bold[0] and (cue := _cue(bold[0])):
        yield from _speech(cue, [first.after(bold.end()), *lines[1:]])
    else:
        lines = [line.after(1) if line.text[0] in "!~" else line for line in lines]
        yield block(joined(lines), lines[0].start)


def _speech(cue: re.Match[str], lines: list[Line]) -> Iterator[Piece]:
    extensions = [cue["extensions"].strip()]
    runs: list[tuple[list[str], list[Line]]] = [(extensions, [])]
    for line in lines:
        if not _PARENTHETICAL.match(line.text):
            runs[-1][1].append(line)
        elif runs[-1][1]:
            runs.append(([*extensions[:1], words(line.text)], []))
        else:
            runs[-1][0].append(words(line.text))
    for aside, spoken in runs:
        if spoken:
            yield block(
                joined(spoken),
                spoken[0].start,
                Form.SPEECH,
                speaker=cue["name"],
                aside=" ".join(aside).strip(),
            )
