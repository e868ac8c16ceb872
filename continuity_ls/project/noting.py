"""Adds to the bible what the manuscript has established: a fact, or a newcomer."""

import re
from collections import Counter
from collections.abc import Iterator

from continuity_ls.engine import Engine
from continuity_ls.findings import Edit, Keep, Place, Repair
from continuity_ls.project.mentions import notes_on
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.passages import Setting
from continuity_ls.story.locate import passage_at
from continuity_ls.story.story import Story
from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.sources import MARKDOWN, folder_of, stem_of, suffix_of

_FOLDERS = {Kind.PERSON: "characters", Kind.ANIMAL: "characters", Kind.PLACE: "places", Kind.THING: "world"}


def facts_to_note(engine: Engine, file: str, offset: int) -> list[Repair]:
    """Edits that put the facts stated at an offset into their subjects' notes, where they are read back."""
    passage = passage_at(engine.story, file, offset)
    stated = [
        claim
        for claim in (passage.claims if passage else ())
        if claim.is_fact and not claim.begins and claim.stance.is_so and not _noted(engine.story, claim)
        if claim.span.place.start <= offset <= claim.span.place.end
    ]
    wordings = [(claim, list(_wordings(engine.story, claim))) for claim in stated]
    chosen = (next((r for r in repairs if _is_read(engine, claim, r)), None) for claim, repairs in wordings)
    return list(filter(None, chosen))


def new_note(engine: Engine, entity: Entity) -> Edit | None:
    """The file and first line of a note on someone whom the bible lacks, beside the notes on their like."""
    story = engine.story
    if not entity.is_named or not entity.name[0].isupper() or notes_on(story, entity):
        return None
    notes = [entry.file for entry in engine.snapshot.files if entry.role is Role.BIBLE]
    subjects = {file: story.cast.named(stem_of(file)) for file in notes}
    folders = Counter(
        folder_of(file) for file, named in subjects.items() if named and named.kind is entity.kind
    )
    bible = "bible/" if any(file.startswith("bible/") for file in notes) else ""
    folder = max(folders, key=folders.__getitem__, default="") or bible + _FOLDERS[entity.kind]
    file = f"{folder}/{entity.name}.md"
    if re.search(r'[<>:"/\\|?*]', entity.name) or any(entry.file == file for entry in engine.snapshot.files):
        return None
    return Edit(Place(file, 0, 0, ""), f"# {entity.name}\n")


def _noted(story: Story, claim: Claim) -> list[Claim]:
    return [other for other in story.claims(type(claim), claim.subject, claim.aspect) if other.in_bible]


def _is_read(engine: Engine, claim: Claim, repair: Repair) -> bool:
    with engine.trying(repair.edits):
        return any(other.value == claim.value for other in _noted(engine.story, claim))


def _wordings(story: Story, claim: Claim) -> Iterator[Repair]:
    entity = story.cast.entities.get(claim.subject)
    settings = [passage.setting for passage in notes_on(story, entity)] if entity else []
    if setting := next((s for s in settings if suffix_of(s.document.file) in MARKDOWN | {".txt"}), None):
        title = f"Add “{claim.aspect}: {claim.value}” to the note on {claim.subject}"
        field = f"{claim.aspect.capitalize()}: {claim.value}"
        sentences = (
            f"{claim.subject}'s {claim.aspect} is {claim.value}.",
            f"{claim.subject} is {claim.value}.",
        )
        for line in (field, *sentences):
            yield Repair(title, Keep.PROSE, (_bullet(setting, line),))


def _bullet(setting: Setting, line: str) -> Edit:
    """Add a bullet at the end of a section of a note."""
    document = setting.document
    end = next((start for start in document.starts if start > setting.start), len(document.text))
    above = document.text[:end].rstrip()
    newline = "\r\n" if "\r\n" in document.text else "\n"
    gap = newline if above.rpartition("\n")[2].startswith("- ") else newline * 2
    return Edit(Place(document.file, len(above), len(above), ""), f"{gap}- {line}")
