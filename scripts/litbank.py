"""Reads LitBank's labelled novel openings into passages.

LitBank (https://github.com/dbamman/litbank, CC BY 4.0) was labelled by David Bamman, Olivia Lewke and Anya
Mansoor (coreference), and by Matthew Sims and David Bamman (quotations). The folder must hold its `coref`,
`quotations` and `original` folders. The originals restore the paragraphs.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from diskcache import Cache

from continuity_ls.reading import parser
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.tokens import Token, sentences
from continuity_ls.workspace.documents import Document, Paragraph, Role, Scene

Place = tuple[int, int]  # sentence, word
QUOTE_MARKS = {"“", "”", '"', "‘", "’", "'", "``", "''", "`"}
CLINGS_LEFT = re.compile(r"""[,.;:!?)\]”’]|'(s|ll|ve|re|d|m)?$|n't$""", re.IGNORECASE)


@dataclass
class Book:
    name: str
    is_modern: bool = False
    settings: list[Setting] = field(default_factory=list)
    referents: dict[Token, str] = field(default_factory=dict)  # of the words that head mentions
    speakers: dict[Token, str] = field(default_factory=dict)  # of quoted words

    @property
    def tokens(self) -> list[Token]:
        return [
            token for setting in self.settings for passage in setting.passages for token in passage.tokens
        ]


@dataclass
class Draft:
    """A paragraph as its words are put back together."""

    text: str = ""
    places: dict[int, Place] = field(default_factory=dict)  # by offset

    def add(self, word: str, place: Place) -> None:
        if self.text and self.text[-1] not in "“‘([" and not CLINGS_LEFT.match(word):
            self.text += " "
        self.places.update(dict.fromkeys(range(len(self.text), len(self.text) + len(word)), place))
        self.text += word


def read_books(folder: Path) -> list[Book]:
    labels = sorted((folder / "coref").rglob("*_brat.ann"))
    return [_book(path, folder) for path in labels if "MENTION" in path.read_text("utf-8")]


def read_passages(paragraphs: Sequence[Paragraph], folder: Path) -> Setting:
    """A scene of these paragraphs. Its parse is kept in the folder."""
    texts = tuple(paragraph.text for paragraph in paragraphs)
    with Cache(folder / "parses") as cache:
        if texts not in cache:
            cache[texts] = parser.parse(texts)
        parses = cache[texts]
    setting = Setting(Document("story.txt", Role.MANUSCRIPT, "", (), ()), Scene(()))
    for paragraph, parse in zip(paragraphs, parses, strict=True):
        setting.passages.append(
            Passage(paragraph, sentences(paragraph.text, parse, paragraph), setting, len(setting.passages))
        )
    return setting


def _labelled(path: Path, span_row: str, label_row: str) -> list[tuple[Place, Place, str]]:
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()]
    labels = {row[1]: row[2] for row in rows if row[0] == label_row}
    for row in rows:
        if row[0] == "APPOS" and row[2] in labels:
            labels[row[1]] = labels[row[2]]
    spans = (row for row in rows if row[0] == span_row and row[1] in labels)
    return [((int(r[2]), int(r[3])), (int(r[4]), int(r[5])), labels[r[1]]) for r in spans]


def _book(path: Path, folder: Path) -> Book:
    name = path.stem.removesuffix("_brat")
    mentions = _labelled(path, "MENTION", "COREF")
    quotes = _labelled(next((folder / "quotations").rglob(path.name)), "QUOTE", "ATTRIB")
    lines = [line.split(" ") for line in path.with_suffix(".txt").read_text("utf-8").splitlines()]
    original = (folder / "original" / f"{name}.txt").read_text("utf-8", "replace")
    drafts = list(_drafts(lines, _paragraph_starts(lines, original), quotes))
    setting = read_passages([Paragraph(draft.text) for draft in drafts], folder)
    book = Book(name, settings=[setting])
    for draft, passage in zip(drafts, setting.passages, strict=True):
        places = {token: draft.places[token.start] for token in passage.tokens if token.start in draft.places}
        first, last = min(places.values()), max(places.values())
        for start, end, speaker in quotes:
            if start <= last and first <= end:
                book.speakers.update({t: speaker for t, at in places.items() if start <= at <= end})
        for start, end, referent in mentions:
            if first <= start <= last:
                words = [token for token, at in places.items() if start <= at <= end]
                book.referents.update({t: referent for t in words if t.head is t or t.head not in words})
    return book


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _paragraph_starts(lines: list[list[str]], original: str) -> set[Place]:
    letters, offsets = "", set()
    for paragraph in re.split(r"\n\s*\n", original[:200_000]):
        offsets.add(len(letters))
        letters += _letters(paragraph)
    starts, cursor = set(), 0
    for number, words in enumerate(lines):
        sentence = _letters("".join(words))
        if (
            sentence
            and (at := letters.find(sentence, cursor)) >= 0
            and (len(sentence) > 30 or at < cursor + 300)
        ):
            cursor = at + len(sentence)
            previous = -1
            for index, word in enumerate(words):
                if at in offsets and at != previous and (index == 0 or word[:1].isupper() or word == "“"):
                    starts.add((number, index))
                    previous = at
                at += len(_letters(word))
                if at == cursor:
                    break
    return starts


def _drafts(
    lines: list[list[str]], starts: set[Place], quotes: list[tuple[Place, Place, str]]
) -> Iterator[Draft]:
    opens, closes = {quote[0] for quote in quotes}, {quote[1] for quote in quotes}
    draft, in_speech = Draft(), False
    for number, words in enumerate(lines):
        for at, word in enumerate(words):
            place = number, at
            if place in starts and draft.places:
                yield draft
                draft = Draft("“" if in_speech else "")
            if place in opens:
                draft.add("“", place)
                in_speech = True
            is_possessive = word in ("'", "’") and words[at - 1].endswith("s") and place not in opens | closes
            if word.strip("_") and (word not in QUOTE_MARKS or is_possessive):
                draft.add(word.replace("’", "'").replace("--", "—").strip("_"), place)
            if place in closes:
                draft.add("”", place)
                in_speech = False
    yield draft
