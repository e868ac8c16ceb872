"""Who has never met whom: "Ana had never met Teo", "Ana met Teo for the first time"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.reading import modes, syntax
from continuity_ls.reading.claims import Claim, reads
from continuity_ls.reading.identity.nouns import listed
from continuity_ls.reading.readers.people.parties import Party, couple_before, subject_before
from continuity_ls.reading.tokens import Token

_FIRST_TIME = re.compile(r"for the (?:very )?first time(?! in| since)")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Strangers(Claim):
    """Up to here, the subject has not met `value`."""

    is_meeting: bool  # they meet now, or did just now


@reads({"meet", "see", "lay", "set", "know"})
def never_met(verb: Token) -> Iterator[Strangers]:
    words = [token.low for token in verb.sentence.tokens if token.i > verb.i]
    is_never = "never" in (verb.word(-1), verb.word(-2)) and verb.tag != "VB"
    is_first = verb.lemma == "meet" and bool(_FIRST_TIME.search(" ".join(words[:10])))
    if not (is_never or is_first) or not (pair := _pair(verb)):
        return
    stance = modes.stance(verb)
    is_anyone = any(
        each.entity and each.entity.noun in listed("general") and not each.is_named for each in pair
    )
    if stance.trust and not is_anyone and not stance.long_ago and not (is_first and stance.earlier):
        yield Strangers(
            subject=pair[0].name,
            aspect="has never met",
            value=pair[1].name,
            token=verb,
            span=syntax.clause(verb),
            stance=stance,
            sure=pair[0].sure * pair[1].sure,
            is_meeting=is_first or not {"before", "until", "till"}.isdisjoint(words),
        )


def _pair(verb: Token) -> tuple[Party, Party] | None:
    if verb.lemma in ("lay", "set"):
        whom = verb.beside(3) if (verb.word(1), verb.word(2)) == ("eyes", "on") else None
    else:
        whom = verb.child("dobj") or next(
            filter(None, (each.child("dobj") for each in verb.kids("conj"))), None
        )
    one, other = subject_before(verb), Party.at(whom)
    if verb.lemma == "meet" and whom is None:
        one, other = couple_before(verb) or (None, None)
    elif verb.lemma != "meet" and other and not _is_unqualified(verb, other):
        return None
    return (one, other) if one and other and one.entity and other.entity and one.name != other.name else None


def _is_unqualified(verb: Token, whom: Party) -> bool:
    """Unlike "never seen Teo angry", "never seen Teo before" and "never knew her father" mean just that."""
    if verb.lemma == "know":
        return whom.last.lemma in ("father", "mother") and whom.last.word(1) in (".", ",", "")
    after = whom.last.word(1), whom.last.word(2)
    is_ever = (after[0] == "before" and (after[1] in (".", ",", "in", "") or verb.passage.in_bible)) or after[
        0
    ] in (".", "")
    return verb.lemma != "see" or is_ever or (after[0] == "in" and whom.last.word(3) == "life")
