"""A whole project at one moment. Nothing here touches the disk."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from continuity_ls.workspace.decisions import DECISIONS_FILE, Decisions, read_decisions
from continuity_ls.workspace.documents import Document, FileRole, Problem, Role
from continuity_ls.workspace.layout import Layout, lay_out
from continuity_ls.workspace.profiles import Profile, profile_of
from continuity_ls.workspace.reader import Reading, read_document
from continuity_ls.workspace.settings import SETTINGS_FILE, Settings, read_settings
from continuity_ls.workspace.sources import TEXT, Source, suffix_of


@dataclass(frozen=True, slots=True)
class _Work:
    """What went into a snapshot, so that the next one redoes only what changed."""

    sources: Mapping[str, Source] = field(default_factory=dict)
    profiles: Mapping[str, Profile] = field(default_factory=dict)
    layout: Layout = field(default_factory=Layout)
    readings: Mapping[str, Reading] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, eq=False)
class Snapshot:
    documents: tuple[Document, ...] = ()  # the bible, then the manuscript in reading order
    files: tuple[FileRole, ...] = ()  # every candidate, in that order, with the ignored last
    problems: tuple[Problem, ...] = ()  # the documents' own included
    settings: Settings = field(default_factory=Settings)
    decisions: Decisions = field(default_factory=Decisions)
    _work: _Work = field(default_factory=_Work, repr=False)

    def document(self, file: str) -> Document | None:
        reading = self._work.readings.get(file)
        return reading.document if reading else None

    def text(self, file: str) -> str:
        """The text of any file that a problem may name, such as the settings."""
        return self._work.sources.get(file, Source()).text

    def edited(self, file: str, text: str) -> "Snapshot":
        """The project as it would be with `text` in `file`."""
        return self.changed({file: replace(self._work.sources.get(file, Source()), text=text)})

    def changed(self, changes: Mapping[str, Source | None]) -> "Snapshot":
        """The project with these files replaced, added or, for None, removed."""
        old = self._work
        changes = {file: source for file, source in changes.items() if source != old.sources.get(file)}
        if not changes:
            return self
        sources, profiles = dict(old.sources), dict(old.profiles)
        for file, source in changes.items():
            sources.pop(file, None)
            profiles.pop(file, None)
            if source:
                sources[file] = source
                if suffix_of(file) in TEXT:
                    profiles[file] = profile_of(file, source.text)
        settings, bad_settings = read_settings(sources.get(SETTINGS_FILE, Source()).text)
        decisions, bad_decisions = read_decisions(sources.get(DECISIONS_FILE, Source()).text)
        is_rearranged = settings != self.settings or any(
            profiles.get(f) != old.profiles.get(f) for f in changes
        )
        layout = lay_out(profiles, settings) if is_rearranged else old.layout
        readings = {}
        for entry in layout.files:
            file, reading = entry.file, old.readings.get(entry.file)
            if entry.role is not Role.IGNORED:
                if not reading or file in changes or reading.document.role is not entry.role:
                    reading = read_document(file, sources[file], entry.role, profiles[file], reading)
                readings[file] = reading
        documents = tuple(reading.document for reading in readings.values())
        faults = [
            Problem(file, source.fault, unchecked=True) for file, source in sources.items() if source.fault
        ]
        own = [problem for document in documents for problem in document.problems]
        problems = (*bad_settings, *bad_decisions, *layout.problems, *faults, *own)
        work = _Work(sources, profiles, layout, readings)
        return Snapshot(documents, layout.files, problems, settings, decisions, work)


def assemble(texts: Mapping[str, str]) -> Snapshot:
    """The project made of these files, each named as it would be within the project's folder."""
    return Snapshot().changed({file: Source(text) for file, text in texts.items()})
