"""Places each scene in story time, by its marker, by what it says of its time, or by how it is told."""

import re
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process, utils

from canon_store import FIRST, LAST, Position
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Setting
from continuity_ls.story import events
from continuity_ls.story.datelines import Cue, Reach, Shift, cue
from continuity_ls.story.events import BACKSTORY, Anchor
from continuity_ls.story.story import Story, derived
from continuity_ls.story.unmarked import is_unmarked_flashback

_RELATION = re.compile(
    r"\b(before|after|during) (.+?)(?=,? (?:and |but )(?:before|after) |, (?:before|after) |$)", re.I
)
_UNDATED_PAST: Position = (-1.5,)
_FUTURE: Position = (1,)
_HALF_A_YEAR = 6  # months


@dataclass(frozen=True, slots=True)
class Era:
    """A stretch of time off the main line. Its scenes follow each other in reading order."""

    name: str
    earliest: Anchor = FIRST
    latest: Anchor | None = None  # None: no later than where it is read
    year: int | None = None
    opening: Setting | None = None  # sets apart flashbacks that have no name of their own


@derived
def era(story: Story, setting: Setting) -> Era | None:
    """The era that a scene is in, or None on the main line."""
    return _placed(story).eras.get(setting)


@derived
def year_anchor(story: Story, year: int) -> Position:
    """A position by which a year has passed: before the story, unless its dated scenes begin earlier."""
    years = _placed(story).years
    if not years or year <= years[0][0]:
        return events.dated(year)
    return next(((0, story.place(setting), 0) for later, setting in years if later > year), LAST)


@dataclass(slots=True)
class _Placed:
    """The manuscript, as far as it has been placed."""

    eras: dict[Setting, Era]
    years: list[tuple[int, Setting]]  # where the main line enters each year
    day: tuple[int, int] | None = None  # the last month and day given on the main line

    def enter(self, setting: Setting, said: Cue) -> None:
        """Go on along the main line."""
        if said.year and (not self.years or said.year > self.years[-1][0]):
            self.years.append((said.year, setting))
            self.day = None
        self.day = said.day or self.day

    def departure(self, setting: Setting, said: Cue) -> Era | None:
        """The era that a scene says it is in."""
        if said.shift is Shift.FORWARD:
            return Era("flash-forward", _FUTURE, _FUTURE, said.year, setting)
        if said.year and self.years and said.year < self.years[-1][0] and said.shift is not Shift.RETURN:
            return self._past_year(said.year)
        if said.shift is Shift.BACK:
            latest = _UNDATED_PAST if said.is_long_ago else None
            return Era(said.name or "flashback", FIRST, latest, said.year, None if said.name else setting)
        is_same_year = not (said.year and self.years and said.year > self.years[-1][0])
        if said.day and self.day and said.day < self.day and is_same_year:
            is_earlier = said.year or self.day[0] - said.day[0] < _HALF_A_YEAR
            return Era("an earlier day", opening=setting) if is_earlier else None
        return None

    def _past_year(self, year: int) -> Era:
        if year < self.years[0][0]:
            return Era(str(year), events.dated(year), (*events.dated(year), 1), year)
        following = next(setting for later, setting in self.years if later > year)
        before = next(setting for earlier, setting in reversed(self.years) if earlier <= year)
        return Era(str(year), (0, before.order, 0), (0, following.order, -1, year), year)


@derived
def _placed(story: Story) -> _Placed:
    placed = _Placed({}, [])
    manuscript = [setting for setting in story.settings if not setting.in_bible]
    cues = [cue(story, setting) for setting in manuscript]
    running, until = None, 0
    for at, (setting, said) in enumerate(zip(manuscript, cues, strict=True)):
        found = marked_era(story, setting.marked("when"))
        if found is None and (found := placed.departure(setting, said)):
            if at < until and running and said.shift is Shift.BACK and not (said.name or said.year):
                found = running
            elif (end := _end_of_reach(manuscript, cues, at)) > at + 1 or at >= until:
                running, until = found, end
        elif found is None:
            if said.shift is Shift.RETURN or said.year:
                until = at
            found = running if at < until else None
        if found is None and said.shift is Shift.NONE and is_unmarked_flashback(story, setting):
            found = Era("flashback", opening=setting)
        if found:
            placed.eras[setting] = found
        else:
            placed.enter(setting, said)
    return replace(placed, eras=_with_flash_forward(manuscript, cues, placed.eras))


def _end_of_reach(manuscript: list[Setting], cues: list[Cue], start: int) -> int:
    """The first scene that the cue of another no longer speaks for."""
    first, said = manuscript[start], cues[start]
    for at in range(start + 1, len(manuscript)):
        setting, later = manuscript[at], cues[at]
        is_new_file = setting.document.file != first.document.file
        is_return = later.shift is Shift.RETURN or (later.shift is Shift.LATER and later.is_long_ago)
        match said.reach:
            case Reach.SCENE:
                return at
            case Reach.CHAPTER if is_new_file or setting.chapter != first.chapter:
                return at
            case Reach.PART if later.opens_part:
                return at
            case Reach.SEQUENCE | Reach.ONWARD if is_return and not is_new_file:
                return at
            case Reach.SEQUENCE if is_new_file or later.shift is Shift.BACK:
                return _end_of_action(manuscript, start)
            case Reach.ONWARD if is_new_file:
                return at
    return _end_of_action(manuscript, start) if said.reach is Reach.SEQUENCE else len(manuscript)


def _end_of_action(manuscript: list[Setting], start: int) -> int:
    """The first scene of a script that does not run straight on from another."""
    later = range(start + 1, len(manuscript))
    return next(
        (at for at in later if "CONTINUOUS" not in manuscript[at].scene.title.upper()), len(manuscript)
    )


def _with_flash_forward(
    manuscript: list[Setting], cues: list[Cue], eras: dict[Setting, Era]
) -> dict[Setting, Era]:
    """When a book steps back for good right after its prologue, it is the prologue that is out of order."""
    first = next((at for at, setting in enumerate(manuscript) if setting in eras), 0)
    opening = manuscript[:first]
    if not opening or cues[first].reach is Reach.SCENE or any(said.shift is Shift.RETURN for said in cues):
        return eras
    is_prologue = all(
        re.search("prolog|prelude", f"{s.scene.heading} {s.document.file}", re.I) for s in opening
    )
    is_teaser = cues[first].reach is Reach.ONWARD and not cues[first].is_long_ago and not cues[first].year
    if not (is_prologue or is_teaser) or manuscript[first].marked("when"):
        return eras
    main = eras[manuscript[first]]
    later = dict.fromkeys(opening, Era("prologue", _FUTURE, _FUTURE))
    return {setting: found for setting, found in eras.items() if not _is_part_of(found, main)} | later


def _is_part_of(found: Era, main: Era) -> bool:
    return found == main or bool(found.year and main.year and found.year >= main.year)


@derived
def marked_era(story: Story, when: str) -> Era | None:
    """The era of a marker such as "before the siege" or "after the flood and before the trial"."""
    found = Era(when.lower())
    for relation, name in relations(when):
        anchor = find_event(story, name)
        if relation == "after":
            found = replace(found, earliest=anchor or FIRST)
        else:
            # Even before an unknown event, the scene is not on the main line.
            found = replace(found, latest=anchor or _UNDATED_PAST)
    return found if relations(when) else None


def relations(when: str) -> list[tuple[str, str]]:
    """ "after the flood and before the trial" as [("after", "the flood"), ("before", "the trial")]."""
    return [(relation.lower(), name.strip()) for relation, name in _RELATION.findall(when)]


@derived
def find_event(story: Story, name: str) -> Anchor | None:
    """When a named event takes place: by the timeline, else by any sentence that tells of it."""
    if name.isdigit():
        return events.dated(int(name[:9]))
    if (chapter := events.chapter_in(name)) is not None and (
        settings := events.chapter_settings(story, chapter)
    ):
        return (0, settings[0].order, 0)
    words = [word for word in re.findall(r"[^\W_]+", name.lower().replace("'s", "")) if _is_telling(word)]
    if not words:
        return None
    for event in sorted(events.happenings(story), key=lambda event: len(event.name)):
        said = {form for token in event.passage.tokens for form in (token.low, token.lemma)}
        if all(_forms(word) & said for word in words):
            return event.anchor
    lemmas = frozenset(max(sorted(_forms(word)), key=story.count) for word in words)
    # A note's subject may stand only in its heading.
    is_told = events.sentences_with(story, lemmas) or any(p.in_bible for p in story.with_all(*lemmas))
    return (events.narration(story, lemmas) or BACKSTORY) if is_told else None


def _is_telling(word: str) -> bool:
    return bool(lexicon.parts(word) or len(word) > 2) and word not in lexicon.words("notes", "articles")


def _forms(word: str) -> set[str]:
    return {lexicon.lemma(word, tag) for tag in ("NN", "NNS", "VBZ", "VBD", "VBG")}


def unknown(kind: str, name: str, known: list[str]) -> str:
    """Says that the story has no such event or branch, and suggests the nearest."""
    nearest = process.extractOne(name, known, scorer=fuzz.WRatio, processor=utils.default_process)
    return f"The story has no {kind} “{name}”" + (f"; the nearest is “{nearest[0]}”." if nearest else ".")
