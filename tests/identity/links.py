"""Tests of identity write what they expect into the text: `she[Nadia]`, `she[]`, `{Nadia}“Hello.”`."""

import re

from continuity_ls.reading.passages import Span
from tests.stories import read

EXPECTED = re.compile(r"\[([^\]]*)\]|\{([^}]*)\}(?=“)")


def cast(*texts, **story):
    return read(*texts, **story).story.cast


def expect(text, *, note=False, **story):
    """Assert that each marked word means, and each marked speech is by, the one named."""
    plain = EXPECTED.sub("", text)
    engine = read(bible=plain, **story) if note else read(plain, **story)
    file = "bible/notes.md" if note else "manuscript/01.md"
    words = [
        (Span.over(token).place, token)
        for setting in engine.story.settings
        if setting.document.file == file
        for passage in setting.passages
        for token in passage.tokens
        if not token.is_supplied
    ]

    def actual(mark):
        at = len(EXPECTED.sub("", text[: mark.end() + 1])) - len(text[mark.end() : mark.end() + 1])
        if mark[2] is None:
            entity = next(token.entity for place, token in words if place.end == at)
            return f"[{entity.name if entity else ''}]"
        entity = next(token.speaker for place, token in words if place.start == at)
        return f"{{{entity.name if entity else ''}}}"

    assert EXPECTED.search(text)
    assert EXPECTED.sub(actual, text) == text
