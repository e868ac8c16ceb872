"""Turns conflicts into findings: drops doubles, gathers repeats, and gives each a severity and an id."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from operator import attrgetter

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.findings import Code, Finding, Place, Severity
from continuity_ls.story.chronology import since
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Problem
from continuity_ls.workspace.snapshot import Snapshot

_ERROR, _ALARM, _SHOWN = 0.85, 0.6, 0.45
ADVISORY = (Code.THREAD, Code.CLEARANCE)
_SPAN_ORDER = attrgetter("passage.setting.order", "passage.index", "start", "end")
_REPEATS = 3  # this many sites of one point become one warning


def review(story: Story, conflicts: Iterable[Conflict], snapshot: Snapshot) -> dict[Finding, list[Conflict]]:
    """Each finding in reading order, with the conflicts that it stands for."""
    wanted = (c for c in conflicts if _severity(c) and snapshot.settings.checks.get(c.code, True))
    groups, ids = _gathered(_distinct(sorted(wanted, key=reading_order))), Ids()
    return {_finding(story, group, ids, snapshot): group for group in groups}


def _gathered(conflicts: list[Conflict]) -> Iterator[list[Conflict]]:
    keys = [(_point(conflict), is_alarm(conflict)) for conflict in conflicts]
    points = defaultdict(list)
    for key, conflict in zip(keys, conflicts, strict=True):
        points[key].append(conflict)
    for sites, conflict in zip(map(points.__getitem__, keys), conflicts, strict=True):
        if conflict.code in ADVISORY or len(sites) < _REPEATS:
            yield [conflict]
        elif conflict is sites[0]:
            yield sites


class Ids:
    """Ids that survive edits elsewhere: a point, its file, and which repeat of it there."""

    def __init__(self) -> None:
        self._seen: Counter[tuple[str, str]] = Counter()

    def next(self, point: str, file: str) -> str:
        self._seen[point, file] += 1
        return blake2b(
            f"{point}\0{file}\0{self._seen[point, file]}".encode(errors="replace"), digest_size=4
        ).hexdigest()


def setup_findings(problems: Iterable[Problem], snapshot: Snapshot) -> list[Finding]:
    ids, found = Ids(), []
    for problem in problems:
        quote = snapshot.text(problem.file)[problem.start : problem.end]
        at = Place(problem.file, problem.start, problem.start + len(quote), quote)
        point = f"{Code.SETUP}: {problem.message}"
        finding = Finding(
            ids.next(point, at.file), Code.SETUP, Severity.INFORMATION, 1.0, problem.message, at, point=point
        )
        found.append(_with_status(finding, snapshot))
    return found


def is_alarm(conflict: Conflict) -> bool:
    return conflict.confidence >= _ALARM and conflict.code not in ADVISORY


def _point(conflict: Conflict) -> str:
    return f"{conflict.code}: {conflict.subject}: {conflict.point}"


def _severity(conflict: Conflict) -> Severity | None:
    if conflict.code in ADVISORY:
        return Severity.INFORMATION
    if conflict.confidence >= _ALARM:
        return Severity.ERROR if conflict.confidence >= _ERROR else Severity.WARNING
    return Severity.HINT if conflict.confidence >= _SHOWN else None


def reading_order(conflict: Conflict) -> tuple[object, ...]:
    spans = list(map(_SPAN_ORDER, (conflict.at, *conflict.evidence)))
    return spans, _point(conflict), conflict.message


def _distinct(conflicts: list[Conflict]) -> list[Conflict]:
    """Of conflicts that underline the same words, the surest or else the first."""
    kept: defaultdict[object, list[Conflict]] = defaultdict(list)
    for conflict in sorted(conflicts, key=_precedence):
        rivals = kept[conflict.at.passage, conflict.code if conflict.code in ADVISORY else None]
        if not rivals or not any(_doubles(conflict, rival) for rival in rivals):
            rivals.append(conflict)
    chosen = {id(conflict) for rivals in kept.values() for conflict in rivals}
    return list({id(conflict): conflict for conflict in conflicts if id(conflict) in chosen}.values())


def _precedence(conflict: Conflict) -> tuple[object, ...]:
    return not is_alarm(conflict), conflict.is_guess, -conflict.confidence


def _doubles(one: Conflict, other: Conflict) -> bool:
    """Whether two conflicts in one passage say the same thing."""
    if one.is_guess and not set(one.at.sentences).isdisjoint(other.at.sentences):
        return True
    cites_alike = any(a.overlaps(b) for a in one.evidence[:1] for b in other.evidence[:1])
    is_nested = one.at.start >= other.at.start and one.at.end <= other.at.end
    return one.at.overlaps(other.at) and (
        cites_alike or (is_nested and one.code is other.code) or one.at == other.at
    )


def _finding(story: Story, sites: list[Conflict], ids: Ids, snapshot: Snapshot) -> Finding:
    first, at = sites[0], sites[0].at.place
    severity, message = _severity(first), first.message
    assert severity
    if len(sites) > 1:
        severity = Severity.WARNING if severity is Severity.ERROR else severity
        message = f"{message.removesuffix('.')}, and the same again in {len(sites) - 1} other places."
    finding = Finding(
        id=ids.next(_point(first), at.file),
        code=first.code,
        severity=severity,
        confidence=round(float(first.confidence), 2),
        message=message[:1].upper() + message[1:],
        place=at,
        evidence=tuple(span.place for span in dict.fromkeys(first.evidence)),
        repeats=tuple(site.at.place for site in sites[1:]),
        subject=first.subject,
        point=_point(first),
        names=first.names,
        since=since(story, first.against) if first.against else first.since,
        engine=first.engine,
    )
    return _with_status(finding, snapshot)


def _with_status(finding: Finding, snapshot: Snapshot) -> Finding:
    return replace(finding, status="intentional") if snapshot.decisions.dismissal(finding.point) else finding
