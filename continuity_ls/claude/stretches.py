"""Divides a story into stretches small enough for one request, at places that an edit seldom moves."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from zlib import crc32

from continuity_ls.claude.questions import tokens_in
from continuity_ls.reading.passages import Passage, Setting, Span
from continuity_ls.reading.tokens import Sentence
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

Stretch = Sequence[Passage]
LONGEST = 3300  # tokens
_WORD = re.compile(r"\w+")


def manuscript(story: Story) -> list[Stretch]:
    """Each lies within one chapter, and has one place in time."""

    def frame(setting: Setting) -> object:
        marked = (setting.marked(key) for key in ("branch", "mode", "pov"))
        return setting.document.file, setting.chapter, era(story, setting), *marked

    runs = groupby((setting for setting in story.settings if not setting.in_bible), key=frame)
    return [stretch for _, settings in runs for stretch in divided([p for s in settings for p in s.passages])]


def divided(passages: Stretch) -> Iterator[Stretch]:
    if len(passages) < 2 or size(passages) <= LONGEST:
        yield from [passages] if passages else ()
        return
    # The cut goes by a paragraph's first words, not by its position, so edits above it leave it there.
    middle = range(max(len(passages) // 3, 1), 2 * len(passages) // 3 + 1)
    cut = min(
        middle, key=lambda at: (passages[at].index > 0, crc32(passages[at].paragraph.text[:16].encode()))
    )
    yield from divided(passages[:cut])
    yield from divided(passages[cut:])


def size(passages: Iterable[Passage]) -> int:
    return sum(tokens_in(passage.paragraph.text) + 2 for passage in passages)


def wording(passages: Iterable[Passage]) -> str:
    lines = []
    for number, passage in enumerate(passages):
        paragraph = passage.paragraph
        if number and not passage.index and not passage.setting.scene.title:
            lines.append("* * *")
        aside = f" ({paragraph.aside})" if paragraph.aside else ""
        lines.append(f"{paragraph.speaker}{aside}: {paragraph.text}" if paragraph.speaker else paragraph.text)
    return "\n".join(lines)


def sentences(span: Span) -> list[Sentence]:
    """A field's name lies in no sentence, and goes with them all."""
    return span.sentences or span.passage.sentences


def find(quote: str, passages: Iterable[Passage], start: int = 0) -> Span | None:
    """Where a quote stands, whatever its spacing, capitals and quotation marks."""
    wanted = _WORD.findall(quote.lower())
    for passage in passages if wanted else ():
        text = passage.paragraph.text
        found = list(_WORD.finditer(text, start)) if wanted[0] in text.lower() else []
        words = [word[0].lower() for word in found]
        for at, word in enumerate(words):
            if word == wanted[0] and words[at : at + len(wanted)] == wanted:
                return Span(passage, found[at].start(), found[at + len(wanted) - 1].end())
    return None
