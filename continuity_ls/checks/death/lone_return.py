"""Someone turns up once, after the book has let them die and has gone on without them."""

from collections.abc import Iterator
from itertools import takewhile

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.death.absence import (
    LINGERING,
    TELLING,
    Appearance,
    is_name,
    is_past,
    last_appearances,
    passages_of,
)
from continuity_ls.checks.name.directory import partners
from continuity_ls.checks.registry import each_subject
from continuity_ls.findings import Code
from continuity_ls.reading.identity.nouns import plain
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers import death_signs
from continuity_ls.reading.readers.conditions import DEAD, Reprieve
from continuity_ls.reading.readers.death_signs import MORTAL, ONLY_ONE, DeathSign, relative
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.states import history, is_declared_alive
from continuity_ls.story.story import Story

_MARVELS = death_signs.listed("marvels")
_NAMING = frozenset({"name", "call", "christen"})
# How much the signs must add up to, against so many paragraphs that show someone alive
_NEEDED = {1: 0.75, 2: 2.0, 3: 4.0}
_FALLS_SILENT = 0.35
_BEYOND_RUMOUR = 2.5
_AROUND, _IN_PASSING = 4, 3  # paragraphs, and the sentences in them
_LEAST, _MOST, _GAIN = 0.72, 0.9, 0.06


@each_subject(DeathSign)
def lone_return(story: Story, signs: list[DeathSign]) -> Iterator[Conflict]:
    name = signs[0].subject
    if signs[0].in_bible or sum(sign.sure for sign in signs) < TELLING or is_declared_alive(story, name):
        return
    last = last_appearances(story, name)
    for back in last:
        margin, told = max(
            (_case(story, signs[at:], last, back) for at, sign in enumerate(signs) if sign.sure >= TELLING),
            key=lambda case: case[0],
            default=(-1, []),
        )
        if margin >= 0 and _binds(story, told, back):
            yield _conflict(told, back, margin)


def _case(
    story: Story, signs: list[DeathSign], last: list[Appearance], back: Appearance
) -> tuple[float, list[DeathSign]]:
    """By how much the signs outweigh the appearances since the first of them, and those before this one."""
    since = [each for each in last if is_past(signs[0], each.mention)]
    told = [sign for sign in signs if order(sign.token) < order(back.mention)]
    if back not in since or len(since) not in _NEEDED:
        return -1, []
    by_sentence = {sign.token.sentence: sign.sure for sign in sorted(told, key=lambda sign: sign.sure)}
    weight = sum(by_sentence.values()) + _FALLS_SILENT * _falls_silent(story, signs[0], back)
    if signs[0].passage.setting is back.mention.passage.setting:
        weight /= 2  # a death is often told before what led up to it
    return weight - _NEEDED[len(since)], told


def _falls_silent(story: Story, sign: DeathSign, back: Appearance) -> bool:
    """Whether someone who was in the scene leaves the book at a sign, which shows it to be of them."""
    before = story.around(sign.passage, before=LINGERING)
    is_long = story.place(back.mention.passage.setting) - story.place(sign.passage.setting) > 1
    return is_long and any(is_name(word, sign.subject) for passage in before for word in passage.tokens)


def _binds(story: Story, told: list[DeathSign], back: Appearance) -> bool:
    """Whether the death is before the appearance in story time, and the story does not take it back."""
    name, mention = told[0].subject, back.mention
    if not chronology.holds(story, told[0], mention) or _may_be_a_namesake(story, name, mention):
        return False
    if story.entity(name) and not _is_called_alike(told, mention):
        return False
    if _is_dwelt_on(story, name, mention) or _may_have_married_again(story, name):
        return False
    if _is_marvelled_at(story, mention):
        return False
    is_certain = sum(sign.sure for sign in told) >= _BEYOND_RUMOUR
    since = mention.passage if is_certain else told[0].passage
    doubts = [*story.claims(Reprieve, name, DEAD.name), *(c for c in history(story, name, DEAD) if c.is_over)]
    return not any(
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
        if relative(word) == name or (is_rightly_linked and word.entity == mention.entity)
    )
    return (
        len({word.sentence for word in words if word.dep != "pobj" and not word.sentence.has(MORTAL)})
        > _IN_PASSING
    )


def _may_have_married_again(story: Story, name: str) -> bool:
    is_spouse = story.entity(name) is None and name.endswith(("wife", "husband"))
    return is_spouse and len(passages_of(story, name)) > _IN_PASSING + 1


def _may_be_a_namesake(story: Story, name: str, mention: Token) -> bool:
    """Whether the name has been passed on, or stands alone and is part of someone else's."""
    entity = story.entity(name)
    if entity is None:
        return False
    namings = (p for verb in sorted(_NAMING) for p in story.with_all(Mention(name), verb, "after"))
    if any(each.has(_NAMING) and each.has({"after"}) for passage in namings for each in passage.sentences):
        return True
    own = set(" ".join((name, *entity.aliases)).lower().split())
    if mention.kids("compound"):
        return False
    if mention.text == name.split()[-1]:
        return not partners(story, mention.low) <= own
    uses = (word for word in story.mentions(name) if word.text == mention.text and word is not mention)
    return not any(word.dep != "compound" for word in uses)  # nobody else has called them by it


def _conflict(told: list[DeathSign], back: Appearance, margin: float) -> Conflict:
    best = sorted(told, key=lambda sign: -sign.sure)[:3]
    death = best[0]
    return Conflict(
        code=Code.DEATH,
        message=f"{death.subject} is alive here, but is dead {chronology.where(death.token, back.mention)}.",
        at=back.span,
        evidence=tuple(sign.span for sign in best if sign.sure >= TELLING),
        confidence=min(_LEAST + _GAIN * margin, _MOST) * back.sure,
        subject=death.subject,
        point="acts after death",
        against=death,
        rests_on_more=True,
    )
