"""The user's settings for the Claude engine. None comes from a project, which may be someone else's."""

import os
import tomllib
from pathlib import Path

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, HttpUrl, PositiveFloat, PositiveInt, ValidationError

from continuity_ls.workspace.disk import replace_file
from continuity_ls.workspace.errors import WorkspaceError


def _endpoint() -> str:
    return os.environ.get("ANTHROPIC_BASE_URL", "").strip() or "https://api.anthropic.com"


class Preferences(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    small_model: str = "claude-haiku-5-5"  # extracts claims
    large_model: str = "claude-opus-5-6"  # builds canon, judges and rewrites
    fallback_model: str = "claude-sonnet-5-6"  # stands in for one that is overloaded or retired
    base_url: HttpUrl = Field(default_factory=_endpoint, validate_default=True)
    token_budget: PositiveInt = 1_500_000  # for one run
    deadline: PositiveFloat = 300  # seconds for one reply
    projects: tuple[str, ...] = ()  # the folders and lone files that an editor may send

    def allows(self, root: Path) -> bool:
        return str(root) in self.projects


def settings_file() -> Path:
    folder = os.environ.get("CONTINUITY_CONFIG_DIR") or platformdirs.user_config_dir("continuity-ls")
    return Path(folder, "settings.toml")


def load() -> Preferences:
    try:
        return Preferences.model_validate(tomllib.loads(_text()).get("claude", {}))
    except ValidationError as error:
        first = error.errors()[0]
        name = ".".join(map(str, ("claude", *first["loc"][:1])))
        source = "ANTHROPIC_BASE_URL" if first["input"] == _endpoint() else f"{settings_file()}: {name}"
        raise WorkspaceError(f"{source}: {first['msg']}.") from None
    except (OSError, ValueError) as error:
        raise WorkspaceError(f"{settings_file()} cannot be read: {error}.") from None


def set_consent(root: Path, allowed: bool) -> None:
    """Turn the engine on or off for a project, keeping the rest of the file as it is."""
    import tomlkit

    projects = [project for project in load().projects if project != str(root)]
    document = tomlkit.parse(_text())
    document.setdefault("claude", {})["projects"] = projects + [str(root)] * allowed
    try:
        settings_file().parent.mkdir(parents=True, exist_ok=True)
        replace_file(settings_file(), tomlkit.dumps(document).encode())
    except OSError as error:
        raise WorkspaceError(f"{settings_file()} could not be written: {error.strerror}.") from None


def _text() -> str:
    return settings_file().read_text("utf-8-sig") if settings_file().exists() else ""
