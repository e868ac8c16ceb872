"""The editor's `continuity` settings. They choose what is shown, never what runs or leaves the machine."""

from typing import Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel


class EditorSettings(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel)

    checks: dict[str, bool] = {}  # by finding code
    hints: bool = True  # findings that the checker is unsure of
    scene_lenses: bool = True


class Handshake(EditorSettings):
    """`initializationOptions`: the settings to begin with, and what cannot change later."""

    diagnostics: Literal["push", "pull"] | None = None
    status: bool = False  # send `continuity/status` notifications
