"""Who has no parents left: "an orphan", "her parents died when she was four"."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.readers.people.castings import bearer
from continuity_ls.reading.readers.people.parties import Party, subject_before
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.tokens import Token


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Bereaved(Claim):
    """The subject's relatives of a kind are dead."""

    path: str


@reads({"orphan", "orphaned", "parent", "widow", "widower", "widowed"})
def orphaned_or_widowed(word: Token) -> Iterator[Bereaved]:
    who, path = _survivor(word), kin.SPOUSE if word.low.startswith("widow") else kin.PARENT
    if who and who.is_named and (stance := modes.stance(word)).is_so:
        yield Bereaved(
            subject=who.name,
            aspect="family",
            value="widowed" if path == kin.SPOUSE else "an orphan",
            token=word,
            span=syntax.clause(word),
            stance=stance,
            sure=who.sure,
            path=path,
        )


def _survivor(word: Token) -> Party | None:
    if word.lemma != "parent":
        return subject_before(word) if word.is_verb else bearer(word)
    role = role_at(word)
    fate = {token.lemma for step in range(1, 4) if (token := word.beside(step))}
    if role is None or not role.is_plural or not role.path or fate.isdisjoint(kin.listed("dying")):
        return None
    return role.owner or Party.topic(word)
