"""Turns Claude on and off for a project, and runs it: on command, and on each save."""

import asyncio
from collections import defaultdict
from pathlib import Path
from typing import Any
from weakref import WeakSet

from pydantic import BaseModel

from continuity_ls.claude import preferences
from continuity_ls.server.app import server
from continuity_ls.server.engagement import Engagement
from continuity_ls.server.session import Session
from continuity_ls.workspace.errors import WorkspaceError
from continuity_ls.workspace.snapshot import Snapshot

TURN_ON, TURN_OFF, RUN = "continuity.claude.on", "continuity.claude.off", "continuity.claude.run"

_engagements: dict[Session, Engagement] = {}
_greeted: WeakSet[Session] = WeakSet()


class Target(BaseModel):
    uri: str = ""  # of any document in the project; needed only if several are open


@server.command(TURN_ON)
async def turn_on(*arguments: Any) -> None:
    if (session := await _session(arguments)) and await _asks_consent(session):
        await _run(session)


@server.command(TURN_OFF)
async def turn_off(*arguments: Any) -> None:
    if session := await _session(arguments):
        is_kept = await _keep_consent(session, allowed=False)
        _disengage(session)
        if is_kept:
            server.tell(f"Claude is off for {_project(session).name}.")


@server.command(RUN)
async def run(*arguments: Any) -> None:
    if session := await _session(arguments):
        await _run(session)


async def engaged(session: Session, is_wanted: bool = True) -> Engagement | None:
    """Claude, if the user's settings allow it now: another editor may have changed them."""
    try:
        is_allowed = (await asyncio.to_thread(preferences.load)).allows(_project(session))
        why_not = f"Claude is off for {_project(session).name}. Turn it on first."
    except WorkspaceError as error:
        is_allowed, why_not = False, str(error)
    if is_allowed and not session.is_closed:
        if session not in _engagements:
            _engagements[session] = Engagement(session)
    elif _disengage(session) or is_wanted:
        server.complain(why_not)
    return _engagements.get(session)


@server.desk.on_save
async def _saved(session: Session) -> None:
    if session.is_story and (engagement := await engaged(session, is_wanted=False)):
        engagement.saved()


@server.desk.after_check
async def _checked(session: Session) -> None:
    if session.is_closed:
        _disengage(session)
    elif session.is_story and session not in _greeted:
        _greeted.add(session)
        server.shelf.spawn(_resume(session))


async def _resume(session: Session) -> None:
    if engagement := await engaged(session, is_wanted=False):
        engagement.start(engagement.recall)


async def _run(session: Session) -> None:
    if engagement := await engaged(session):
        await asyncio.wait([engagement.start(engagement.read)])


def _disengage(session: Session) -> bool:
    if engagement := _engagements.pop(session, None):
        engagement.end()
    return bool(engagement)


async def _session(arguments: tuple[Any, ...]) -> Session | None:
    target = Target.model_validate(arguments[0] if arguments else {})
    home = await server.shelf.home(target.uri)
    sessions = [home.session] if home else [] if target.uri else await server.shelf.opened()
    stories = [session for session in sessions if await session.ask(lambda _: True)]
    if len(stories) != 1:
        server.complain("Open a chapter of the book that you mean, and try again.")
    return stories[0] if len(stories) == 1 else None


def _project(session: Session) -> Path:
    """Consent for a lone file must not reach the rest of its folder."""
    workspace = session.workspace
    return workspace.root / workspace.focus if workspace.alone and workspace.focus else workspace.root


async def _asks_consent(session: Session) -> bool:
    try:
        host = (await asyncio.to_thread(preferences.load)).base_url.host
    except WorkspaceError as error:
        server.complain(str(error))
        return False
    files = await session.ask(lambda view: _listed(view.project.snapshot))
    question = (
        f"Turn Claude on for {_project(session).name}?\n"
        f"These files, and any that you add, will be sent to {host} now and as you save, at your cost:\n"
        f"{files}"
    )
    return await server.confirm(question, "Turn on") and await _keep_consent(session, allowed=True)


def _listed(snapshot: Snapshot) -> str:
    by_folder = defaultdict(list)
    for file in dict.fromkeys(document.file for document in snapshot.documents):
        folder, slash, name = file.rpartition("/")
        by_folder[folder + slash].append(name)
    return "\n".join(f"{folder} {', '.join(names)}".strip() for folder, names in by_folder.items())


async def _keep_consent(session: Session, allowed: bool) -> bool:
    try:
        await asyncio.to_thread(preferences.set_consent, _project(session), allowed)
    except WorkspaceError as error:
        server.complain(str(error))
        return False
    return True
