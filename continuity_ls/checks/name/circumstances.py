"""Points for what, besides their likeness, suggests that two names have one bearer or two."""

from continuity_ls.checks.name import directory
from continuity_ls.checks.name.likeness import Likeness
from continuity_ls.checks.name.pairs import Pair
from continuity_ls.checks.name.renaming import is_settled
from continuity_ls.checks.name.usage import Usage, usage
from continuity_ls.reading import kin
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, is_word
from continuity_ls.reading.identity.nouns import LIVING, given_gender
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.story import Story, derived

_RULED_OUT = -9.0
_FEW = 2  # uses
_FAR_MORE = 4  # times as many


def could_be_a_slip(story: Story, pair: Pair) -> bool:
    """Whether the known name is the better established. It asks little, so few edits reach further."""
    own, known = directory.standing(story, pair.word), directory.standing(story, pair.known_word)
    if not own or (own > _FEW and pair.likeness < Likeness.CLEAR):
        return False
    if directory.note_on(story, pair.known_word) or known >= _FAR_MORE * own:
        return True
    is_lost_in_crowd = directory.is_crowded(story) and (known == 1 or pair.likeness < Likeness.CLOSE)
    return known >= own and not is_lost_in_crowd and _comes_after(story, pair.word, pair.known_word)


@derived
def _comes_after(story: Story, word: str, known: str) -> bool:
    firsts = [order(use.token) for use in story.claims(Spelling, word)[:1]]
    return any(order(use.token) < first for first in firsts for use in story.claims(Spelling, known)[:1])


@derived
def circumstances(story: Story, pair: Pair) -> float:
    used = usage(story, pair.word)
    is_taken_on = pair.likeness < Likeness.CLOSE and used.is_alias
    if is_taken_on or used.is_mistaken or is_settled(story, pair.word, pair.known_word):
        return _RULED_OUT
    weighings = (_standing, _company, _introduction, _namesakes, _sex, _plain_word)
    return sum(weigh(story, pair, used) for weigh in weighings)


def _standing(story: Story, pair: Pair, _: Usage) -> float:
    """A slip is rare beside the name that it stands for, and among many names some are alike by chance."""
    own, known = directory.standing(story, pair.word), directory.standing(story, pair.known_word)
    is_crowded = directory.is_crowded(story)
    if directory.note_on(story, pair.known_word):
        return 0.5 - 0.5 * (own > _FEW) - 0.5 * is_crowded
    often = (0.5 if pair.likeness is Likeness.CLOSE else 1) * (own > _FEW)
    if known >= _FAR_MORE * own:
        return 0.25 - often - is_crowded * (0.25 if pair.shared else 0.5)
    return -often - 1.5 * is_crowded


def _company(story: Story, pair: Pair, used: Usage) -> float:
    """Two who are named in one breath are two, and so most likely are two who keep sharing a scene."""
    if pair.known_word in used.in_one_breath:
        return _RULED_OUT
    if used.count > _FEW and any(directory.is_in(story, pair.known_word, each) for each in used.settings):
        return -1.5
    are_both_usual = given_gender(pair.word) and given_gender(pair.known_word)
    return (-1 if are_both_usual else -0.5) if pair.known_word in used.nearby and pair.is_bare else 0


def _introduction(story: Story, pair: Pair, used: Usage) -> float:
    """Someone new is brought in with a part of their own, and someone misnamed keeps theirs."""
    roles, known_roles = (directory.roles_of(story, word) for word in (pair.word, pair.known_word))
    if same := roles & known_roles:
        return 0.5 if all(map(kin.path_of, same)) else 1.25
    if any(directory.are_together(story, role, pair.known_word) for role in sorted(roles)):
        return 0
    if used.is_announced and pair.shared and used.count == 1:
        return -2.5
    if used.is_announced or (roles and known_roles) or any(map(kin.path_of, roles)):
        return -1.75
    return -1 if pair.shared and used.comes_with_family else 0


def _namesakes(story: Story, pair: Pair, _: Usage) -> float:
    """A name that several bear ties no two together, and a full name of one's own sets one apart."""
    words, is_crowded = {*pair.name.words, *pair.known.words}, directory.is_crowded(story)
    is_widely_borne = any(directory.partners(story, word) - words for word in pair.shared)
    own, known = (directory.partners(story, word) for word in (pair.word, pair.known_word))
    has_own = bool(own - known - words) and (bool(known) or is_crowded)
    if is_widely_borne:
        return -(1.25 if is_crowded else 0.75) - 2 * has_own
    has_no_family = bool(pair.shared) and pair.is_first_word and pair.likeness is Likeness.FAINT
    return 0.25 * has_no_family - 2 * has_own


def _sex(story: Story, pair: Pair, _: Usage) -> float:
    is_first_name = pair.is_first_word and not pair.name.title
    by_name = {given_gender(pair.word), given_gender(pair.known_word)} if is_first_name else set()
    by_text = {_bearer(story, name)[0] for name in (pair.name, pair.known)}
    return -1.5 if {"f", "m"} in (by_name, by_text) else 0


def _plain_word(story: Story, pair: Pair, used: Usage) -> float:
    """A word in the dictionary may be meant as just that, and places are alike more often than people."""
    is_plain, is_noted = is_word(pair.word), _is_a_noted_name(story, pair.known_word)
    if pair.is_bare:
        is_someone = _bearer(story, pair.known)[1] in (None, *LIVING) and used.is_someone
        is_also_common = (
            is_plain and not (is_noted and used.is_someone) and story.count(pair.word) > used.count
        )
        as_a_place = (
            0.25 * (pair.likeness < Likeness.CLOSE)
            if is_noted
            else 1
            if directory.is_crowded(story)
            else 0.25
        )
        return -is_also_common - (0 if is_someone else 0.5 * is_plain + as_a_place)
    is_given = any(map(given_gender, (*pair.shared, pair.word, pair.known_word)))
    if is_noted or pair.name.title or (is_given and _bearer(story, pair.known)[1] is not Kind.PLACE):
        return 0
    is_phrase = is_plain or is_word(pair.known_word) or all(map(is_word, pair.shared))
    return -1.5 * is_plain - 2 * (is_phrase and pair.likeness < Likeness.CLOSE)


def _is_a_noted_name(story: Story, word: str) -> bool:
    """Whether the bible has it as a name, and not just as an everyday word with a capital."""
    is_everyday = is_word(word) and story.count(word) > 2 * directory.standing(story, word)
    return directory.note_on(story, word) is not None and not is_everyday


@derived
def _bearer(story: Story, name: Name) -> tuple[str, Kind | None]:
    entity = story.cast.by_name.get(name)
    return (entity.gender, entity.kind) if entity else ("", None)
