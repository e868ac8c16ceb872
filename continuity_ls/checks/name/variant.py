"""A name that is nearly an established one: another spelling, first name or surname.

Likeness alone proves little, so it is counted in points, along with all else that suggests one bearer or two.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name import directory
from continuity_ls.checks.name.likeness import Likeness, is_formed_from, likeness
from continuity_ls.checks.name.renaming import is_remarked_on, is_settled, renamed, written
from continuity_ls.checks.registry import each_scene
from continuity_ls.reading import kin
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Name, is_vocative, is_word
from continuity_ls.reading.identity.nouns import LIVING, SUBJECTS, gender_of, given_gender
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story.chronology import where
from continuity_ls.story.story import Story, derived

_CONFIDENCES = ((3.75, 0.92), (3.0, 0.78), (2.5, 0.65), (2.25, 0.5))  # by points
_RULED_OUT = -9.0
_INTRODUCING = ("named", "called", "a", "certain", "one", "another")


class Pair(NamedTuple):
    """A name and an established one, which differ in one word."""

    name: Name
    word: str
    known: Name
    known_word: str

    @property
    def shared(self) -> set[str]:
        return set(self.name.words) & set(self.known.words)

    @property
    def is_bare(self) -> bool:
        """Whether nothing but their likeness ties the two."""
        return not self.shared and not (self.name.title and self.name.title == self.known.title)


@each_scene
def variant_names(story: Story, setting: Setting) -> Iterator[Conflict]:
    for passage in () if setting.in_bible else story.passages(setting):
        for use in passage.claims:
            if type(use) is Spelling and (match := _best_match(story, use.naming.name, use.subject)):
                yield from _conflict(story, use, *match)


@derived
def _best_match(story: Story, name: Name, word: str) -> tuple[float, Pair] | None:
    if len(word) < 3 or directory.standing(story, word) > directory.COMMON or directory.note_on(story, word):
        return None
    pairs = (
        Pair(name, word, known, other)
        for known in directory.names_like(story, name, word)
        if word not in known.words
        for other in known.words
        if other not in name.words
    )
    scored = [
        (points + _circumstances(story, pair), pair) for pair in pairs if (points := _resemblance(pair))
    ]
    points, pair = max(scored, default=(0, None))
    confidence = next((confidence for least, confidence in _CONFIDENCES if points >= least), 0)
    return (confidence, pair) if pair and confidence else None


def _resemblance(pair: Pair) -> float:
    """Points for the words themselves."""
    name, word, known, other = pair
    alike = likeness(word, other)
    rest, known_rest = set(name.words) - {word}, set(known.words) - {other}
    if not (alike or pair.shared) or {gender_of(name.title), gender_of(known.title)} == {"f", "m"}:
        return 0
    if is_formed_from(word, other):
        return 0
    if not pair.shared:
        return 0 if rest and known_rest else alike - 0.5 * bool(rest) + 0.75 * (not pair.is_bare)
    is_in_place = (name.words[0] == word) == (known.words[0] == other)
    if not is_in_place or not (rest <= known_rest or known_rest <= rest) or "of" in rest:
        return 0
    is_first_name = name.words[0] == word and len(rest) == 1  # relatives differ so
    is_pet_form = is_first_name and word[:3] == other[:3] and (word + " " + other + " ").count("ie ") == 1
    is_usual = not alike and len(pair.shared) == 1 and given_gender(name.words[0])  # any Tom may be another
    return (
        0
        if is_pet_form
        else alike
        - 0.5 * bool(is_usual)
        + (1.25 if is_first_name else 2.25 if len(pair.shared) == 1 else 2.75)
    )


def _circumstances(story: Story, pair: Pair) -> float:
    uses = story.claims(Spelling, pair.word)
    if (
        not uses
        or is_settled(story, pair.word, pair.known_word)
        or any(is_remarked_on(u.naming.tokens[0]) for u in uses)
    ):
        return _RULED_OUT
    weighings = (_standing, _company, _introduction, _namesakes, _nature)
    return sum(weigh(story, pair, uses) for weigh in weighings)


def _standing(story: Story, pair: Pair, uses: list[Spelling]) -> float:
    """A slip is rare beside the name that it stands for."""
    own, other = directory.standing(story, pair.word), directory.standing(story, pair.known_word)
    if directory.note_on(story, pair.known_word):
        return 0.5 - 0.5 * (own > 2) - 0.5 * directory.is_crowded(story)
    if other < own or (other < 4 * own and _comes_first(story, uses[0], pair.known_word)):
        return _RULED_OUT
    points = 0.25 * (other >= 4 * own) - (own > 2)
    if directory.is_crowded(story):
        points -= (0.25 if pair.shared else 0.5) if other >= 4 * own else 1.5
    return points


def _comes_first(story: Story, use: Spelling, other: str) -> bool:
    return all(order(use.token) < order(each.token) for each in story.claims(Spelling, other))


def _company(story: Story, pair: Pair, uses: list[Spelling]) -> float:
    """Two who are named in one breath are two, and so most likely are two who keep sharing a scene."""
    beside = [
        claim.token.sentence is use.token.sentence
        for use in uses
        for claim in use.passage.claims
        if type(claim) is Spelling and claim.subject == pair.known_word
    ]
    if any(beside):
        return _RULED_OUT
    scenes = {use.passage.setting for use in uses}
    if len(uses) > 2 and any(p.setting in scenes for p in directory.holding(story, pair.known_word)):
        return -1.5
    are_both_usual = given_gender(pair.word) and given_gender(pair.known_word)
    return (-1 if are_both_usual else -0.5) * (bool(beside) and pair.is_bare)


def _introduction(story: Story, pair: Pair, uses: list[Spelling]) -> float:
    """Someone new is brought in with a part of their own."""
    roles, known_roles = (directory.roles_of(story, word) for word in (pair.word, pair.known_word))
    if roles & known_roles:
        return 1.25 if any(not kin.path_of(role) for role in roles & known_roles) else 0.5
    if any(directory.holding(story, role, pair.known_word) for role in sorted(roles)):
        return 0
    first = uses[0].naming.tokens[0]
    is_new = first.word(-1) in _INTRODUCING or first.word(-2) == "name" or (roles and known_roles)
    is_family = pair.shared and any(kin.path_of(lemma) for lemma in _words_after(uses[0]))
    return -1.75 if is_new or any(map(kin.path_of, roles)) else -1 if is_family else 0


def _words_after(use: Spelling) -> list[str]:
    sentences = use.passage.sentences[use.token.sentence.index :][:2]
    return [lemma for sentence in sentences for lemma in sentence.lemmas]


def _namesakes(story: Story, pair: Pair, uses: list[Spelling]) -> float:
    """A first name that several bear ties no two together, and a full name of one's own sets one apart."""
    words = {*pair.name.words, *pair.known.words}
    is_shared_widely = any(directory.partners(story, word) - words for word in pair.shared)
    own, known = (directory.partners(story, word) for word in (pair.word, pair.known_word))
    is_elsewhere = bool(own - known - words) and (bool(known) or directory.is_crowded(story))
    return -(1.25 if directory.is_crowded(story) else 0.75) * is_shared_widely - 2 * is_elsewhere


def _nature(story: Story, pair: Pair, uses: list[Spelling]) -> float:
    """One bearer keeps one sex, and a word in the dictionary may be meant as just that."""
    genders, kind = _bearers(story, pair.name, pair.known)
    is_first_name = pair.name.words[0] == pair.word and not pair.name.title
    given = {given_gender(pair.word), given_gender(pair.known_word)} if is_first_name else set()
    points = -1.5 * ({"f", "m"} in (genders, given))
    is_someone = kind in (None, *LIVING) and any(map(_is_someone, uses))
    if pair.is_bare and not is_someone:
        points -= 0.5 * is_word(pair.word)
    if directory.note_on(story, pair.known_word):
        return points
    is_personal = bool(pair.name.title) or any(map(given_gender, pair.shared | {pair.word, pair.known_word}))
    if pair.is_bare:
        points -= is_word(pair.word) and story.count(pair.word) > len(uses)
        return points - (0 if is_someone else 1 if directory.is_crowded(story) else 0.25)
    is_ordinary = is_word(pair.word) or is_word(pair.known_word) or all(map(is_word, pair.shared))
    return (
        points
        - 2 * (is_ordinary and not is_personal and likeness(pair.word, pair.known_word) < Likeness.CLOSE)
        - 1.5 * (is_word(pair.word) and not is_personal)
    )


def _is_someone(use: Spelling) -> bool:
    words = use.naming.tokens
    is_tag = words[0].word(-1) in ("said", "says")
    return (
        is_tag
        or (words[0].quoted and words[0].low not in use.naming.spelling.lower())
        or use.token.dep in (*SUBJECTS, "poss")
        or is_vocative(words[0], words[-1])
    )


@derived
def _bearers(story: Story, name: Name, known: Name) -> tuple[set[str], Kind | None]:
    """The sexes of two names' bearers, and what the second is."""
    one, other = story.cast.by_name.get(name), story.cast.by_name.get(known)
    return {entity.gender for entity in (one, other) if entity}, other.kind if other else None


def _conflict(story: Story, use: Spelling, confidence: float, pair: Pair) -> Iterator[Conflict]:
    if not (evidence := directory.first_uses(story, pair.known, pair.known_word)):
        return
    new, old = written(use.span, pair.word), written(evidence[0], pair.known_word)
    is_as_written = old.text.lower() == pair.known_word and not old.text.isupper()
    spelt = old.text if is_as_written else pair.known_word.title()
    here = use.naming.spelling
    there = re.sub(rf"(?i)\b{re.escape(pair.word)}\b", spelt, here)
    message = f"The name is {here} here, but {there} {where(evidence[0].passage.tokens[0], use.token)}."
    yield renamed(message, use.span, evidence, (here, there), (new, old, spelt), confidence)
