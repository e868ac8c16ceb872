"""What two people are to each other by all the small signs: who is about when she says "my father"."""

from collections import defaultdict
from typing import NamedTuple

from continuity_ls.checks.relationship.circle import Rival, circle, fits, is_someone_else, people_near
from continuity_ls.checks.relationship.other_names import is_someone, names_of
from continuity_ls.reading import kin
from continuity_ls.reading.identity.names import is_vocative, name_of
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.relatives import Relative, Way
from continuity_ls.story.story import Story

# What a sign is worth, where a plain statement is worth 1.
_NEAR, _FAR, _BESIDE, _BOTH_ENDS, _SURNAME, _TITLE = 0.3, 0.05, 0.2, 0.35, 0.35, 0.2
_MOST = 1.0  # for unnamed signs at one end, however many
_LIKE = 0.3  # for the commonest slip: an aunt for a mother, a cousin for a brother
_ONE_END = 0.55  # for unnamed signs that the other end does not answer
_SLIGHT, _SURE = 0.3, 0.8


class _Support(NamedTuple):
    """What one person's relatives say for a tie with another."""

    named: float = 0
    unnamed: float = 0
    signs: tuple[Relative, ...] = ()  # the best first
    is_taken: bool = False  # someone else is named as that relative

    @property
    def strength(self) -> float:
        return self.named + self.unnamed * (0.5 if self.is_taken else 1)


_Ends = tuple[_Support, _Support]


def rival_by_circumstance(story: Story, claim: Relative) -> Rival | None:
    """For a tie between two who are named, the other tie that the rest of the book points to."""
    if claim.role.first.low in ("your", "our", "no"):
        return None
    turned = next((each for each in circle(story, claim.value) if each.token is claim.token), None)
    if turned is None:
        return None
    own = kin.loosely(claim.path)
    near, far = _by_path(story, claim), _by_path(story, turned)
    ends = _support(story, claim, near[own]), _support(story, turned, far[own])
    if ends[0].named >= _SLIGHT or min(len(near[own]), len(far[own])) > 1:
        return None
    is_lone = not (near[own] or far[own])
    # A true tie with a mistaken "her" looks just like a slip.
    is_doubtful = (
        (turned.other is not None and turned.other.sure < _SURE) or bool(far[own]) or ends[0].strength > 0.1
    )
    if is_doubtful and not all(end.other and end.other.naming for end in (claim, turned)):
        return None
    against = 2 * min(end.strength for end in ends) + 0.25 * max(end.strength for end in ends)
    paths = sorted(
        path for path in {*near, *far} if kin.excludes(path, own) and not _is_namesake(claim, turned, path)
    )
    rivals = (
        _weighed(
            claim,
            path,
            (_support(story, claim, near[path]), _support(story, turned, far[path])),
            against,
            is_lone,
        )
        for path in paths
    )
    return max(filter(None, rivals), key=lambda rival: rival.chance, default=None)


def _is_namesake(claim: Relative, turned: Relative, rival: str) -> bool:
    """Whether "the daughter of Mr Vidal" may mean the father of the Mr Vidal who is her brother."""
    parent = {kin.PARENT: claim.other, kin.CHILD: turned.other}.get(claim.path)
    name = parent.naming.name if parent and parent.naming else None
    return bool(name and name.title and len(name.words) < 2) and rival in (kin.SIBLING, kin.SPOUSE)


def _by_path(story: Story, end: Relative) -> defaultdict[str, list[Relative]]:
    """The words that could be for the one whom `end` names, under the path from the owner of the two."""
    person, found = story.entity(end.value), defaultdict(list)
    gender = end.gender or (person.gender if person else "")
    for each in circle(story, end.subject):
        is_apart = each.token.sentence is not end.token.sentence
        if is_apart and fits(each.gender, gender) and kin.is_family(each.path):
            found[kin.loosely(kin.turned(each.path) if end.is_turned else each.path)].append(each)
    return found


def _support(story: Story, end: Relative, signs: list[Relative]) -> _Support:
    names = names_of(story, end.value)
    named, near, far = list[Relative](), list[Relative](), list[Relative]()
    beside, is_taken = 0, False
    for sign in signs:
        if sign.value in names:
            named.append(sign)
        elif sign.value and is_someone(story, sign.value):
            is_other = {*sign.value.split()[:-1]}.isdisjoint(end.value.split())
            is_taken |= is_other and sign.firmness > 0.7 and bool(sign.other and sign.other.naming)
        elif sign.is_turned and sign.way is Way.CALLED:
            continue
        elif not sign.is_turned and is_someone_else(sign, names):
            beside += 1
        else:
            # "Ask Mother" is said when she is away.
            is_away = sign.way is Way.CALLED and not is_vocative(sign.role.first, sign.role.last)
            (far if is_away or names.isdisjoint(people_near(story, sign.passage, 1, 1)) else near).append(
                sign
            )
    # A statement is filed at both its ends.
    told = sum(sign.firmness * (0.5 if sign.way is Way.TOLD else _NEAR) for sign in named)
    share = len(near) / max(1, len(near) + len(far) + beside)
    passing = (
        _NEAR * sum(sign.weight for sign in near) * share**0.5 + _FAR * min(3, len(far)) - _BESIDE * beside
    )
    named.sort(key=lambda sign: -sign.firmness)
    return _Support(told, max(0, min(_MOST, passing)), (*named, *near, *far), is_taken and not named)


def _weighed(claim: Relative, path: str, ends: _Ends, against: float, is_lone: bool) -> Rival | None:
    ordered = sorted(ends, key=lambda end: -end.strength)
    cited = {sign.token: sign for end in ordered for sign in end.signs[:2]}
    # Of two statements with nothing else to go by, the later is the slip.
    if not cited or (len(cited) == 1 and ends[0].named and order(*cited) > order(claim.token)):
        return None
    if (ends[0].is_taken and path in (kin.PARENT, kin.SPOUSE)) or (
        ends[1].is_taken and path in (kin.CHILD, kin.SPOUSE)
    ):
        return None
    is_mutual, by_name = all(end.strength > 0.1 for end in ends), _by_name(claim, path)
    if not (is_lone or is_mutual or ends[0].named or by_name > _SURNAME):
        return None
    score = sum(end.strength for end in ends)
    if claim.path != kin.loosely(claim.path) and not ends[0].named:
        return None  # in-laws are seldom spoken of twice
    if is_lone and claim.path not in kin.HOUSEHOLD and kin.generation(claim.path) == kin.generation(path):
        score += _LIKE
    elif not (is_mutual or ends[0].named):
        score = min(score, _ONE_END)
    score += _BOTH_ENDS * is_mutual + by_name - against - 0.6 * _by_name(claim, claim.path)
    chance = min(0.8, 0.45 + 0.25 * score)
    return Rival(claim.value, path, tuple(cited.values()), chance) if score >= _SLIGHT else None


def _by_name(claim: Relative, path: str) -> float:
    """What their names say for a tie. Mrs Vidal is a Vidal's wife or mother, and not his sister."""
    owner, holder = name_of(claim.subject), name_of(claim.value)
    if path not in kin.HOUSEHOLD or not {*owner.words[-1:]} & {*holder.words[-1:]}:
        return 0
    elders = {kin.PARENT: (holder,), kin.CHILD: (owner,), kin.SPOUSE: (holder, owner)}.get(path, ())
    if any(name.title in ("mrs", "mr") for name in elders):
        return _SURNAME + _TITLE
    return 0 if "mrs" in (owner.title, holder.title) else _SURNAME
