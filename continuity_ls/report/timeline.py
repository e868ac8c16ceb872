"""Each character's and prop's state scene by scene, from the rulings that the checks themselves use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from canon_store import MAIN, Canon, Ruling, Verdict
from continuity_ls.findings import Place
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.passages import Setting
from continuity_ls.report.queries import Query, section
from continuity_ls.report.quotes import BIBLE, Quote, Quoter, chapter_of
from continuity_ls.story import canon, chronology, headwords
from continuity_ls.story.history import rulings
from continuity_ls.story.index import Mention
from continuity_ls.story.locate import setting_at
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

TURNS = ("drift", "changed", "established", "temporary", "uncertain", "repeated")  # the most notable first
_TURN_OF = {
    Verdict.NEW: "established",
    Verdict.CONSISTENT: "repeated",
    Verdict.EXPECTED: "changed",
    Verdict.TEMPORARY: "temporary",
}


@dataclass(frozen=True, slots=True)
class Column:
    """A scene of the manuscript or, as number 0, the whole bible."""

    number: int
    chapter: str
    title: str = ""
    era: str = ""  # "" on the main line
    branch: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    turn: str
    text: str
    quote: Quote
    query: int | None = None


@dataclass(frozen=True, slots=True)
class Stop:
    column: Column
    entries: list[Entry]
    state: list[str]  # what holds at the end of the scene

    @property
    def turn(self) -> str:
        return min((entry.turn for entry in self.entries), key=TURNS.index)


@dataclass(frozen=True, slots=True)
class Lane:
    subject: str
    kind: str
    present: list[int]  # the columns that mention it
    stops: list[Stop]


class Timeline:
    def __init__(self, story: Story, known: Canon, queries: Sequence[Query], quoter: Quoter) -> None:
        self._story, self._known, self._quoter = story, known, quoter
        self._scenes = [setting for setting in story.settings if not setting.in_bible and setting.has_text]
        self._columns = {setting: self._column(n, setting) for n, setting in enumerate(self._scenes, 1)}
        self.columns = [Column(0, BIBLE), *self._columns.values()]
        self._doubts = [
            q for q in queries if section(q.finding) == "contradiction" and q.finding.status == "open"
        ]

    def lanes(self) -> list[Lane]:
        """One for each subject of a fact or a query, the most present first."""
        entries: defaultdict[str, defaultdict[Column, list[Entry]]] = defaultdict(lambda: defaultdict(list))
        for subject, setting, entry in self._entries():
            entries[subject][self._columns.get(setting, self.columns[0])].append(entry)
        lanes = [self._lane(subject, own) for subject, own in entries.items()]
        return sorted(lanes, key=lambda lane: (lane.kind != "person", -len(lane.present), lane.subject))

    def _column(self, number: int, setting: Setting) -> Column:
        found, branch = era(self._story, setting), setting.marked("branch")
        title = setting.scene.title if setting.document.is_script else ""
        shown = "" if branch.casefold() == MAIN else branch
        return Column(number, chapter_of(setting), title, found.name if found else "", shown)

    def _entries(self) -> Iterator[tuple[str, Setting, Entry]]:
        """Every ruling, and then each query that is about something other than a stated fact."""
        shown = set()
        for history in canon.fact_histories(self._story):
            for ruling in rulings(self._story, history):
                claim = ruling.observation.value
                query = self._query_on(claim.span.place)
                shown.add((claim.subject, query))
                yield claim.subject, claim.passage.setting, self._entry(ruling, query)
        for doubt in self._doubts:
            finding = doubt.finding
            setting = setting_at(self._story, finding.place.file, finding.place.start)
            if setting and (finding.subject, doubt.number) not in shown:
                turn = "drift" if finding.is_alarm else "uncertain"
                yield finding.subject, setting, Entry(turn, finding.message, doubt.here, doubt.number)

    def _query_on(self, words: Place) -> int | None:
        for doubt in self._doubts:
            for at in (doubt.finding.place, *doubt.finding.repeats) if doubt.finding.is_alarm else ():
                if at.file == words.file and at.start < words.end and words.start < at.end:
                    return doubt.number
        return None

    def _entry(self, ruling: Ruling[Claim], query: int | None) -> Entry:
        claim = ruling.observation.value
        turn = "drift" if query else _TURN_OF.get(ruling.verdict, "uncertain")
        if turn == "established" and claim.begins and not claim.in_bible:
            turn = "changed"
        return Entry(turn, ": ".join(headwords.entry(claim)), self._quoter.span(claim.span), query)

    def _lane(self, subject: str, entries: dict[Column, list[Entry]]) -> Lane:
        entity = self._story.entity(subject)
        settings = {passage.setting for passage in self._story.reader.index[Mention(subject)]}
        present = sorted(self._columns[setting].number for setting in settings if setting in self._columns)
        stops = [
            Stop(column, entries[column], self._state(subject, column))
            for column in sorted(entries, key=lambda column: column.number)
        ]
        return Lane(subject, entity.kind if entity else "thing", present, stops)

    def _state(self, subject: str, column: Column) -> list[str]:
        words = self._scenes[column.number - 1].passages[-1].tokens if column.number else []
        facts = self._known.in_force(chronology.moment(self._story, words[-1]), subject) if words else []
        return list(dict.fromkeys(f"{fact.attribute}: {fact.value}" for fact in facts))
