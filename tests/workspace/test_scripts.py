import pytest

from continuity_ls.workspace.documents import Form
from tests.workspace.reading import document, paragraphs, texts

FOUNTAIN = """Title: Slack Water
Author: Anon

INT. BOATHOUSE - NIGHT #1A#

= She finds out.

Brisa bails. [[too slow?]] /* cut

this */

BRISA (V.O.)
(tired)
It's sinking.

@McCRAY ^
Let it.

CUT TO:

.THE WEIR

!SILENCE
falls.
"""
MARKDOWN = """### SCENE 1 — INT. BOATHOUSE - NIGHT

*Brisa bails.*

**BRISA** (V.O.)

(tired)
It's sinking.

**McCRAY:** Let it.

**CUT TO:**

### EXT. THE WEIR
"""
OPENING = [
    (Form.SLUG, "", "", "INT. BOATHOUSE - NIGHT"),
    (Form.PROSE, "", "", "Brisa bails."),
    (Form.SPEECH, "BRISA", "(V.O.) (tired)", "It's sinking."),
    (Form.SPEECH, "McCRAY", "", "Let it."),
    (Form.SLUG, "", "", "CUT TO:"),
]


@pytest.mark.parametrize(
    ("text", "file"), [(FOUNTAIN, "a.fountain"), (FOUNTAIN, "a.txt"), (MARKDOWN, "a.md")]
)
def test_a_script_is_read_in_any_syntax(text, file):
    read = document(text, file)
    assert [(p.form, p.speaker, p.aside, p.text) for p in paragraphs(read)][:5] == OPENING
    assert (read.is_script, len(read.scenes)) == (True, 2)


def test_forced_elements():
    assert texts(FOUNTAIN, "a.fountain")[-2:] == ["THE WEIR", "SILENCE falls."]


@pytest.mark.parametrize("opening", ["[[when: 1987]]\n\nEXT. WEIR\n\n", "EXT. WEIR\n[[when: 1987]]\n\n"])
def test_a_marker_beside_a_slugline_belongs_to_its_scene(opening):
    scenes = document(f"INT. HALL\n\nRain.\n\n{opening}Sun.\n\nINT. HALL\n\nRain.", "a.fountain").scenes
    assert [[marker.value for marker in scene.markers] for scene in scenes] == [[], ["1987"], []]
