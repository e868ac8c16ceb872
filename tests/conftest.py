import os
import tempfile

import pytest

pytest.register_assert_rewrite("tests.stories")


def pytest_configure(config):
    """Keep tests, and the programs that they start, out of the user's own cache."""
    if "CONTINUITY_CACHE_DIR" not in os.environ:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(folder.cleanup)
        os.environ["CONTINUITY_CACHE_DIR"] = folder.name
