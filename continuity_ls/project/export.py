"""A first bible, written from the manuscript and tried against it before anything is saved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from canon_store import FIRST, LAST, MAIN, Fact
from continuity_ls.engine import Engine
from continuity_ls.findings import Code, Finding, Place
from continuity_ls.project.records import Recorder, place_of
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity import Cast
from continuity_ls.story import canon
from continuity_ls.story.index import Mention
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.sources import Source

_FOLDERS = {"person": "characters", "animal": "characters", "place": "places", "thing": "things"}
_TRIAL = "bible/exported/"  # where the notes stand, in memory only, while they are tried
UNDECIDED = "README.md"  # a name that is never read as canon
_SURE = 0.7
_RECURRING = 5  # paragraphs that a name needs, if nothing is known of its bearer
_UNSAFE_IN_NAMES = re.compile(r"[^\w' -]+")
_MARKUP = re.compile(r"([\\`*_\[\]<>%&|])")

Notes = dict[Entity, list[Fact]]


@dataclass(frozen=True, slots=True)
class Exported:
    written: list[str]
    kept: list[str]  # files that were there already
    undecided: int  # facts left for the writer to confirm


def export(engine: Engine, folder: Path) -> Exported:
    facts = [fact for fact in canon.canon(engine.story).facts() if not fact.authoritative]
    recorder = Recorder(engine.snapshot)
    whens = {fact: canon.describe_window(engine.story, fact.window) for fact in facts}
    notes = _without_new_alarms(engine, _draft(engine, facts), recorder)
    noted = {fact for own in notes.values() for fact in own}
    undecided = {fact: when for fact, when in whens.items() if fact not in noted}
    files = {file: _note(entity, notes[entity], recorder) for file, entity in _files(notes).items()}
    if undecided:
        files[UNDECIDED] = "\n".join(_undecided(undecided, recorder))
    written = [file for file, text in files.items() if _create(folder / file, text)]
    return Exported(written, [file for file in files if file not in written], len(undecided))


def _draft(engine: Engine, facts: Sequence[Fact]) -> Notes:
    """A note for each of the cast that has none, with the facts that nothing calls into question."""
    story, findings = engine.story, engine.report.findings
    doubted = {name for finding in findings for name in (finding.names or ())[:1]}
    doubted |= {finding.subject for finding in findings if finding.code is Code.CLEARANCE}
    disputed = [place for f in findings if f.is_alarm for place in (f.place, *f.evidence)]
    notes: Notes = {}
    for name, entity in sorted(story.cast.entities.items()):
        own = [fact for fact in facts if fact.subject == name and _is_settled(fact, disputed)]
        is_wanted = entity.is_named and not entity.in_bible and name not in doubted
        if is_wanted and (own or story.count(Mention(name)) >= _RECURRING):
            notes[entity] = own
    return notes


def _is_settled(fact: Fact, disputed: Sequence[Place]) -> bool:
    """A bible describes the whole book, so what changes on the way is left to the manuscript."""
    at = fact.evidence[0]
    is_disputed = any(p.file == at.source and p.start < at.end and at.start < p.end for p in disputed)
    is_lasting = (fact.window.start, fact.window.end, fact.branch) == (FIRST, LAST, MAIN)
    return is_lasting and fact.confidence >= _SURE and not is_disputed


def _without_new_alarms(engine: Engine, notes: Notes, recorder: Recorder) -> Notes:
    """Check the book against the notes, and take out what is to blame until they add no alarm."""
    snapshot, before = engine.snapshot, [f for f in engine.report.findings if f.is_alarm]
    cast = engine.story.cast
    known = {place for finding in before for place in (finding.place, *finding.repeats)}
    try:
        while notes:
            files = {_TRIAL + file: entity for file, entity in _files(notes).items()}
            texts = {file: _note(entity, notes[entity], recorder) for file, entity in files.items()}
            after = engine.update(snapshot.changed({file: Source(text=text) for file, text in texts.items()}))
            new = [f for f in after.findings if f.is_alarm and not known.issuperset((f.place, *f.repeats))]
            if not new:
                break
            notes = _pared(notes, new, files, texts, cast)
    finally:
        engine.update(snapshot)
    return notes


def _pared(
    notes: Notes, alarms: Sequence[Finding], files: Mapping[str, Entity], texts: Mapping[str, str], cast: Cast
) -> Notes:
    """Without the lines that the alarms cite; failing that, their subjects; failing that, half of all."""
    cited = {
        (files[place.file], texts[place.file].count("\n- ", 0, place.end) - 1)
        for alarm in alarms
        for place in (alarm.place, *alarm.evidence)
        if place.file in files
    }
    pared = {
        entity: [fact for line, fact in enumerate(own) if (entity, line) not in cited]
        for entity, own in notes.items()
        if (entity, -1) not in cited  # its heading
    }
    if pared == notes:
        said = " ".join(f"{alarm.subject} {alarm.message}" for alarm in alarms)
        pared = {e: own for e, own in notes.items() if not any(name in said for name in cast.names_of(e))}
    return pared if pared != notes else dict(list(notes.items())[: len(notes) // 2])


def _files(notes: Notes) -> dict[str, Entity]:
    """A file for each, under names that differ in more than case."""
    files: dict[str, Entity] = {}
    taken: set[str] = set()
    for entity in notes:
        stem = f"{_FOLDERS[entity.kind]}/{_UNSAFE_IN_NAMES.sub('', entity.name)[:80].strip() or 'Unnamed'}"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        files[f"{stem}.md"] = entity
    return files


def _note(entity: Entity, facts: Sequence[Fact], recorder: Recorder) -> str:
    """Sources stand in comments, or their quotations would be read as facts in turn."""
    lines = [f"# {_escaped(entity.name)}", ""]
    for fact in facts:
        source = _source(fact, recorder).replace("--", "–")
        lines.append(f"- {_stated(fact)} <!-- Source: {source} -->")
    return "\n".join(lines).rstrip() + "\n"


def _undecided(facts: Mapping[Fact, str], recorder: Recorder) -> Iterator[str]:
    yield "# For you to confirm\n"
    yield "These change during the story, are disputed, or were read less surely. This file is not checked"
    yield "against the manuscript: move a line into a note to make it canon.\n"
    for fact, when in facts.items():
        source = _escaped(_source(fact, recorder))
        yield f"- **{_escaped(fact.subject)}**. {_stated(fact)} ({_escaped(when)}). {source}"
    yield ""


def _stated(fact: Fact) -> str:
    return _escaped(f"{fact.attribute[:1].upper()}{fact.attribute[1:]}: {fact.value}")


def _source(fact: Fact, recorder: Recorder) -> str:
    place = place_of(fact.evidence[0])
    where = recorder.locator(place) or f"line {recorder.lines(place.file).position(place.start)[0] + 1}"
    return " ".join(f"{place.file}, {where}: “{place.quote}”".split())


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(text.split()))


def _create(path: Path, text: str) -> bool:
    """False if something is there already."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return False
        with path.open("x", encoding="utf-8", errors="replace") as stream:
            stream.write(text)
    except OSError as error:
        raise WorkspaceError(f"{path} could not be written: {error.strerror}.") from error
    return True
