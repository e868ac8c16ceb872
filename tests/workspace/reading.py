"""Short ways to see what was read."""

from continuity_ls.workspace.documents import Role
from continuity_ls.workspace.snapshot import assemble

STORY = (
    'Brisa rowed out to the {0} before the sun was up.\n\n"Mind the {0}," she said, and shipped her oars.\n'
)
NOTE = "Age: 31\nEyes: grey\n"


def document(text, file="manuscript/01.md"):
    return assemble({file: text}).document(file)


def placed(document):
    """Each block, with the offset of its scene."""
    pairs = zip(document.starts, document.scenes, strict=True)
    return [(start, block) for start, scene in pairs for block in scene.blocks]


def paragraphs(document):
    return [block.paragraph for _, block in placed(document)]


def texts(text, file="manuscript/01.md"):
    return [paragraph.text for paragraph in paragraphs(document(text, file))]


def fields(text, file="bible/Brisa.md"):
    """Each field as "trail > label: value", without the trail's folder and file."""
    return [
        " > ".join([*paragraph.trail[2:], f"{paragraph.label}: {paragraph.text}"])
        for paragraph in paragraphs(document(text, file))
        if paragraph.label
    ]


def source_of(document, words):
    """What the writer typed where the paragraph has these words."""
    start, block = next(pair for pair in placed(document) if words in pair[1].paragraph.text)
    at = block.paragraph.text.index(words)
    begin, end = block.source(at, at + len(words))
    return document.text[start + begin : start + end]


def stories(*files):
    """A different passage of story in each file."""
    return {file: STORY.format(f"buoy{number}") for number, file in enumerate(files)}


def in_role(snapshot, role=Role.MANUSCRIPT):
    return [entry.file for entry in snapshot.files if entry.role is role]


def messages(snapshot):
    return [problem.message for problem in snapshot.problems]
