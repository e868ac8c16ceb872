"""From a paragraph as typed to its bare words, with the way back to each character."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from continuity_ls.workspace.documents import Block, Form, Paragraph
from continuity_ls.workspace.formats.speech import settle_marks

HIDDEN = "\u200b"  # stands in for each character of a comment, so that offsets hold

_INVISIBLE = "\u200b\u2060\ufeff\u00ad\u200e\u200f"
_ACCENTS = "\u0300-\u036f\u1160-\u11ff\u1ab0-\u1aff\u1dc0-\u1dff\u3099\u309a"
_ODD_SPACE = re.compile(r"[^\S ]")
_MAY_HOLD_MARKUP = re.compile(rf"[*_\\\[\]<{{~=`&^«»+{_INVISIBLE}{_ACCENTS}]")
_MARKUP = re.compile(
    rf"""(?=[-*_\\\[\]<{{~=`&^«»+!({_INVISIBLE}{_ACCENTS}]|[ ][ »])(?:
      (?P<space>[ ]{{2,}}|<br[ ]?/?>)
    | (?P<dash>-{{2,}}+(?!\}}))
    | (?P<accent>[{_ACCENTS}]+)
    | (?P<entity>&\#?\w{{2,8}};)
    | \\(?P<escaped>[!-/:-@\[-`{{-~])
    | (?P<guillemet>(?<![^ (])«[ ]+|[ ]»(?!\w))
    | [{_INVISIBLE}]+
    | \{{--.{{0,2000}}?--\}} | \{{~~.{{0,2000}}?~> | \{{(?:\+\+|==) | (?:\+\+|==|~~)\}}   # CriticMarkup
    | ~~[^~]{{1,2000}}~~                                                    # struck out
    | `(?:\$?=|INPUT\[|VIEW\[)[^`]*` | <%.{{0,500}}?%> | \{{\{{[^{{}}]*\}}\}}    # queries and templates
    | \[(?:TK|TODO|FIXME|A/N)\b[^\[\]]*\] | \((?:TK|TODO|A/N)\b[^()]*\)     # the writer's asides
    | !\[\[[^\[\]]*\]\] | !\[[^\[\]]*\]\([^()]*\) | \[\^[^\[\]]*\]          # pictures and footnotes
    | \[\[(?:[^\[\]|]*\||[^\[\]|]*/)? | \]\]                                # wikilinks
    | \[(?=[^\[\]]*\]\([^()]*\)) | \]\([^()]*\)                             # links
    | </?(?:[abipsu]|em|strong|span|div|su[bp]|small|mark|center|font|img|ins|h\d)\b[^<>@]*>
    | \[/?(?:[bisum]|su[bp]|br|new ?page|vspace[:\d]*|(?:footnote|field):\w+)\](?!\()   # novelWriter
    | \{{[.\#][^{{}}]*\}} | (?<=[ ])\^[\w-]+$                               # attributes and block ids
    | \*++(?=\S) | (?<=\S)\*+ | (?<![^\W_])_++(?=\S) | (?<=[^\s_])_++(?!\w) | ==(?=\S) | (?<=\S)== | `+ | \\$
    )""",
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    lead: int = 0  # source characters before the first word
    shifts: tuple[tuple[int, int], ...] = ()
    tails: tuple[tuple[int, int], ...] = ()


@lru_cache(1024)  # an edit re-reads its whole scene, but changes one paragraph of it
def wording(source: str) -> Wording:
    source = _ODD_SPACE.sub(" ", source)
    if not (_MAY_HOLD_MARKUP.search(source) or any(sign in source for sign in ("  ", "--", "(T", "(A/"))):
        return Wording(settle_marks(source.strip()), len(source) - len(source.lstrip()))
    copy, position = _Copy(), 0
    for match in _MARKUP.finditer(source):
        start = match.start() - (match.lastgroup == "accent" and match.start() > position)
        copy.add(source[position:start], position, start)
        copy.add(_spelling(match, start), start, match.end())
        position = match.end()
    copy.add(source[position:], position, len(source))
    return copy.finish()


def words(source: str) -> str:
    return wording(source).text


def block(
    source: str,
    start: int,
    form: Form = Form.PROSE,
    *,
    speaker: str = "",
    aside: str = "",
    label: str = "",
    label_start: int | None = None,
    trail: tuple[str, ...] = (),
) -> Block:
    """The paragraph whose source begins at `start`. Its text is empty if it is all markup."""
    bare = wording(source)
    paragraph = Paragraph(bare.text, form, speaker, aside, label, trail)
    return Block(paragraph, start + bare.lead, bare.shifts, label_start, bare.tails)


def _spelling(match: re.Match[str], start: int) -> str:
    match match.lastgroup:
        case "space":
            return " "
        case "dash":
            return "—"
        case "accent":
            return unicodedata.normalize("NFC", match.string[start : match.end()])
        case "entity":
            return _ODD_SPACE.sub(" ", html.unescape(match[0]))
        case "escaped" | "guillemet":
            return match[match.lastgroup].strip()
    return ""


@dataclass(slots=True)
class _Copy:
    """A paragraph's words so far."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0
    lead: int = 0
    shifts: list[tuple[int, int]] = field(default_factory=list)
    tails: list[tuple[int, int]] = field(default_factory=list)

    def add(self, text: str, start: int, end: int) -> None:
        """Append `text`, which stands for the source from `start` to `end`."""
        if text.startswith(" ") and (not self.pieces or self.pieces[-1].endswith(" ")):
            text, start = text[1:], start + 1
        if not text:
            return
        if not self.pieces:
            self.lead = start
        shift = start - self.lead - self.length
        if shift != (self.shifts[-1][1] if self.shifts else 0):
            self.shifts.append((self.length, shift))
        self.pieces.append(text)
        self.length += len(text)
        if end - start != len(text) and text != " ":
            self.tails.append((self.length, end - start - len(text)))

    def finish(self) -> Wording:
        text = settle_marks("".join(self.pieces).rstrip())
        return Wording(text, self.lead, tuple(s for s in self.shifts if s[0] < len(text)), tuple(self.tails))
