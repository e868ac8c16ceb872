"""Where the manuscript speaks of a thing. It is read scene by scene, since some nouns are on every page."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter

from continuity_ls.reading import things
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.things import Thing
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

Keys = frozenset[str | Mention]
_ORDER = attrgetter("order")


def keys_of(what: Thing) -> Keys:
    return frozenset({Mention(what.name)}) if what.name else things.nouns_for(what.noun)


@derived
def first_mentions(story: Story, keys: Keys, most: int) -> list[Token]:
    return list(islice(mentions_after(story, keys, None), most))


def mentions_after(story: Story, keys: Keys, word: Token | None) -> Iterator[Token]:
    """With None, from the start."""
    scenes = story.scenes_with(keys)
    for scene in scenes[bisect_left(scenes, word.passage.setting.order, key=_ORDER) if word else 0 :]:
        found = _mentions(story, keys, scene)
        yield from found[bisect_right(found, order(word), key=order) if word else 0 :]


def mentions_up_to(story: Story, keys: Keys, word: Token) -> Iterator[Token]:
    """The nearest first."""
    scenes = story.scenes_with(keys)
    for scene in reversed(scenes[: bisect_right(scenes, word.passage.setting.order, key=_ORDER)]):
        found = _mentions(story, keys, scene)
        yield from reversed(found[: bisect_right(found, order(word), key=order)])


@derived
def _mentions(story: Story, keys: Keys, scene: Setting) -> list[Token]:
    return [] if scene.in_bible else list(filter(_is_mention, story.words(keys, scene)))


def _is_mention(word: Token) -> bool:
    return word.dep != "compound" if word.is_noun else things.is_mistagged(word) and word.dep != "amod"
