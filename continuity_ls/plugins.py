"""Imports a package's modules, so that adding a reader or a check takes one new file and no list."""

import importlib
import pkgutil
import sys
from functools import cache


@cache
def import_all(package: str) -> None:
    for module in pkgutil.walk_packages(sys.modules[package].__path__, f"{package}."):
        importlib.import_module(module.name)
