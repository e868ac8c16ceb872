"""Someone turns up once, after the book has let them die and has gone on without them."""

from collections.abc import Iterator
from dataclasses import dataclass

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.death.presence import presence
from continuity_ls.checks.name.directory import partners
from continuity_ls.checks.registry import each_subject
from continuity_ls.checks.seeming import only_seems
from continuity_ls.findings import Code
from continuity_ls.reading.identity.nouns import listed, plain
from continuity_ls.reading.passages import Passage, Span, order
from continuity_ls.reading.readers import death_signs
from continuity_ls.reading.readers.conditions import DEAD, Reprieve
from continuity_ls.reading.readers.death_signs import MORTAL, DeathSign, relative, words_for
from continuity_ls.reading.tokens import Token
from continuity_ls.story import chronology
from continuity_ls.story.index import Mention
from continuity_ls.story.states import history, is_declared_alive
from continuity_ls.story.story import Story, derived

_MARVELS = death_signs.listed("marvels")
_NAMING = frozenset({"name", "call", "christen"})
_TELLING = 0.35  # a sign that says more than that death is in the air
# How much the signs must add up to, against so many paragraphs that show someone alive
_NEEDED = {1: 0.75, 2: 2.0, 3: 4.0}
_FALLS_SILENT = 0.35
_BEYOND_RUMOUR = 2.5
_LINGERING = 12  # paragraphs, in which a death may still be being told
_AROUND, _IN_PASSING = 4, 3  # paragraphs, and the sentences in them
_LEAST, _MOST, _GAIN = 0.72, 0.9, 0.06


@dataclass(frozen=True, slots=True)
class Return:
    mention: Token
    span: Span
    sure: float


@each_subject(DeathSign)
def lone_return(story: Story, signs: list[DeathSign]) -> Iterator[Conflict]:
    name = signs[0].subject
    if signs[0].in_bible or all(sign.sure < _TELLING for sign in signs) or is_declared_alive(story, name):
        return
    last = _last_appearances(story, name)
    for back in last:
        margin, told = max(
            (_case(story, signs[at:], last, back) for at, sign in enumerate(signs) if sign.sure >= _TELLING),
            key=lambda case: case[0],
            default=(-1, []),
        )
        if margin >= 0 and _binds(story, told, back):
            yield _conflict(told, back, margin)


def _case(
    story: Story, signs: list[DeathSign], last: list[Return], back: Return
) -> tuple[float, list[DeathSign]]:
    """By how much the signs outweigh the appearances since the first of them, and those before this one."""
    since = [each for each in last if _is_past(signs[0], each.mention)]
    told = [sign for sign in signs if order(sign.token) < order(back.mention)]
    if back not in since or len(since) not in _NEEDED:
        return -1, []
    by_sentence = {sign.token.sentence: sign.sure for sign in sorted(told, key=lambda sign: sign.sure)}
    weight = sum(by_sentence.values()) + _FALLS_SILENT * _was_just_alive(story, signs[0])
    if signs[0].passage.setting is back.mention.passage.setting:
        weight /= 2  # a death is often told before what led up to it
    return weight - _NEEDED[len(since)], told


def _was_just_alive(story: Story, sign: DeathSign) -> bool:
    """Whether someone who was in the scene leaves the book at a sign, which shows it to be of them."""
    before = story.around(sign.passage, before=_LINGERING)
    return any(_is_name(word, sign.subject) for passage in before for word in passage.tokens)


def _is_past(sign: DeathSign, mention: Token) -> bool:
    here, there = mention.passage, sign.passage
    if here.setting is there.setting:
        return here.index - there.index > _LINGERING
    return here.setting.order > there.setting.order


def _last_appearances(story: Story, name: str) -> list[Return]:
    """The last few paragraphs that show someone alive, one more than can be slips."""
    found: list[Return] = []
    for passage in reversed(_passages(story, name)):
        found += _appearance(story, name, passage)
        if len(found) > max(_NEEDED):
            break
    return found


def _passages(story: Story, name: str) -> list[Passage]:
    if story.entity(name):
        return story.holding(Mention(name))
    words = story.words(words_for(name.rpartition(" ")[2]))
    return list(dict.fromkeys(word.passage for word in words if relative(word) == name))


@derived
def _appearance(story: Story, name: str, passage: Passage) -> tuple[Return, ...]:
    for mention in () if passage.in_bible else passage.tokens:
        if mention.is_noun and (_is_name(mention, name) or relative(mention) == name):
            shown = presence(story, mention, is_long_dead=False)
            if shown and not only_seems(story, mention):
                return (Return(mention, *shown),)
    return ()


def _is_name(mention: Token, name: str) -> bool:
    """Not a description or a bare title, which is easily taken for the wrong person."""
    is_theirs = mention.entity is not None and mention.entity.name == name and mention.entity.is_named
    return is_theirs and mention.text[0].isupper() and plain(mention.low) not in listed("ranks")


def _binds(story: Story, told: list[DeathSign], back: Return) -> bool:
    """Whether the death is before the appearance in story time, and the story does not take it back."""
    name, mention = told[0].subject, back.mention
    if not chronology.holds(story, told[0], mention) or _may_be_a_namesake(story, name, mention):
        return False
    if _is_dwelt_on(story, name, mention) or _may_have_married_again(story, name):
        return False
    if any(each.has(_MARVELS) for near in story.around(mention.passage, 2, 2) for each in near.sentences):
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


def _is_dwelt_on(story: Story, name: str, mention: Token) -> bool:
    """A slip is made in passing. A scene that stays with someone goes back to when they lived."""
    near = story.around(mention.passage, _AROUND, _AROUND)
    words = (word for passage in near for word in passage.tokens if word.entity == mention.entity)
    return (
        len({word.sentence for word in words if word.dep != "pobj" and not word.sentence.has(MORTAL)})
        > _IN_PASSING
    )


def _may_have_married_again(story: Story, name: str) -> bool:
    is_spouse = story.entity(name) is None and name.endswith(("wife", "husband"))
    return is_spouse and len(_passages(story, name)) > _IN_PASSING + 1


def _may_be_a_namesake(story: Story, name: str, mention: Token) -> bool:
    """Whether the name has been passed on, or stands alone and is part of someone else's."""
    entity = story.entity(name)
    if entity is None:
        return False
    namings = (p for verb in sorted(_NAMING) for p in story.with_all(Mention(name), verb, "after"))
    if any(each.has(_NAMING) and each.has({"after"}) for passage in namings for each in passage.sentences):
        return True
    own = set(" ".join((name, *entity.aliases)).lower().split())
    is_bare = mention.text == name.split()[-1] and not mention.kids("compound")
    return is_bare and not partners(story, mention.low) <= own


def _conflict(told: list[DeathSign], back: Return, margin: float) -> Conflict:
    best = sorted(told, key=lambda sign: -sign.sure)[:3]
    death = best[0]
    return Conflict(
        code=Code.DEATH,
        message=f"{death.subject} is alive here, but is dead {chronology.where(death.token, back.mention)}.",
        at=back.span,
        evidence=tuple(sign.span for sign in best if sign.sure >= _TELLING),
        confidence=min(_LEAST + _GAIN * margin, _MOST) * back.sure,
        subject=death.subject,
        point="acts after death",
        against=death,
        rests_on_more=True,
    )
