"""A writer's words with a little of their paragraph, and where to find them."""

from dataclasses import dataclass

from continuity_ls.findings import Place
from continuity_ls.project.records import Recorder
from continuity_ls.reading.passages import Setting, Span
from continuity_ls.story.locate import passage_at, setting_at
from continuity_ls.story.story import Story
from continuity_ls.workspace.snapshot import Snapshot

BIBLE = "Bible"


@dataclass(frozen=True, slots=True)
class Quote:
    before: str
    words: str
    after: str
    chapter: str
    address: str


def chapter_of(setting: Setting) -> str:
    if setting.in_bible:
        return BIBLE
    document = setting.document
    if document.is_script:
        return document.title or document.file.rpartition("/")[2].rpartition(".")[0]
    return f"Chapter {setting.chapter}" if setting.chapter else setting.scene.heading or "Opening"


class Quoter:
    def __init__(self, story: Story, snapshot: Snapshot) -> None:
        self._story, self._recorder = story, Recorder(snapshot)

    def span(self, span: Span, room: int = 90) -> Quote:
        """Some words with up to `room` characters on either side, free of the file's markup."""
        paragraph, start = span.passage.paragraph, max(span.start, 0)
        before, after = paragraph.text[:start], paragraph.text[span.end :]
        if len(before) > room:
            before = "…" + before[-room:].partition(" ")[2]
        if len(after) > room:
            after = after[:room].rpartition(" ")[0] + "…"
        if lead := paragraph.label or paragraph.speaker:
            before = f"{lead}: {before}"
        return Quote(before, span.text, after, chapter_of(span.passage.setting), self._address(span.place))

    def place(self, place: Place, room: int = 90) -> Quote:
        if span := self._span_at(place):
            return self.span(span, room)
        setting = setting_at(self._story, place.file, place.start)
        return Quote(
            "", place.quote, "", chapter_of(setting) if setting else "Settings", self._address(place)
        )

    def _span_at(self, place: Place) -> Span | None:
        # By its end, since a field's place may begin at the field's name.
        passage = passage_at(self._story, place.file, place.end - 1)
        if passage is None:
            return None
        start, end = place.start - passage.setting.start, place.end - passage.setting.start
        source = passage.block.source
        words = [t for t in passage.tokens if not t.is_supplied and start <= source(t.start, t.end)[0] < end]
        return Span.over(*words) if words else None

    def _address(self, place: Place) -> str:
        locator = self._recorder.locator(place)
        line, _ = self._recorder.lines(place.file).position(place.start)
        return f"{place.file}, {locator or f'line {line + 1}'}"
