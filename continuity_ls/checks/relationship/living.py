"""A living relative of someone who has none: a widow's husband rings, an orphan writes to her mother."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.circle import circle, is_long, is_revelation
from continuity_ls.checks.relationship.family_size import may_have_gained
from continuity_ls.findings import Code
from continuity_ls.reading import kin, modes, syntax
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.bereft import Bereft
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.placing import era
from continuity_ls.story.story import Story

_PAST = 0.85  # the simple past may be a reminiscence


@each_subject(Bereft)
def relative_of_one_who_has_none(story: Story, losses: list[Bereft]) -> Iterator[Conflict]:
    loss = losses[0]
    for claim in circle(story, loss.subject):
        if _is_ruled_out(claim, loss) and (life := _life_shown(claim)) and _is_afterwards(story, claim, loss):
            reliability = 0.9 if loss.in_bible else 0.75 if is_long(story) else 0.85
            noun, there = claim.role.noun, chronology.where(loss.token, claim.token)
            yield Conflict(
                code=Code.RELATIONSHIP,
                message=f"{claim.subject} has a living {noun} here, but is {loss.value} {there}.",
                at=claim.span,
                evidence=(loss.span,),
                confidence=reliability * life * loss.weight * claim.weight**0.75,
                subject=claim.subject,
                point=f"has a living {noun}, but is {loss.value}",
                against=loss,
            )


def _is_ruled_out(claim: Relative, loss: Bereft) -> bool:
    if claim.way is not Way.MENTIONED or claim.in_bible or claim.passage is loss.passage:
        return False
    is_gone = not claim.role.said.isdisjoint(kin.listed("gone")) or claim.role.noun in ("widow", "widower")
    is_among = claim.path in loss.paths if loss.paths else kin.is_family(claim.path)
    return is_among and claim.path == claim.role.path and not (is_gone or is_revelation(claim.token))


def _is_afterwards(story: Story, claim: Relative, loss: Bereft) -> bool:
    if loss.in_bible:
        is_later = era(story, claim.passage.setting) is None
    else:
        is_later = order(loss.token) < order(claim.token) and chronology.same_thread(
            story, loss.token, claim.token
        )
    return is_later and not may_have_gained(story, loss, claim, claim.path)


def _life_shown(claim: Relative) -> float:
    """How surely a relative is alive, by what they do or what is done to them."""
    noun = syntax.first_conjunct(claim.token)
    verb = syntax.verb_of(noun)
    stance = modes.stance(verb)
    if not verb.is_verb or stance.long_ago or verb.sentence.has(kin.listed("of_the_dead")):
        return 0
    is_doer = noun.dep == "nsubj" and noun.head is verb
    means = noun.head.head if noun.dep == "pobj" and noun.head.low in ("to", "from") else None
    is_reached = (
        verb.lemma in kin.listed("reaching") and (noun.dep in ("dobj", "dative") or means is verb)
    ) or (
        noun.dep == "pobj"
        and noun.head.low in ("to", "from")
        and noun.head.word(-1) in kin.listed("messages")
    )
    is_about = (
        verb.lemma == "be" and not verb.child("attr", "acomp") and verb.child("prep", "advmod") is not None
    )
    if _is_present(verb):
        is_lasting = verb.lemma in ("be", "lie", "rest") and not is_about
        return 1.0 * (is_reached or (is_doer and not is_lasting))
    is_now = stance.happens or (verb.tag == "VBG" and stance.is_so)
    if noun.quoted or not is_now or verb.sentence.has(kin.listed("of_habit")):
        return 0
    is_active = verb.lemma not in kin.listed("lingering") or verb.tag == "VBG" or is_about
    return _PAST * (is_reached or (is_doer and is_active))


def _is_present(verb: Token) -> bool:
    finite = syntax.finite(verb)
    is_short = verb.tag == "VBG" and any(
        each.low == "'s" for each in verb.sentence.tokens if each.head is verb
    )
    return is_short or finite.tag in ("VBZ", "VBP") or finite.lemma in ("will", "shall")
