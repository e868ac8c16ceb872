"""A finding as a compiler would show it: the line, the underline, and the evidence below."""

from collections.abc import Iterator

from rich.cells import cell_len
from typer import style

from continuity_ls.cli.app import one_line, plain
from continuity_ls.findings import Finding, Place, Severity
from continuity_ls.project.records import Recorder

_COLOURS = {
    Severity.ERROR: "red",
    Severity.WARNING: "yellow",
    Severity.INFORMATION: "blue",
    Severity.HINT: "cyan",
}
_WIDTH = 96  # a paragraph is often one long line, so only this much of it is shown
_MOST_LINES = 3


def describe(finding: Finding, recorder: Recorder) -> str:
    colour = _COLOURS[finding.severity]
    heading = style(f"{finding.severity}[{finding.code}]", fg=colour, bold=True)
    lines = [f"{heading}: {style(one_line(finding.message), bold=True)}"]
    lines += _excerpt(finding.place, recorder, "-->", style("^", fg=colour, bold=True))
    for place in finding.evidence:
        lines += _excerpt(place, recorder, ":::", style("-", fg="blue"))
    lines += [
        _aside(f"also at {address(place, recorder)}: {one_line(place.quote)}") for place in finding.repeats
    ]
    notes = [f"id {finding.id}"]
    notes += [f"confidence {finding.confidence:.0%}"] * (finding.severity is not Severity.INFORMATION)
    notes += [f"canon {finding.since}"] * bool(finding.since)
    notes += ["found by Claude"] * (finding.engine == "claude")
    notes += ["marked as intentional"] * (finding.status == "intentional")
    return "\n".join([*lines, _aside(plain(", ".join(notes))), ""])


def address(place: Place, recorder: Recorder) -> str:
    if locator := recorder.locator(place):
        return plain(f"{place.file} ({locator})")
    line, column = recorder.lines(place.file).position(place.start)
    return plain(f"{place.file}:{line + 1}:{column + 1}")


def _aside(text: str) -> str:
    return style(f"      = {text}", dim=True)


def _excerpt(place: Place, recorder: Recorder, arrow: str, mark: str) -> Iterator[str]:
    yield f"    {style(arrow, fg='blue')} {address(place, recorder)}"
    if not place.quote:
        return
    index = recorder.lines(place.file)
    (first, start), (last, end) = index.position(place.start), index.position(place.end)
    for number in range(first, min(last + 1, first + _MOST_LINES)):
        line = plain(index.line(number).replace("\t", " "))
        before, words, after = _trimmed(
            line, start if number == first else 0, end if number == last else len(line)
        )
        gutter = "" if recorder.locator(place) else number + 1
        yield f"{style(f'{gutter:>5} |', fg='blue')} {before}{words}{after}"
        yield f"{style('      |', fg='blue')} {' ' * cell_len(before)}{mark * cell_len(words)}"


def _trimmed(line: str, start: int, end: int) -> tuple[str, str, str]:
    """What stands before, in and after an underline, cut at spaces to fit."""
    before, words, after = line[:start], line[start:end], line[end:]
    if len(words) > _WIDTH:
        return "…" * bool(before), words[: _WIDTH - 1] + "…", ""
    room = max(_WIDTH - len(words), 2)
    left = max(room // 2, room - len(after))
    if len(before) > left:
        before = "…" + before[-left:].partition(" ")[2]
    if len(after) > room - len(before):
        after = after[: room - len(before)].rpartition(" ")[0] + "…"
    return before, words, after
