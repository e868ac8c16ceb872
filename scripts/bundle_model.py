"""Build hook: puts spaCy's English model and its licence in the wheel, so that the first run is offline."""

import asyncio
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

PACKAGE = "spacy-model-en_core_web_sm ==3.8.0"
SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
UNUSED = ("ner", "senter", "attribute_ruler", "lemmatizer")


async def download(folder: str) -> None:
    found = await Gateway().query(["conda-forge"], ["noarch"], [PACKAGE], recursive=False)
    record = next(record for record in found[0] if record.sha256 == SHA256)
    await download_and_extract(Client(), record.url, Path(folder), SHA256)


class BundleModel(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        target = Path(self.root, "continuity_ls", "reading", "english")
        if (target / "config.cfg").exists():
            return
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(download(scratch))
            model = next(Path(scratch).rglob("config.cfg")).parent
            shutil.copytree(model, target, ignore=shutil.ignore_patterns(*UNUSED), dirs_exist_ok=True)
