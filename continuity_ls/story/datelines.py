"""What a scene says of its own place in time, in its heading, sluglines, dateline or first words."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from pathlib import PurePosixPath

from continuity_ls.reading import lexicon
from continuity_ls.reading.dates import Date, Part, dates_in
from continuity_ls.reading.passages import Passage, Setting
from continuity_ls.reading.readers.time.present import is_dateline
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Form
from continuity_ls.workspace.formats.headings import Division, parse_heading

_LONG = r"years?|months?|decades?|winters?|summers?|centur(?:y|ies)"
_SPAN = rf"(?:(?P<long>{_LONG})|weeks?|fortnight|days?|nights?|hours?|minutes)"
_AGO = r"(?:earlier|ago|before|previously|prior)"
_ALONE = r"(?:^|[:.,(—–-] ?|\d )(?:{})\W*$"
_TIMED_BACK = re.compile(
    rf"\b(?:[\w-]+ )?{_SPAN} {_AGO}\b(?! [a-z]+ [a-z]+ [a-z])|\blast (?:summer|winter|year)\W*$", re.I
)
_THEN = re.compile(_ALONE.format("(?P<long>then|back then|before|(?:the )?past)|earlier|previously"), re.I)
_STRAND = re.compile(r"[\d -]*(?:then|now)", re.I)
_FLASHBACK = re.compile(r"\bflash ?-?backs?\b|[(—–-] ?memory\W*$|^memory\W", re.I)
_FORWARD = re.compile(r"\bflash ?-?forward\b|\bfrom now\W*$", re.I)
_RETURN = re.compile(
    r"\bend(?: of)? (?:the )?(?:flash|memory)|\bflash ?\w+ ends?\b|^\W*back to\b|\bpresent[ -](?:day|time)\b|"
    + _ALONE.format("(?:the )?present|now|today"),
    re.I,
)
_LATER = re.compile(rf"\b{_SPAN} later\b", re.I)
_COUNT = "|".join([*lexicon.words("numbers", "cardinals"), *lexicon.words("time", "counting"), r"\d+"])
_OPENS_BACK = re.compile(
    rf"\W*(?:(?:{_COUNT})[ -])*{_SPAN} {_AGO}(?:\s*[,.:…—]|$| (?-i:[A-Z]\w*|s?he|they|we)\b)", re.I
)
_LEADS_TO_DATE = re.compile(r"(?:it (?:was|is)|it's|the year (?:was|is)|back in|in|on)\b[\w ]{0,25}", re.I)
_RESUMES = re.compile(r"\b(?:now|today|tonight|these days|nowadays|since|this (?:morning|evening))\b", re.I)
_OPENING = 5  # paragraphs
_SHORT_SCENE = 25  # paragraphs


class Shift(Enum):
    NONE = auto()
    BACK = auto()
    FORWARD = auto()
    LATER = auto()
    RETURN = auto()


class Reach(Enum):
    """How far a cue speaks for the scenes after it."""

    SCENE = auto()
    CHAPTER = auto()
    PART = auto()
    SEQUENCE = auto()  # in a script: until a return, if one comes before the next flashback
    ONWARD = auto()  # in a script: until a return


@dataclass(frozen=True, slots=True)
class Cue:
    shift: Shift = Shift.NONE
    name: str = ""  # the same for scenes of one strand: "then", "ten years earlier"
    is_long_ago: bool = False  # rather than hours or days, which may fall within the story
    reach: Reach = Reach.SCENE
    year: int | None = None
    day: tuple[int, int] | None = None  # month and day
    opens_part: bool = False


@derived
def cue(story: Story, setting: Setting) -> Cue:
    passages = story.passages(setting)
    found = Cue()
    for text, reach in _titles(setting, passages):
        found = _dated(_shifted(found, text, reach), text, reach)
        found = replace(found, opens_part=found.opens_part or reach is Reach.PART)
    if setting.marked("mode").lower() == "flashback":
        return replace(found, shift=Shift.BACK)
    return _with_opening(found, passages) if found.shift is Shift.NONE else found


def _titles(setting: Setting, passages: list[Passage]) -> list[tuple[str, Reach]]:
    is_script = setting.document.is_script
    opens_file = bool(setting.document.scenes) and setting.scene is setting.document.scenes[0]
    own = Reach.CHAPTER if setting.scene.opens_chapter or opens_file else Reach.SCENE
    titles = [(setting.marked("when"), Reach.SCENE)]
    stem = re.sub(r"^\d\d\d\d$|_", " ", PurePosixPath(setting.document.file).stem)
    if opens_file and not is_script and (not setting.scene.title or _STRAND.fullmatch(stem)):
        titles.append((stem, own))
    opening = passages[:_OPENING]
    captions = [passage for passage in opening if passage.paragraph.form is Form.SLUG]
    for passage in dict.fromkeys([*takewhile(is_dateline, opening), *captions]):
        text = passage.paragraph.text
        heading = parse_heading(text)
        reach = Reach.PART if heading and heading.division is Division.PART else own
        titles.append((text, _reach_in_script(text) if is_script else reach))
    return titles


def _reach_in_script(text: str) -> Reach:
    is_caption = re.match(r"SUPER|TITLE|CAPTION|CHYRON|CARD", text, re.I) and not _FLASHBACK.search(text)
    return Reach.ONWARD if is_caption else Reach.SEQUENCE


def _shifted(found: Cue, text: str, reach: Reach) -> Cue:
    if _RETURN.search(text):
        return Cue(Shift.RETURN)
    if _FORWARD.search(text):
        return replace(found, shift=Shift.FORWARD, reach=reach)
    if back := _TIMED_BACK.search(text) or _THEN.search(text):
        name = back[0].lower().strip(' :.,()—–-"“”0123456789' if back.re is _THEN else "")
        reach = Reach.SEQUENCE if found.shift is Shift.BACK and reach is Reach.ONWARD else reach
        return replace(found, shift=Shift.BACK, name=name, is_long_ago=bool(back["long"]), reach=reach)
    if _FLASHBACK.search(text):
        return replace(found, shift=Shift.BACK, reach=reach)
    if found.shift is Shift.NONE and (later := _LATER.search(text)):
        return replace(found, shift=Shift.LATER, is_long_ago=bool(later["long"]))
    return found


def _dated(found: Cue, text: str, reach: Reach) -> Cue:
    for date in dates_in(text):
        year, month, day = date[Part.YEAR], date[Part.MONTH], date[Part.DAY]
        if year and _stands_alone(date, text):
            found = replace(found, year=year, reach=reach if found.shift is Shift.NONE else found.reach)
        if month and day:
            found = replace(found, day=(month, day))
    return found


def _stands_alone(date: Date, text: str) -> bool:
    """Unlike the number in "ROOM 1204" or "1600 HARBOUR ROAD"."""
    is_address = re.search(
        r"(?:room|suite|flight|apartment|apt\.?|no\.|unit|cell) $", text[: date.start], re.I
    )
    return len(date.parts) > 1 or not (is_address or re.match(r" [^\W\d]", text[date.end :]))


def _with_opening(found: Cue, passages: list[Passage]) -> Cue:
    """What the first sentence of narration adds: "Ten years earlier, …", "It was the spring of 1940"."""
    body = [passage for passage in passages if passage.paragraph.form is Form.PROSE]
    first = next((p for p in body[:_OPENING] if p.sentences and not is_dateline(p)), None)
    if first is None or first.sentences[0].tokens[0].quoted:
        return found
    sentence = first.paragraph.text[: first.sentences[0].tokens[-1].end]
    is_recap = "had" in sentence.split()
    resumes = any(_RESUMES.search(passage.paragraph.text.partition("“")[0]) for passage in body[:_OPENING])
    if back := _OPENS_BACK.match(sentence):
        is_aside = (is_recap or "ago" in back[0]) and (
            resumes or not back["long"] or len(body) > _SHORT_SCENE
        )
        name = back[0].lower().strip(" ,.:…—")
        return (
            found if is_aside else replace(found, shift=Shift.BACK, name=name, is_long_ago=bool(back["long"]))
        )
    for date in dates_in(sentence)[:1]:
        if date[Part.YEAR] and _LEADS_TO_DATE.fullmatch(sentence[: date.start]) and not (is_recap or resumes):
            return found if found.year else replace(found, year=date[Part.YEAR], reach=Reach.SCENE)
    return found
