"""Whom or what each phrase is about, and who speaks.

A `Census` tallies how every passage uses names, and draws up the `Cast`. Then `link` reads each scene's
passages in order, from its `opening` context on, and marks their words with entities and speakers.
"""

from continuity_ls.reading.identity.cast import Cast
from continuity_ls.reading.identity.census import Census
from continuity_ls.reading.identity.linking import link
from continuity_ls.reading.identity.memory import Context, opening
from continuity_ls.reading.identity.outlook import overlooking

__all__ = ["Cast", "Census", "Context", "link", "opening", "overlooking"]
