"""continuity.toml: roles, order and checks. Nothing in it can make anything run or leave the machine."""

import re
import tomllib
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from continuity_ls.findings import Code
from continuity_ls.workspace.documents import Problem

SETTINGS_FILE = "continuity.toml"

_FORBIDDEN = re.compile(
    r"engine|claude|anthropic|model|api|key|token|url|endpoint|host|proxy|store|command|program"
)


class Roles(BaseModel):
    """Files, folders or wildcards, relative to the project."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    manuscript: tuple[str, ...] = ()
    bible: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    roles: Roles = Field(default_factory=Roles)
    order: tuple[str, ...] = ()  # files, folders or wildcards; whatever is left out follows them
    checks: dict[str, StrictBool] = Field(default_factory=dict)  # by finding code; absent means the default


@lru_cache(maxsize=4)
def read_settings(text: str) -> tuple[Settings, tuple[Problem, ...]]:
    """The settings that are valid, and a problem for each that is not."""
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f"The settings are not valid TOML, so none was used: {error}."
        return Settings(), (Problem(SETTINGS_FILE, message, *toml_error_span(text, error), unchecked=True),)
    kept: dict[str, Any] = {"roles": {}, "checks": {}}
    problems = []
    for path, value in _entries(table):
        try:
            within = kept[path[0]] if len(path) > 1 and path[0] in kept else kept
            within[path[-1]] = _validated(path, value)
        except ValueError as error:
            problems.append(Problem(SETTINGS_FILE, str(error), *span_of(text, path[-1])))
    return Settings.model_validate(kept), tuple(problems)


def span_of(text: str, word: str) -> tuple[int, int]:
    """Where a key or value is first written, outside comments."""
    match = re.search(rf"^[^#\n]*?(?<!\w)({re.escape(word)})(?!\w)", text, re.MULTILINE)
    return match.span(1) if match else (0, 0)


def toml_error_span(text: str, error: Exception) -> tuple[int, int]:
    line = re.search(r"line (\d+)", str(error))
    before = text.split("\n")[: int(line[1]) - 1] if line else []
    start = min(sum(len(passed) + 1 for passed in before), len(text))
    return start, start + len(text[start:].partition("\n")[0].rstrip())


def _entries(table: dict[str, Any]) -> list[tuple[tuple[str, ...], object]]:
    entries: list[tuple[tuple[str, ...], object]] = []
    for key, value in table.items():
        if key in ("roles", "checks") and isinstance(value, dict):
            entries += [((key, inner), item) for inner, item in value.items()]
        else:
            entries.append(((key,), value))
    return entries


def _validated(path: tuple[str, ...], value: object) -> object:
    name = ".".join(path)
    known = ["order", *(f"roles.{role}" for role in Roles.model_fields), *(f"checks.{code}" for code in Code)]
    if name in ("roles", "checks"):
        raise ValueError(f"`{name}` must be a table, written `[{name}]`.")
    if name not in known and _FORBIDDEN.search(name.lower()):
        raise ValueError(
            f"`{name}` was not used: a project's file cannot choose an engine, endpoint, store or program."
        )
    if name not in known:
        nearest = [key for key in known if key.endswith(f".{name}")] or get_close_matches(name, known, n=1)
        raise ValueError(
            f"`{name}` is not a setting." + (f" Did you mean `{nearest[0]}`?" if nearest else "")
        )
    if path[0] == "checks":
        if not isinstance(value, bool):
            raise ValueError(f"`{name}` must be true or false.")
        return value
    paths = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in paths):
        raise ValueError(f'`{name}` must be a list of paths, such as ["chapters/"].')
    return paths
