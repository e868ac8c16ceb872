"""A whole project at one moment. Nothing here touches the disk."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from continuity_ls.workspace.decisions import DECISIONS_FILE, Decisions, read_decisions
from continuity_ls.workspace.documents import Document, FileRole, Problem, Role
from continuity_ls.workspace.kinds import is_candidate, is_setup
from continuity_ls.workspace.layout import Layout, lay_out
from continuity_ls.workspace.profiles import Survey, survey
from continuity_ls.workspace.reader import Reading, read_file
from continuity_ls.workspace.settings import SETTINGS_FILE, Settings, read_settings
from continuity_ls.workspace.sources import Source

_ABSENT = Source()


@dataclass(frozen=True, slots=True)
class _Work:
    """What went into a snapshot, so that the next one redoes only what changed."""

    sources: Mapping[str, Source] = field(default_factory=dict)
    surveys: Mapping[str, Survey] = field(default_factory=dict)
    layout: Layout = field(default_factory=Layout)
    readings: Mapping[str, Reading] = field(default_factory=dict)  # in reading order


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    # The bible, then the manuscript in reading order. A file that holds both has a document in each.
    documents: tuple[Document, ...] = ()
    files: tuple[FileRole, ...] = ()  # every candidate, in that order, with the ignored last
    problems: tuple[Problem, ...] = ()  # the documents' own included
    settings: Settings = field(default_factory=Settings)
    decisions: Decisions = field(default_factory=Decisions)
    _work: _Work = field(default_factory=_Work, repr=False)

    @property
    def sources(self) -> Mapping[str, Source]:
        """Everything that it was made from, by file."""
        return self._work.sources

    def document(self, file: str) -> Document | None:
        reading = self._work.readings.get(file)
        return reading.document if reading else None

    def text(self, file: str) -> str:
        """The text of any file that a problem may name, such as the settings."""
        return self._work.sources.get(file, _ABSENT).text

    def edited(self, file: str, text: str) -> "Snapshot":
        """The project as it would be with `text` in `file`."""
        return self.changed({file: replace(self._work.sources.get(file, _ABSENT), text=text)})

    def changed(self, changes: Mapping[str, Source | None]) -> "Snapshot":
        """The project with these files replaced, added or, for None, removed."""
        old = self._work
        changes = {file: source for file, source in changes.items() if source != old.sources.get(file)}
        if not changes:
            return self
        sources, surveys = dict(old.sources), dict(old.surveys)
        for file, source in changes.items():
            if source is None:
                del sources[file]
                surveys.pop(file, None)
                continue
            sources[file] = source
            if is_candidate(file):
                surveys[file] = survey(file, source)
        settings, bad_settings = read_settings(sources.get(SETTINGS_FILE, _ABSENT).text)
        decisions, bad_decisions = read_decisions(sources.get(DECISIONS_FILE, _ABSENT).text)
        work = _reread(
            old, _Work(sources, surveys, _layout(old, sources, surveys, changes, settings)), changes
        )
        readings = work.readings.values()
        inner_notes = [reading.inner_notes for reading in readings if reading.inner_notes]
        documents = (*inner_notes, *[reading.document for reading in readings])
        own = [problem for document in documents for problem in document.problems]
        problems = (*bad_settings, *bad_decisions, *work.layout.problems, *_faults(work), *own)
        return Snapshot(documents, work.layout.files, problems, settings, decisions, work)


def sketch(sources: Mapping[str, Source]) -> Snapshot:
    """A project's texts and settings alone, with no documents. It takes no time, however long the book."""
    settings, _ = read_settings(sources.get(SETTINGS_FILE, _ABSENT).text)
    return Snapshot(settings=settings, _work=_Work(sources))


def assemble(texts: Mapping[str, str]) -> Snapshot:
    """The project made of these files, each named as it would be within the project's folder."""
    return Snapshot().changed({file: Source(text) for file, text in texts.items()})


def _layout(
    old: _Work,
    sources: Mapping[str, Source],
    surveys: Mapping[str, Survey],
    changed: Collection[str],
    settings: Settings,
) -> Layout:
    if len(changed) < 10 and all(_leaves_layout(file, old.surveys, surveys) for file in changed):
        return old.layout
    texts = {file: sources[file].text for file in sorted(sources.keys() - surveys.keys()) if is_setup(file)}
    return lay_out({file: found.profile for file, found in surveys.items()}, settings, texts)


def _leaves_layout(file: str, old: Mapping[str, Survey], new: Mapping[str, Survey]) -> bool:
    if file not in old or file not in new:
        return file == DECISIONS_FILE
    before, after = old[file].profile, new[file].profile
    if replace(before, prints=after.prints) != after:
        return False
    # New first sentences matter only if they make or unmake a copy.
    moved = before.prints ^ after.prints
    others = (found for surveys in (old, new) for other, found in surveys.items() if other != file)
    return not moved or all(moved.isdisjoint(found.profile.prints) for found in others)


def _reread(old: _Work, new: _Work, changed: Collection[str]) -> _Work:
    """`new` with its readings, which are `old`'s wherever nothing that they depend on has changed."""
    is_rearranged = new.layout is not old.layout
    readings = {} if is_rearranged else dict(old.readings)
    for entry in new.layout.files if is_rearranged else (e for e in new.layout.files if e.file in changed):
        file, role = entry.file, entry.role
        if role is Role.IGNORED or new.surveys[file].profile.is_unread:
            continue
        reading, binder = old.readings.get(file), new.layout.trails.get(file, ())
        if not reading or file in changed or (reading.document.role, reading.binder) != (role, binder):
            reading = read_file(file, new.sources[file], new.surveys[file], role, binder, reading)
        readings[file] = reading
    return replace(new, readings=readings)


def _faults(work: _Work) -> list[Problem]:
    """A problem for each file that is wanted and cannot be read."""
    faulty = sorted(file for file, source in work.sources.items() if source.fault)
    wanted = {entry.file for entry in work.layout.files if entry.role is not Role.IGNORED} if faulty else ()
    return [
        Problem(file, f"This is not read, because {work.sources[file].fault}.", unchecked=True)
        for file in faulty
        if file in wanted or file not in work.surveys
    ]
