"""Two people who are related one way here and another way elsewhere."""

from collections.abc import Iterator

from canon_store import MAIN
from continuity_ls.checks.conflicts import HINT, Conflict, Proposal, reword
from continuity_ls.checks.name import directory
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.relationship.bonds import Bond, at_hand, bonds, could_mean, inferred, owner_of
from continuity_ls.checks.relationship.circle import is_long, is_namesake, is_revelation
from continuity_ls.checks.relationship.strays import strays
from continuity_ls.findings import Code, Keep
from continuity_ls.reading import kin
from continuity_ls.reading.entities import NARRATOR
from continuity_ls.reading.identity.nouns import FIRST_PERSON, THIRD_PERSON
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.readers.people.kinship import Kinship
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_OUTWEIGHED = 0.6
_FIRM = 0.7  # a relation read less surely than this is no canon
_DOUBTFUL = 0.75  # one read no more surely than this earns at most a hint


@each_subject(Kinship)
def related_two_ways(story: Story, claims: list[Kinship]) -> Iterator[Conflict]:
    name = claims[0].subject
    everything = [*bonds(story, name), *inferred(story, name)]
    for claim in claims:
        known = [bond for bond in everything if claim not in bond.claims]
        other, sure = _relative_meant(story, claim, known)
        between = [bond for bond in known if bond.other == other]
        if all(bond.path == claim.path for bond in between) or _is_oneself(name, other):
            continue
        binding = (bond for bond in between if _binds(story, bond, claim))
        canon = max(binding, key=lambda bond: (bond.in_bible, len(bond.claims) == 1), default=None)
        if not canon or _is_someone_elses(story, claim, other, known) or _is_outvoted(claim, canon, between):
            continue
        # A doubtful "he" that lands on one whom the bible makes a relative is likelier right.
        is_borne_out = canon.in_bible and claim.is_told
        weight = claim.weight**0.5 if is_borne_out else claim.weight
        if confidence := _clash(story, claim, canon) * weight * sure * canon.weight**0.5:
            is_clear = is_borne_out or claim.sure > _DOUBTFUL
            yield _conflict(claim, canon, confidence if is_clear else min(confidence, HINT))


def _is_oneself(name: str, other: str) -> bool:
    """As "Mr Teo Vidal" and "Teo Vidal" are, though the cast has them apart."""
    return f"Mr {name}" == other.replace(".", "") or f"Mr {other}" == name.replace(".", "")


def _binds(story: Story, bond: Bond, claim: Kinship) -> bool:
    branches = (chronology.branch(story, claim.token), MAIN)
    said = bond.claims[0]
    if said.value and any(
        each.token is said.token and rival.chance > _OUTWEIGHED
        for each, rival in strays(story, said.value).items()
    ):
        return False
    return bond.weight >= _FIRM and all(
        order(each.token) < order(claim.token) and chronology.branch(story, each.token) in branches
        for each in bond.claims
    )


def _relative_meant(story: Story, claim: Kinship, known: list[Bond]) -> tuple[str, float]:
    """Whose relative a claim speaks of, and how surely. Known family settles a doubtful pronoun."""
    name, sure = owner_of(story, claim)
    family = list(dict.fromkeys(bond.other for bond in known))
    if name in family:
        return name, sure**0.5
    if name == NARRATOR:
        likely = [other for other in family if _is_never_seen(story, other)]
    elif claim.owner.pronoun in THIRD_PERSON and (sure < 0.75 or not name):
        likely = [other for other in at_hand(story, claim) if other in family]
    else:
        likely = [other for other in family if name and _is_short_for(*sorted((name, other), key=len))]
    return (likely[0], 0.8) if len(likely) == 1 else (name, sure)


def _is_short_for(short: str, full: str) -> bool:
    return full.startswith(f"{short} ")


@derived
def _is_never_seen(story: Story, name: str) -> bool:
    """Whether someone in the bible is never told of, and so may be the one who tells."""
    word = name.lower().partition(" ")[0]
    if not directory.note_on(story, word) or directory.standing(story, word) > directory.COMMON:
        return False
    return all(use.token.quoted or use.in_bible for use in story.claims(Spelling, word))


def _is_someone_elses(story: Story, claim: Kinship, other: str, known: list[Bond]) -> bool:
    """Whether the relation is true of somebody else whom the pronoun could mean."""
    is_certain = claim.owner.pronoun in FIRST_PERSON and claim.owner.sure > 0.95
    alike = (bond for bond in known if kin.loosely(bond.path) == kin.loosely(claim.path))
    return not is_certain and any(
        bond.other != other and could_mean(story, claim, bond.other) for bond in alike
    )


def _is_outvoted(claim: Kinship, canon: Bond, between: list[Bond]) -> bool:
    """Whether the text mostly agrees with the claim, so that a doubtful canon was more likely misread."""
    paths = [bond.path for bond in between if len(bond.claims) == 1]
    is_doubtful = not canon.in_bible and canon.weight < 0.95
    return is_doubtful and paths.count(claim.path) >= paths.count(canon.path) > 0


def _clash(story: Story, claim: Kinship, canon: Bond) -> float:
    """How often two such relations between the same people are an error."""
    new, old = kin.loosely(claim.path), kin.loosely(canon.path)
    if claim.path == canon.path or is_revelation(claim.token) or is_namesake(claim.token):
        return 0
    if new in kin.SCHOOLING or old in kin.SCHOOLING:
        return 0.85 * (kin.turned(new) == old and canon.in_bible)
    if new == old:
        return 0.8 * (new == kin.SPOUSE and _is_untold_change(story, claim, canon))
    if {new, old} == {kin.COUSIN, kin.SPOUSE}:
        return 0.75 * canon.in_bible
    if canon.in_bible or not is_long(story):
        return 0.95 if canon.in_bible else 0.9
    if len(canon.claims) == 1 and not claim.owner.naming:
        return 0.72
    return 0.8 if len(canon.claims) == 1 else 0.6  # a large cast has fathers and sons of one name


def _is_untold_change(story: Story, claim: Kinship, canon: Bond) -> bool:
    """Lovers marry and spouses part, but the story says so."""
    if (
        not (canon.in_bible and claim.words)
        or claim.stance.earlier
        or {claim.path, canon.path} <= kin.COURTING
    ):
        return False
    cues = kin.listed("parting" if claim.path == kin.FORMER_SPOUSE else "wedding")
    return all(word.passage.in_bible or order(word) > order(claim.token) for word in story.words(cues))


def _conflict(claim: Kinship, canon: Bond, confidence: float) -> Conflict:
    said = canon.claims[0]
    is_direct = len(canon.claims) == 1 and said.subject == claim.subject
    noun = said.noun if is_direct else kin.called(canon.path, kin.gender_of(claim.noun))
    source = "by what is said " * (len(canon.claims) > 1) + chronology.where(said.token, claim.token)
    turned = claim.noun if is_direct else kin.noun_for(kin.turned(claim.path), kin.gender_of(said.noun))
    return Conflict(
        code=Code.RELATIONSHIP,
        message=f"{claim.subject} is {canon.other}'s {claim.noun} here, but {noun} {source}.",
        at=claim.span,
        evidence=tuple(each.span for each in canon.claims),
        confidence=confidence,
        subject=claim.subject,
        point=f"{claim.noun} of {canon.other}, not {noun}",
        against=said,
        proposals=(
            *_reworded(claim, noun, Keep.BIBLE),
            *_reworded(said, turned if len(canon.claims) == 1 else "", Keep.PROSE),
        ),
    )


def _reworded(claim: Kinship, noun: str, keep: Keep) -> Iterator[Proposal]:
    def still_read(passage: Passage) -> bool:
        return any(isinstance(each, Kinship) and each.noun == noun for each in passage.claims)

    if claim.words and kin.path_of(noun):
        yield reword(claim.words, noun, keep, still_read)
