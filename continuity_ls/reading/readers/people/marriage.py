"""Who has married and who never has: "a bachelor", "married for years", "since her divorce"."""

from collections.abc import Iterator

from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.claims import reads
from continuity_ls.reading.modes import Stance
from continuity_ls.reading.passages import Span
from continuity_ls.reading.readers.people.castings import bearer
from continuity_ls.reading.readers.people.parties import subject_before
from continuity_ls.reading.readers.people.roles import role_at
from continuity_ls.reading.readers.people.sizes import Count, Relatives, size_claim
from continuity_ls.reading.tokens import Token


@reads(kin.listed("childless") | kin.listed("unmarried"))
def single_or_childless(word: Token) -> Iterator[Relatives]:
    after = word.beside(2)
    is_aged = word.word(1) == "of" and after is not None and after.tag == "CD"
    if (is_aged or word.word(1) not in ("of", "'s")) and not (word.is_plural or _is_not_now(word)):
        path = kin.CHILD if word.lemma in kin.listed("childless") else kin.SPOUSE
        yield from size_claim(bearer(word), Count(path, 0, is_total=True), word)


def _is_not_now(word: Token) -> bool:
    """As in "she felt unmarried" and "as a bachelor he had rowed"."""
    verb = syntax.verb_of(word)
    return verb.lemma in ("feel", "look", "seem") or (word.head.low == "as" and modes.stance(verb).earlier)


@reads(kin.listed("marrying"))
def married_or_never(word: Token) -> Iterator[Relatives]:
    if word.is_noun:
        return
    stance = modes.stance(word)
    who = subject_before(word) or bearer(word)
    if "never" in (word.word(-1), word.word(-2)):
        whom = word.child("dobj")
        is_qualified = (
            whom.low not in ("anyone", "anybody") if whom else word.word(1) in kin.listed("qualifying")
        )
        if not is_qualified and word.tag != "VB":
            yield from size_claim(who, Count(kin.SPOUSE, 0, is_total=True), word, stance)
    elif word.tag in ("VBD", "VBN", "JJ") and _is_of_old(word, stance):
        yield from size_claim(who, Count(kin.SPOUSE, 1, is_total=False, sure=0.9), word)


def _is_of_old(word: Token, stance: Stance) -> bool:
    """Whether a marriage is no news: "divorced" and "married for years", but not "married in June"."""
    is_noted = word.passage.in_bible and word.word(1) in ("to", "with", ".", ",")
    is_over = word.low.startswith(("divorc", "widow"))
    return is_noted or is_over or stance.long_ago or word.sentence.has(kin.listed("lasting"))


@reads(kin.listed("of_a_marriage"))
def own_marriage(word: Token) -> Iterator[Relatives]:
    """As in "since her divorce" and "our silver wedding". A wedding may be still to come."""
    role = role_at(word) if word.is_noun else None
    if role is None or role.possessor is None or word.dep == "compound":
        return
    is_past = word.lemma == "divorce" or not role.said.isdisjoint(kin.listed("anniversaries"))
    if is_past or role.first.word(-1) == "since":
        count, span = Count(kin.SPOUSE, 1, is_total=False, sure=0.9), Span.over(role.first, word)
        yield from size_claim(role.possessor, count, word, modes.stance(word).given, span)
