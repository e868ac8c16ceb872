import pytest


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """A cache of the test's own, to damage."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("CONTINUITY_CACHE_DIR", str(folder))
    return folder
