"""Places each scene in story time, by its marker or by what its heading or first words say."""

import re
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process, utils

from canon_store import FIRST, Position
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Setting
from continuity_ls.story import events
from continuity_ls.story.events import BACKSTORY, Anchor
from continuity_ls.story.story import Story, derived

_SPAN = r"(?:years?|months?|weeks?|days?|hours?|decades?|winters?|summers?|centuries)"
_BACK_TITLE = re.compile(
    rf"\bflashback\b|\b{_SPAN} (?:earlier|ago|before|previously)\b|(?:^|[:—-] ?)(?:then|before)\W*$", re.I
)
_BACK_OPENING = re.compile(
    rf"\W*(?:[\w-]+ ){{1,3}}{_SPAN} (?:earlier|ago|before|previously)\s*(?:[,.:…—]|$)", re.I
)
_NOW = re.compile(r"\bpresent\b|\bend (?:of )?flashback\b|(?:^|[:—-] ?)(?:now|today)\W*$", re.I)
_RELATION = re.compile(
    r"\b(before|after|during) (.+?)(?=,? (?:and |but )(?:before|after) |, (?:before|after) |$)", re.I
)
_UNDATED_PAST: Position = (-1.5,)
_FUTURE: Position = (1,)
_DATELINE = 60  # characters


@dataclass(frozen=True, slots=True)
class Era:
    """A stretch of time off the main line. Its scenes follow each other in reading order."""

    name: str
    earliest: Anchor = FIRST
    latest: Anchor | None = None  # None: no later than where it is read
    year: int | None = None


@dataclass(frozen=True, slots=True)
class Cue:
    """What a scene says of its own time."""

    back: str = ""
    now: bool = False
    year: int | None = None


@derived
def era(story: Story, setting: Setting) -> Era | None:
    """The era that a scene is in, or None on the main line."""
    return _eras(story).get(setting)


@derived
def _eras(story: Story) -> dict[Setting, Era]:
    eras: dict[Setting, Era] = {}
    manuscript = [setting for setting in story.settings if not setting.in_bible]
    current, latest_year, chapter = None, 0, None
    for setting in manuscript:
        cue, opens = _cue(story, setting), chapter != (setting.document.file, setting.chapter)
        chapter = setting.document.file, setting.chapter
        if opens or cue.now:
            current = None
        found = current
        if marked := marked_era(story, setting.marked("when")):
            found = marked
        elif cue.year and cue.year < latest_year:
            found = Era(str(cue.year), events.dated(cue.year), (*events.dated(cue.year), 1), cue.year)
        elif cue.back:
            found = Era(cue.back, FIRST, _UNDATED_PAST, cue.year)
        elif cue.year:
            found, current, latest_year = None, None, cue.year
        if found and opens and not setting.marked("when") and not setting.document.is_script:
            current = found  # a chapter's heading speaks for all its scenes
        if found:
            eras[setting] = found
    return _with_flash_forward(manuscript, eras)


def _with_flash_forward(manuscript: list[Setting], eras: dict[Setting, Era]) -> dict[Setting, Era]:
    """When a book steps back right after its prologue, it is the prologue that is out of order."""
    prologue = [setting for setting in manuscript if "prologue" in setting.scene.heading.lower()]
    rest = manuscript[len(prologue) :]
    if prologue != manuscript[: len(prologue)] or not (prologue and rest and rest[0] in eras):
        return eras
    main = eras[rest[0]]
    later = dict.fromkeys(prologue, Era("prologue", _FUTURE, _FUTURE))
    return {setting: found for setting, found in eras.items() if found != main} | later


@derived
def _cue(story: Story, setting: Setting) -> Cue:
    texts = [passage.paragraph.text for passage in story.passages(setting)[:3]]
    titles = [setting.marked("when"), setting.scene.title]
    body = texts[1:] if setting.scene.title else texts[:2]
    titles += [text for text in body[:1] if _is_dateline(text)]
    titles += [text for text in body[:2] if text.upper().startswith(("SUPER", "TITLE"))]
    year = next(filter(None, map(events.year_in, titles)), None)
    if any(map(_NOW.search, titles)):
        return Cue(now=True, year=year)
    back = next(filter(None, map(_BACK_TITLE.search, titles)), None)
    if back is None and body and not body[0].startswith("“") and " had " not in body[0].partition(".")[0]:
        back = _BACK_OPENING.match(body[0])
    cue = Cue(back[0].lower().strip(" :—-,.") if back else "", year=year)
    return replace(cue, back="flashback") if setting.marked("mode").lower() == "flashback" else cue


def _is_dateline(text: str) -> bool:
    words = text.split()
    return len(text) < _DATELINE and not text.startswith("“") and sum(map(str.islower, words)) <= 3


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
    return (events.narration(story, lemmas) or BACKSTORY) if events.sentences_with(story, lemmas) else None


def _is_telling(word: str) -> bool:
    return bool(lexicon.parts(word) or len(word) > 2) and word not in lexicon.words("notes", "articles")


def _forms(word: str) -> set[str]:
    return {lexicon.lemma(word, tag) for tag in ("NN", "NNS", "VBZ", "VBD", "VBG")}


def unknown(kind: str, name: str, known: list[str]) -> str:
    """Says that the story has no such event or branch, and suggests the nearest."""
    nearest = process.extractOne(name, known, scorer=fuzz.WRatio, processor=utils.default_process)
    return f"The story has no {kind} “{name}”" + (f"; the nearest is “{nearest[0]}”." if nearest else ".")
