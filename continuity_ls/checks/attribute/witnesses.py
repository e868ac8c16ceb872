"""Every description of one aspect of someone, and how surely each is of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import prod

from continuity_ls.checks.attribute.newcomers import entrances, first_sight, may_be_of
from continuity_ls.checks.attribute.strays import may_be_a_namesake
from continuity_ls.reading.entities import Entity
from continuity_ls.reading.identity.names import name_of
from continuity_ls.reading.identity.nouns import FIRST_PERSON, LIVING, THIRD_PERSON, listed
from continuity_ls.reading.modes import Mode
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.traits.describing import opener
from continuity_ls.reading.readers.traits.trait import Glimpse, Sign, Trait
from continuity_ls.story.story import Story, derived

_HEARSAY = 0.6  # "she claimed that she was a nurse"
_CERTAIN = 0.97  # a subject that is named outright
_MISTAKEN = 0.55  # of a pronoun, when the trait is that of someone else present
_SPOKEN = 0.85  # "you" and "she" in speech are linked less well than their `sure` says
_PORTRAIT = 2  # aspects of someone's looks in one paragraph
_UNRIVALLED, _EPITHET = 0.75, 0.6  # powers, which shrink a doubt
_OWN_PORTRAIT = 8  # paragraphs
_COUNTABLE = 300  # passages
_SOLE, _ANOTHER = 0.92, 0.92  # the chance that "the porter" is always one person, and for each other porter


def descriptions(story: Story, claims: Sequence[Trait]) -> list[Trait]:
    """A history with those of the other classes, in reading order. It is given to only one of them."""
    first = claims[0]
    histories = [story.claims(family, first.subject, first.aspect) for family in (Trait, Sign, Glimpse)]
    if next(filter(None, histories))[0] is not first:
        return []
    if isinstance(first, Glimpse) and not (first.bearer and _is_epithet(first.bearer.entity)):
        return []
    own = [claim for history in histories for claim in history]
    own += _under_an_epithet(story, first)
    return sorted([*own, *_as_a_stranger(story, own)], key=lambda claim: order(claim.token))


def _is_epithet(entity: Entity) -> bool:
    return not entity.is_named and _is_role(entity.noun)


def _is_role(noun: str) -> bool:
    return noun not in listed("general") and noun not in listed("kin")


def _under_an_epithet(story: Story, first: Trait) -> Iterator[Trait]:
    """What is said of "the dentist", if the story has just the one."""
    for noun in _epithets(story, first.subject):
        for glimpse in story.claims(Glimpse, f"the {noun}", first.aspect):
            if may_be_of(glimpse, story.entity(first.subject)):
                yield _taken_for(first, glimpse, sameness(story, glimpse))


@derived
def _epithets(story: Story, name: str) -> list[str]:
    person = story.entity(name)
    jobs = {job.token.lemma for job in story.claims(Trait, name, "job") if _is_plain(job)}
    nouns = {*jobs, person.noun, name_of(name).title} if person else set()
    return sorted(noun for noun in nouns - {""} if _is_role(noun) and _holders(story, noun) <= {name})


def _is_plain(job: Trait) -> bool:
    return job.stance.is_so and job.weight > _MISTAKEN and job.words is not None


@derived
def _holders(story: Story, noun: str) -> set[str]:
    return {holder.entity.name for holder in story.cast.holders.get(noun, ())}


def _taken_for(first: Trait, stranger: Trait, chance: float) -> Trait:
    sure = chance * _as_read(stranger)
    return replace(stranger, subject=first.subject, lead=first.lead, sure=sure, bearer=None)


def _as_a_stranger(story: Story, own: Sequence[Trait]) -> list[Trait]:
    """How they looked before they were named. It may bear out a description, or gainsay a lone one."""
    first = own[0]
    seen = [
        _taken_for(first, trait, chance)
        for trait, chance in ([] if first.in_bible else first_sight(story, first.subject))
        if trait.aspect == first.aspect
    ]
    if agreeing := [trait for trait in seen if any(map(trait.agrees, own))]:
        return agreeing[:1] if any(not claim.agrees(first) for claim in own) else []
    is_lone = all(claim.passage is first.passage for claim in own)
    return [trait for trait in seen[:1] if is_lone and _is_well_before(story, trait.passage, first)]


def _as_read(trait: Trait) -> float:
    """How surely a trait was read, whoever it is of."""
    whose = trait.bearer
    is_relinked = whose is not None and whose.word is not None and not whose.is_stranger
    return min(trait.sure / whose.word.sure, 0.9) if is_relinked and whose and whose.word else trait.sure


def _is_well_before(story: Story, one: Passage, claim: Trait) -> bool:
    """A portrait of their own, on entering or close to the stranger's, shows that there are two people."""
    other, word = claim.passage, claim.bearer_word
    is_passing = word is not None and word.dep == "poss" and not claim.is_asserted
    if not is_passing and other in entrances(story, claim.subject):
        return False
    if one.setting is other.setting:
        return one.index + (0 if is_passing else _OWN_PORTRAIT) < other.index
    return one.setting.order < other.setting.order


def weighed(story: Story, claim: Trait) -> Trait:
    """A doubt over whom a pronoun means grows if the trait fits a bystander, and shrinks if it fits none."""
    if _is_a_fresh_portrait(story, claim) or may_be_a_namesake(story, claim):
        return replace(claim, sure=claim.sure * _MISTAKEN)
    if claim.sure >= _CERTAIN or claim.bearer is None:
        return claim
    if _fits_bystander(story, claim):
        return replace(claim, sure=claim.sure * _MISTAKEN)
    word = claim.bearer.word
    if word and word.quoted and word.tag in ("PRP", "PRP$") and word.low not in FIRST_PERSON:
        return replace(claim, sure=claim.sure * _SPOKEN)
    return replace(claim, sure=claim.sure ** (_EPITHET if claim.bearer.is_stranger else _UNRIVALLED))


def _is_a_fresh_portrait(story: Story, claim: Trait) -> bool:
    """Someone long known is seldom described afresh and by pronoun alone. It is likelier a stranger."""
    word, passage = claim.bearer_word, claim.passage
    if word is None or word.low not in THIRD_PERSON or claim.in_bible or not word.is_named:
        return False
    theirs = [each for each in passage.claims if type(each) is Trait and each.subject == claim.subject]
    parts = {each.aspect.split()[0] for each in theirs}
    is_named = any(token.tag == "NNP" and token.entity == word.entity for token in passage.tokens)
    if is_named or len(parts) < _PORTRAIT or not any(each.is_asserted for each in theirs):
        return False
    came_in = entrances(story, claim.subject)
    return bool(came_in) and all(each.setting.order < passage.setting.order for each in came_in)


def _fits_bystander(story: Story, claim: Trait) -> bool:
    word = claim.bearer_word
    if word and word.tag == "NNP":
        return False
    gender = THIRD_PERSON.get(word.low) if word else None
    others = {
        token.entity.name
        for passage in story.around(claim.passage, before=2)
        for token in passage.tokens
        if token.entity
        and token.entity.kind in LIVING
        and token.entity.leaning in ("", gender or token.entity.leaning)
    }
    return any(
        theirs.agrees(claim) and theirs.sure > claim.sure - 0.1
        for name in sorted(others - {claim.subject})
        for theirs in story.claims(type(claim), name, claim.aspect)
    )


def support(claims: Iterable[Trait]) -> float:
    """The chance that one of some descriptions holds. Those of one paragraph stand or fall together."""
    surest = {claim.passage: _weight(claim) for claim in sorted(claims, key=_weight)}
    return 1 - prod(1 - weight for weight in surest.values())


def _weight(claim: Trait) -> float:
    word = claim.token
    is_retold = any(
        above.dep == "ccomp" and above.head.lemma in ("tell", "claim") and above.head.tag == "VBD"
        for above in word.ancestors()
        if above.head.quoted == word.quoted
    )
    is_hearsay = is_retold or (claim.stance.frame is Mode.SAID and not word.quoted)
    return claim.weight * (_HEARSAY if is_hearsay else 1)


def sameness(story: Story, claim: Trait) -> float:
    """The chance that a claim's subject is one individual throughout."""
    entity = claim.bearer.entity if claim.bearer else None
    if entity is None or entity.is_named or entity.owner or not isinstance(claim, Glimpse):
        return 1.0
    return _SOLE * _ANOTHER ** _others(story, entity.noun.lower())


@derived
def _others(story: Story, noun: str) -> int:
    """How often the story brings in one more of some sort of person."""
    if story.count(noun) > _COUNTABLE:
        return _COUNTABLE
    starts = (opener(word) for word in story.words({noun}) if word.is_noun and not word.quoted)
    return max(
        sum(start is not None and start.low in ("a", "an", "another", "other") for start in starts) - 1, 0
    )
