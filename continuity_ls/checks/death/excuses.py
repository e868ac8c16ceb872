"""Why one who turns up after signs of their death may be no slip: a namesake, a look back, a twist."""

from itertools import takewhile

from continuity_ls.checks.death.absence import (
    TELLING,
    is_kin_word,
)
from continuity_ls.reading import syntax
from continuity_ls.reading.identity.nouns import THIRD_PERSON, plain
from continuity_ls.reading.readers import death_signs
from continuity_ls.reading.readers.conditions import DEAD, Reprieve
from continuity_ls.reading.readers.death_signs import MORTAL, DeathSign
from continuity_ls.reading.relatives import ONLY_ONE, SPOUSES
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.states import history
from continuity_ls.story.story import Story

_MARVELS = death_signs.listed("marvels")
_NAMING = frozenset({"name", "call", "christen"})
_NAME_LENGTH = 9  # words, from "named" to "after"
_BEYOND_RUMOUR = 2.5
_AROUND, _IN_PASSING = 4, 3  # paragraphs, and the sentences in them


def is_excused(story: Story, told: list[DeathSign], mention: Token) -> bool:
    name = told[0].subject
    if story.entity(name):
        is_another = _may_be_a_namesake(story, name, mention) or not _is_called_alike(told, mention)
    else:
        is_another = may_be_anyones(mention) or _may_have_married_again(story, name, mention)
    is_meant = _is_dwelt_on(story, name, mention) or _is_marvelled_at(story, mention)
    return is_another or is_meant or _is_taken_back(story, told, mention)


def _is_taken_back(story: Story, told: list[DeathSign], mention: Token) -> bool:
    name = told[0].subject
    is_certain = sum(sign.sure for sign in told) >= _BEYOND_RUMOUR
    since = mention.passage if is_certain else told[0].passage
    doubts = [*story.claims(Reprieve, name, DEAD.name), *(c for c in history(story, name, DEAD) if c.is_over)]
    return any(
        doubt.in_bible
        or doubt.passage.setting.order >= since.setting.order
        or (isinstance(doubt, Reprieve) and not is_certain)
        for doubt in doubts
    )


def _is_called_alike(told: list[DeathSign], mention: Token) -> bool:
    """The cast may have made one person of two, so the dead and the living must go by the same words."""
    if mention.quoted and plain(mention.low) in ONLY_ONE:
        return False  # everyone's "Papa" is their own
    words = _words(mention)
    names = [_words(sign.dead) for sign in told if sign.dead and sign.sure >= TELLING and sign.dead.is_noun]
    shared = [name for name in names if name & words]
    is_given_name = len(words) == 1 and mention.text in told[0].subject.split()[:-1]
    titles = {"mrs", "mr", "miss"} if is_given_name else {"mrs"}
    return any(name & titles == words & titles for name in shared) if shared else len(words) > 1


def _words(name: Token) -> set[str]:
    before = takewhile(lambda word: word.tag == "NNP", filter(None, map(name.beside, (-1, -2, -3))))
    return {plain(word.low.rstrip(".")) for word in (name, *before)}


def _is_marvelled_at(story: Story, mention: Token) -> bool:
    near = (each for passage in story.around(mention.passage, 2, 2) for each in passage.sentences)
    return any(
        each.passage is mention.passage
        or any(word.quoted or word.entity == mention.entity for word in each.tokens)
        for each in near
        if each.has(_MARVELS)
    )


def _is_dwelt_on(story: Story, name: str, mention: Token) -> bool:
    """A slip is made in passing. A scene that stays with someone goes back to when they lived."""
    near = story.around(mention.passage, _AROUND, _AROUND)
    is_rightly_linked = mention.entity is not None and mention.entity.name == name
    words = (
        word
        for passage in near
        for word in passage.tokens
        if is_kin_word(word, name) or (is_rightly_linked and word.entity == mention.entity)
        # A stray name draws to itself the pronouns that follow.
        if word.is_noun or passage is mention.passage
    )
    return (
        len({word.sentence for word in words if word.dep != "pobj" and not word.sentence.has(MORTAL)})
        > _IN_PASSING
    )


def may_be_anyones(relative: Token) -> bool:
    """Whose "her mother" is, only a name earlier in the sentence makes sure."""
    owner = syntax.possessor(relative)
    if owner is None or owner.low not in THIRD_PERSON:
        return False
    before = (word for word in relative.sentence.tokens if word.i < owner.i)
    return not any(word.is_noun and word.entity == owner.entity for word in before)


def _may_have_married_again(story: Story, name: str, mention: Token) -> bool:
    spouses = story.words({mention.lemma}) if mention.lemma in SPOUSES else []
    return len({word.passage for word in spouses if is_kin_word(word, name)}) > _IN_PASSING + 1


def _may_be_a_namesake(story: Story, name: str, mention: Token) -> bool:
    """Whether the name has been passed on, or stands alone and is part of someone else's."""
    namings = (p for verb in sorted(_NAMING) for p in story.with_all(Mention(name), verb, "after"))
    verbs = (verb for passage in namings for each in passage.sentences for verb in each.find(_NAMING))
    if any("after" in map(verb.word, range(1, _NAME_LENGTH)) for verb in verbs):
        return True
    if mention.kids("compound"):
        return False
    if mention.text == name.split()[-1]:
        others = (other for other in story.cast.entities if other != name and mention.text in other.split())
        return any(story.count(Mention(other)) >= _IN_PASSING for other in others)
    uses = (word for word in story.mentions(name) if word.text == mention.text and word is not mention)
    return not any(word.dep != "compound" for word in uses)  # nobody else has called them by it
