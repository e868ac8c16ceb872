"""Keeps the findings of a saved book, so that they show at once when it is next opened."""

from continuity_ls.server.app import server
from continuity_ls.server.session import Session


@server.desk.on_save
async def _keep_verdict(session: Session) -> None:
    await session.ask(lambda view: view.project.keep_verdict(), whole=True)
