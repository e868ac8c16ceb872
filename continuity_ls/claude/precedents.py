"""Lets a judgement stand when only the background of its hearing has changed.

The judge is shown as much of the bible as there is room for. Without this, one edit to a note would have
every scene judged again.
"""

from dataclasses import replace

from continuity_ls.claude.asking import Claude
from continuity_ls.claude.judging import Hearing, History
from continuity_ls.project.cache import digest


def followed(hearings: list[Hearing], claude: Claude) -> list[Hearing]:
    """Each hearing as it was last held, if that answer still serves. The others become the precedents."""
    keys = [digest("precedent", hearing.gist.key(claude.preferences)) for hearing in hearings]
    stored = claude.cache.get_many(keys)
    held = {
        key: _as_held(hearing, stored.get(key), claude) for key, hearing in zip(keys, hearings, strict=True)
    }
    chosen = [
        replace(hearing, listing=listing) if (listing := held[key]) is not None else hearing
        for key, hearing in zip(keys, hearings, strict=True)
    ]
    claude.cache.set_many(
        {key: hearing.listing for key, hearing in zip(keys, chosen, strict=True) if held[key] is None}
    )
    return chosen


def open_histories(histories: list[History], claude: Claude) -> list[History]:
    """Those that hearings have never covered. An edit that leaves a history as it was does not reopen it."""
    keys = {digest("heard", history.question.key(claude.preferences)): history for history in histories}
    heard = claude.cache.get_many(keys)
    newly_heard = {
        key: True
        for key, history in keys.items()
        if history.is_heard and key not in heard and claude.recall(history.question) is None
    }
    claude.cache.set_many(newly_heard)
    return [history for key, history in keys.items() if key not in heard and key not in newly_heard]


def _as_held(hearing: Hearing, listing: list[str] | None, claude: Claude) -> list[str] | None:
    """The earlier listing, if it was answered and every fact that the answer cites is still a fact."""
    if listing is None or (answer := claude.recall(replace(hearing, listing=listing).question)) is None:
        return None
    numbers = {number for found in answer.contradictions for number in found.facts}
    cited = (line for number, line in enumerate(listing, 1) if number in numbers)
    return listing if all(line in hearing.facts for line in cited) else None
