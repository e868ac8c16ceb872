"""Which marks open and close speech, which quote within it, and which are apostrophes."""

import re

_MARKS = re.compile("[\"“”„«»'‘’‹›ʼ]")
_DOUBLES = '"“”„«»'
_SPEECH_END = re.compile(r"[,.!?]['’](?!\w)")
_MOST_RIVALS = 4
_BEFORE_OPENING = " ([—–/" + _DOUBLES + "'‘"
_ELISION = re.compile(
    r"(?:t(?:is|was|were|will|would|il|ill|ain|other)|em|im|er|e|un|n|cause|cos|bout|fore|neath|tween|ere|ave|ad"
    r"|appen|ow|ome|ouse|ead|eard|alf|ullo|ello|scuse|kay|spect|specially|\d\ds?)\b(?!-)",
    re.IGNORECASE,
)
_DROPPED_LETTER = re.compile(r"(?:s|in|\b(?:an|o|th|tha|wi|ol|d|t))$", re.IGNORECASE)


def settle_marks(text: str) -> str:
    """`text`, as long as before, with speech in “ ”, quotations within it in ‘ ’, and apostrophes as '."""
    places = [match.start() for match in _MARKS.finditer(text)]
    if not places:
        return text
    letters = list(text)
    open_doubles: list[bool] = []  # for each open quotation, whether it is in double marks
    single_closes_at = -1
    for at in places:
        if text[at] in _DOUBLES:
            letters[at] = _double(text, at, open_doubles)
        elif at == single_closes_at and False in open_doubles:
            del open_doubles[open_doubles.index(False) :]
            letters[at] = "’" if open_doubles else "”"
        elif False not in open_doubles and (end := _single_end(text, at, bool(open_doubles))) is not None:
            letters[at] = "‘" if open_doubles else "“"
            open_doubles.append(False)
            single_closes_at = end
        else:
            letters[at] = "'"
    return "".join(letters)


def _double(text: str, at: int, open_doubles: list[bool]) -> str:
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    is_open = True in open_doubles
    if is_open and not (before in " ([" and after.isalnum()):
        del open_doubles[open_doubles.index(True) :]
        return "’" if open_doubles else "”"
    if is_open:  # the last speech was never closed
        return "‘" if False in open_doubles else "“"
    if before.isdigit():
        return '"'  # inches
    if after == " " and before != " ":
        return "”"
    open_doubles.append(True)
    return "‘" if len(open_doubles) > 1 else "“"


def _may_open(text: str, at: int) -> bool:
    if text[at] in "’ʼ" or (at and text[at - 1] not in _BEFORE_OPENING):
        return False
    return text[at + 1 : at + 2] not in ("", " ")


def _single_end(text: str, at: int, in_speech: bool) -> int | None:
    """Where the quotation that opens here closes, or None if the mark is an apostrophe."""
    if not _may_open(text, at) or _is_elision(text, at):
        return None
    likely = doubtful = None
    rivals = 0  # later marks that might open a quotation too
    for match in _MARKS.finditer(text, at + 1):
        end = match.start()
        if match[0] in _DOUBLES:
            if in_speech:
                break
        elif text[end + 1 : end + 2].isalnum() or text[end - 1] == " ":
            is_rival = _may_open(text, end) and not _is_elision(text, end)
            rivals += is_rival
            if is_rival and (likely or doubtful or rivals > _MOST_RIVALS):
                break
        elif not text[end - 1].isalnum():
            return end
        elif _DROPPED_LETTER.search(text, max(end - 4, 0), end):
            doubtful = doubtful or end
        else:
            likely = likely or end
    runs_on = (
        not in_speech and text[at + 1].isupper() and (at == 0 or text[at - 2 : at] in (", ", ". ", ": "))
    )
    return likely or (len(text) if runs_on else doubtful)


def _is_elision(text: str, at: int) -> bool:
    """Whether the mark stands for dropped letters. A capital may instead begin speech: 'Er, no.'"""
    match = _ELISION.match(text, at + 1)
    if not match:
        return False
    return not match[0][0].isupper() or (match[0][0] == "T" and not _SPEECH_END.search(text, at, at + 2000))
