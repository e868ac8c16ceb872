from canon_store.sightings import Baseline, Sighting
from canon_store.storage import Store
from continuity_ls.memory.stores import STORE_FILE
from tests.server.editor import BIBLE, ONE


async def test_hover_shows_what_clips_have_established(start, tmp_path):
    editor = await start(
        {BIBLE: "# Agnes Thorne\n\n- Hair: red\n", ONE: "# Chapter 1\n\nAgnes lit the lamp.\n"}
    )
    assert "Seen in clips" not in await editor.hover(ONE, "Agnes")
    assert not (tmp_path / STORE_FILE).exists()
    with Store(tmp_path / STORE_FILE).writing() as ledger:
        ledger.record("[ep1](x)", [Sighting("Agnes", "voice pitch", "deep", frozenset())], Baseline(), {})
    assert r"**voice pitch**: deep — clip \[ep1\](x)" in await editor.hover(ONE, "Agnes")
