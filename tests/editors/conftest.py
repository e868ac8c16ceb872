"""Real editors, which `.ci/editors` installs. Without them these tests skip, except in CI."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.server.editor import BOOK, PATIENCE, SERVER, write

CACHE = Path(os.environ.get("CONTINUITY_EDITORS") or Path.home() / ".cache" / "continuity-ls-editors")
EDITORS = Path(__file__).parents[2] / "editors"


def required(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}: run .ci/editors")
    return found


@pytest.fixture
def program():
    def find(name):
        return required(os.name == "posix" and shutil.which(name, path=CACHE / name / "bin"), name)

    return find


@pytest.fixture
def book(tmp_path):
    write(tmp_path / "book", BOOK)
    return tmp_path / "book"


@pytest.fixture
def installed_server(tmp_path):
    """This checkout's server, as a `continuity-ls` program in a folder of its own."""
    path = tmp_path / "bin" / "continuity-ls"
    write(path.parent, {path.name: f'#!/bin/sh\nexec {shlex.join(SERVER)} "$@"\n'})
    path.chmod(0o755)
    return path


@pytest.fixture
def build(tmp_path):
    """Runs a client's npm scripts, type check included, in a copy of it."""

    def built(client, *scripts):
        packages = CACHE / client / "node_modules"
        required(packages.is_dir() and shutil.which("npm"), f"the npm packages of editors/{client}")
        copy = tmp_path / "editors"
        shutil.copytree(EDITORS, copy, ignore=shutil.ignore_patterns("node_modules", "dist"))
        (copy / client / "node_modules").symlink_to(packages)
        for script in scripts:
            subprocess.run(["npm", "run", "--silent", script], cwd=copy / client, check=True)
        return copy / client

    return built


@pytest.fixture
async def page(tmp_path):
    """A page in Chromium, which can reach nothing but this machine."""
    chromium = required(shutil.which("chromium"), "chromium")
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=PATIENCE * 1000)
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=offline)
        opened = await browser.new_page(viewport={"width": 1200, "height": 680})
        opened.set_default_timeout(PATIENCE * 1000)
        yield opened
        await opened.screenshot(path=tmp_path / "last.png")  # to see why a test failed
        await browser.close()
