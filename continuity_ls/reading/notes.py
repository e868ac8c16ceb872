"""Completes the shorthand of a bible into sentences, so that one set of readers serves notes and prose.

"Eyes: grey" is parsed as "Alex's eyes are grey", and "Can't swim" as "Alex can't swim". The added words have
no width in the source, and "Alex" stands in for whatever the note is about.
"""

from bisect import bisect_right
from dataclasses import dataclass

from continuity_ls.reading import lexicon
from continuity_ls.reading.fragments import WORD, is_function_word, starts_at_verb
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.shorthand import completed
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form, Paragraph

_TERSE = 20  # words


@dataclass(frozen=True, slots=True)
class Wording:
    """The text to parse, and the stretches of it that are the paragraph's own."""

    text: str
    own: tuple[tuple[int, int, int], ...] = ()  # (start here, start in the paragraph, length); () for all

    def restore(self, token: Token) -> None:
        """Move a token's offsets from this text to the paragraph's."""
        at = bisect_right(self.own, token.start, key=lambda stretch: stretch[0]) - 1
        here, there, length = self.own[max(at, 0)]
        if at < 0:
            token.start = token.end = -1
        elif token.start > here + length and token.text != "." and at + 1 < len(self.own):
            token.start = token.end = self.own[at + 1][1]  # it leads in to the next stretch
        else:
            token.start, token.end = (there + min(i - here, length) for i in (token.start, token.end))


def wording(paragraph: Paragraph, in_bible: bool) -> Wording:
    if not in_bible or paragraph.form is Form.HEADING:
        return Wording(paragraph.text)
    text = ""
    own: list[tuple[int, int, int]] = []
    for sentence in completed(paragraph):
        for piece in sentence:
            text += f"{piece.lead} " if piece.lead else ""
            own.append((len(text), piece.start, len(piece.words)))
            text += f"{_uncapitalised(piece.words) if piece.lead and not piece.is_name else piece.words} "
        text = text if text.endswith((". ", "! ", "? ", "” ")) else f"{text[:-1]}. "
    return Wording(text.rstrip(), tuple(own))


def is_discursive(passage: Passage) -> bool:
    """Whether a note runs on as an essay or a synopsis does, under no heading that promises rules."""
    paragraph = passage.paragraph
    if not passage.in_bible or paragraph.text.count(" ") < _TERSE:
        return False
    headings = " ".join((*paragraph.trail[-1:], paragraph.label)).lower()
    return lexicon.words("notes", "rulings").isdisjoint(WORD.findall(headings))


def _uncapitalised(words: str) -> str:
    first, second, *_ = [*WORD.findall(words), "", ""]
    is_name = (
        second.removesuffix("'s").istitle() and not is_function_word(first) and not starts_at_verb(words)
    )
    keeps_offsets = first[1:] == first[1:].lower() and len(words[:1].lower()) == 1
    is_common = is_function_word(first) or lexicon.parts(first.lower())
    return words[:1].lower() + words[1:] if is_common and keeps_offsets and not is_name else words
