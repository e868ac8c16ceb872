"""A line of a note that names what it tells: "Eyes: grey", "**Ines** — pilot", "How old is he? 300."."""

import re
from collections.abc import Iterator

from continuity_ls.workspace.documents import Block, Form
from continuity_ls.workspace.formats.headings import is_title
from continuity_ls.workspace.formats.wording import HIDDEN, block, words

Trail = tuple[str, ...]

_ANY_JOINT = re.compile(r"[:=?—–\t*_]| -")
_BOLD = re.compile(r"(\*\*|__)(?P<label>[^*_].{0,100}?)\1(?P<joint>[ ]*(?:::?|[—–]|-+(?= )|[.,=]))?[ ]*")
_COLON = re.compile(r"(?P<label>[^:!?\"“]{1,70}?)[*_]*(?:::|:(?![/\d])|(?<!\d):(?=\d)| =(?= ))[*_]*[ ]*")
_DASH = re.compile(r"(?P<label>[^:!?\"“—–]{1,60}?)(?: +(?:[—–]|--?) +|—|\t+)")
_QUESTION = re.compile(
    r"(?:Q[:.] *)?(?P<label>(?:who|what|when|where|why|how|which|is|are|was|does|do|did|can|has|have|any)\b"
    r"[^.?!]{2,120}\?)[*_]*(?: +(?:A[:.] +)?|$)",
    re.IGNORECASE,
)
# Words before a colon that say something of their own: "It never snows here: the sea is too warm"
_STATEMENT = re.compile(
    r"(?:There (?:is|are) no|Nobody|No one|(?:The )?\w+ (?:cannot|can['’]t|never)) \w+ \w"
)
_SHORT_QUESTION = re.compile(r"(?P<label>[A-Z][\w' /]{1,30}\?) +")
_NEXT_FIELD = re.compile(
    r"(?: +[|·•/] +|(?<=[.;,]) +| {2,})(?=(?:\*\*)?[A-Z][\w/]*(?: [a-z]\w*){0,2}(?:\*\*)?::?(?:\*\*)? )"
)
_INLINE = re.compile(r"[\[(](?P<label>[\w *-]{1,40}):: *(?P<value>(?:\[\[[^\[\]]*\]\]|[^\[\]()])*)[\])]")
_BLANK = re.compile(
    r"[\W_]*(?:(?:tb[acd]|tk|todo|fixme)\b.*|n/?a|x{2,}|null|unknown|undecided|unspecified|placeholder"
    r"|not (?:yet )?(?:specified|stated|known|decided|given|set)\b.*"
    r"|to be (?:decided|determined|confirmed))?[\W_]*$"
    r"|\$?=|(?:INPUT|VIEW)\[|<[^<>]*>$|\[[^\[\]]*\]$|[^.!]*\?\)?$",
    re.IGNORECASE,
)
_TO_DO = re.compile(r"[\W_]*(?:TODO|TBD|TK|FIXME|A/N|(?i:to do|note to self|ideas?)(?= ?:))\b")
_SENTENCE_BREAK = re.compile(r"[a-z]{4}\. ")


def is_blank(value: str) -> bool:
    """Whether a value is empty, a placeholder, a query or the writer's question to themselves."""
    return bool(_BLANK.match(value))


def is_to_do(source: str) -> bool:
    return bool(_TO_DO.match(source))


def split_label(source: str) -> tuple[str, int] | None:
    """A line's label, and where its value begins."""
    if not _ANY_JOINT.search(source, 0, 130):
        return None
    if bold := _BOLD.match(source):
        label, rest = words(bold["label"]), source[bold.end() :]
        is_subject = rest[:1].islower() or rest[:1] in ("'", "’")
        if bold["joint"] or not is_subject or label.endswith((":", ".", "?")):
            return label.rstrip(":.,—– "), bold.end()
        return None
    if question := _QUESTION.match(source) or _SHORT_QUESTION.match(source):
        return words(question["label"]), question.end()
    found = [m for m in (_COLON.match(source), _DASH.match(source)) if m and not _SENTENCE_BREAK.search(m[0])]
    for match in sorted(found, key=lambda match: match.end()):
        label = words(match["label"])
        count = len(re.sub(r"\(.*\)", "", label).split())
        fits = count <= 6 if match.re is _COLON else count == 1 or (count <= 6 and is_title(label))
        if (
            label
            and fits
            and not _STATEMENT.match(label)
            and label.count("(") == label.count(")")
            and match[0].count("[") == match[0].count("]")
        ):
            return label, match.end()
    return None


def field(
    source: str, start: int, label: str, trail: Trail, label_start: int | None = None
) -> Iterator[Block]:
    """The field, unless it tells nothing."""
    value = block(source, start, Form.FIELD, label=label, label_start=label_start, trail=trail)
    if not is_blank(value.paragraph.text):
        yield value


def read_line(source: str, start: int, form: Form, trail: Trail) -> Iterator[Block]:
    """The fields in a note's line, or else the line itself."""
    if is_to_do(source):
        return
    if inline := list(_INLINE.finditer(source)):
        yield from _around_inline_fields(source, start, form, trail, inline)
    elif split_label(source):
        yield from _fields(source, start, trail)
    else:
        yield block(source, start, form, trail=trail)


def _fields(source: str, start: int, trail: Trail) -> Iterator[Block]:
    position, within = 0, trail
    while labelled := split_label(source[position:]):
        label, value = labelled[0], position + labelled[1]
        following = _NEXT_FIELD.search(source, value)
        if following and not split_label(source[following.end() :]):
            following = None
        end = following.start() if following else len(source)
        yield from field(source[value:end].rstrip(",;"), start + value, label, within, start + position)
        if not following:
            return
        if not position and not following[0].strip():
            within = (*trail, label)  # "Ines: a pilot. Eyes: grey"
        position = following.end()


def _around_inline_fields(
    source: str, start: int, form: Form, trail: Trail, inline: list[re.Match[str]]
) -> Iterator[Block]:
    sentence = _INLINE.sub(lambda match: match["value"].rjust(len(match[0]) - 1, HIDDEN) + HIDDEN, source)
    if any(letter.isalpha() for letter in _INLINE.sub("", source)):
        yield block(sentence, start, form, trail=trail)
    for match in inline:
        value, label = start + match.start("value"), start + match.start("label")
        yield from field(match["value"], value, words(match["label"]), trail, label)
