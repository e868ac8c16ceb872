"""Which known relative a word for an unnamed one must mean: "my granddaughter", with only a niece about."""

from continuity_ls.checks.conflicts import HINT
from continuity_ls.checks.relationship.circle import (
    Rival,
    circle,
    fits,
    is_long,
    is_someone_else,
    people_near,
)
from continuity_ls.checks.relationship.other_names import names_of
from continuity_ls.reading import kin, modes
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.identity.nouns import FIRST_PERSON, THIRD_PERSON
from continuity_ls.reading.readers.people.castings import copula
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.story.story import Story

_FIRM, _SURE = 0.55, 0.6
_POINTING = frozenset({*THIRD_PERSON, "you", "that", "this", "it"})


def rival_by_company(story: Story, claim: Relative) -> Rival | None:
    """For a tie with only one end named, the subject's one relative who fits the other end."""
    if claim.role.is_plural and not claim.other:
        return None
    known = [each for each in circle(story, claim.subject) if _could_mean(story, claim, each)]
    near = people_near(story, claim.passage, 4, 2) if known else frozenset()
    present = [each for each in known if near & names_of(story, each.value)]
    chosen = [each for each in present if each.value == claim.value] or present or known
    if len({(each.value, kin.loosely(each.path)) for each in chosen}) != 1:
        return None
    chance = _chance(claim, is_present=bool(present))
    if is_long(story) and not chosen[0].in_bible and _may_be_anyones(claim, chosen[0]):
        chance = min(chance, HINT)
    return Rival(chosen[0].value, chosen[0].path, tuple(chosen), chance) if chance else None


def rival_by_rarity(story: Story, claim: Relative) -> Rival | None:
    """For a long book's only "her niece", taken as known, the daughter whom she does have."""
    is_bare = claim.way is Way.MENTIONED and not (claim.role.qualifiers or claim.role.is_plural)
    if not (is_bare and kin.SIBLING in claim.path and claim.path not in kin.HOUSEHOLD and is_long(story)):
        return None
    lemma = claim.token.lemma
    if (
        claim.path != claim.role.path
        or story.count(lemma) > 1
        or sum(each.lemma == lemma for each in claim.passage.tokens) > 1
    ):
        return None
    like = [
        each
        for each in circle(story, claim.subject)
        if kin.excludes(each.path, claim.path) and kin.generation(each.path) == kin.generation(claim.path)
        if fits(each.gender, claim.gender) and each.path != kin.SPOUSE and each.weight > _SURE
    ]
    named = next((each for each in like if each.value and each.way is Way.TOLD), None)
    return Rival(named.value, named.path, (named,), 0.62) if named else None


def _may_be_anyones(claim: Relative, known: Relative) -> bool:
    """In a large cast, everyone is one person's son and another's uncle."""
    is_led_elsewhere = claim.value not in ("", known.value) and claim.firmness > _FIRM
    is_stated = claim.is_turned and copula(claim.role) and claim.role.possessor
    is_common = kin.loosely(claim.path) in kin.HOUSEHOLD and not is_stated
    own = (word for word in claim.token.sentence.tokens if word.tag == "NNP" or word.low in FIRST_PERSON)
    is_by_name = any(word.entity and word.entity.name == claim.subject for word in own)
    return (
        is_led_elsewhere
        or is_common
        or not is_by_name
        or claim.role.first.low == "our"
        or known.firmness < _SURE
    )


def _could_mean(story: Story, claim: Relative, known: Relative) -> bool:
    is_someone = known.value and known.other and known.other.is_particular
    if not (is_someone and known.way is Way.TOLD and known.firmness >= _FIRM):
        return False
    if known.passage is claim.passage or not kin.excludes(known.path, claim.path):
        return False
    if claim.other and claim.role.first.low in ("our", "your") and not (known.in_bible or copula(claim.role)):
        return False  # whoever is spoken to may have been mistaken
    if claim.path == kin.turned(known.path) and claim.role.first.low in THIRD_PERSON:
        return False  # "his uncle", with the uncle taken for "his"
    if claim.way is not Way.TOLD and kin.generation(claim.path) != kin.generation(known.path):
        return False
    person, names = story.entity(known.value), names_of(story, known.value)
    gender = known.gender or (person.gender if person else "")
    return fits(claim.gender, gender) and not is_someone_else(claim, names)


def _chance(claim: Relative, is_present: bool) -> float:
    """Nearly everyone has a mother or a brother whom the story leaves out. Fewer have a niece."""
    is_wider = kin.loosely(claim.path) not in kin.HOUSEHOLD
    if claim.way is not Way.TOLD:
        if is_present and _is_on_stage(claim):
            return 0.7 if is_wider else HINT
        return HINT * (is_wider and is_present and claim.way is Way.MENTIONED)
    if not (is_wider or claim.role.owner):
        return 0
    if is_present:
        return 0.75
    is_anyone = claim.is_turned or claim.role.first.word(-2) in _POINTING
    return 0.63 * (is_wider and is_anyone)


def _is_on_stage(claim: Relative) -> bool:
    token = claim.token
    if claim.way is Way.CALLED:
        return is_vocative(claim.role.first, claim.role.last)
    return token.dep in ("nsubj", "dobj", "dative") and modes.stance(token.head).happens
