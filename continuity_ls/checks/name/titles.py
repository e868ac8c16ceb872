"""Someone who always has one title, once under another that shuts it out: "Miss Oram" for "Mrs Oram"."""

from collections.abc import Iterator

from continuity_ls.checks.conflicts import Conflict
from continuity_ls.checks.name import directory
from continuity_ls.checks.name.habits import habits_of
from continuity_ls.checks.name.renaming import Renaming, is_alias, is_mistaken, is_settled
from continuity_ls.checks.name.usage import comes_with_family, is_announced
from continuity_ls.checks.registry import each_scene
from continuity_ls.reading import lexicon
from continuity_ls.reading.identity.names import Name
from continuity_ls.reading.identity.nouns import gender_of, given_gender
from continuity_ls.reading.passages import Setting, order
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.story import chronology
from continuity_ls.story.story import Story, derived

_RIVALS = lexicon.groups("roles", "rival_titles")
_RETITLING = lexicon.words("roles", "retitling")
_USUAL = 4  # uses
_CONFIDENCE = 0.65


@each_scene
def changed_titles(story: Story, setting: Setting) -> Iterator[Conflict]:
    for passage in () if setting.in_bible else story.passages(setting):
        for use in passage.claims:
            if type(use) is Spelling and use.naming.name.title in _RIVALS:
                found = _lone_title(story, use.naming.name)
                if found and found[0] is use:
                    yield _conflict(*found)


@derived
def _lone_title(story: Story, name: Name) -> tuple[Spelling, Spelling] | None:
    """The one use of a title, and the first use of the usual one."""
    word = name.words[-1]
    if directory.titles_of(story, word) == {name.title}:
        return None
    titles = habits_of(story, word, ()).titles
    usual = [title for title in titles if title != name.title and _RIVALS.get(title) == _RIVALS[name.title]]
    if len(usual) != 1 or titles[usual[0]] < _USUAL or titles[name.title] > 1:
        return None
    uses = story.claims(Spelling, word)
    own, others = ([use for use in uses if use.naming.name.title == each] for each in (name.title, *usual))
    if len(own) != 1 or len(others) < _USUAL:
        return None
    if not order(others[0].token) < order(own[0].token) < order(others[-1].token):
        return None
    if is_settled(story, word, word):
        return None
    return None if _may_be_another(story, own[0], others) else (own[0], others[0])


def _may_be_another(story: Story, use: Spelling, others: list[Spelling]) -> bool:
    """A relative, or the same person before or after a marriage or an honour."""
    first, passage = use.naming.tokens[0], use.passage
    if is_alias(first) or is_mistaken(first) or is_announced(first) or comes_with_family(first):
        return True
    if any(each.has(_RETITLING) for each in passage.sentences) or any(o.passage is passage for o in others):
        return True
    if not chronology.same_thread(story, use.token, others[0].token):
        return True
    own = {word for other in others for word in other.naming.name.words}
    sexes = {gender_of(use.naming.name.title), "either", ""}
    return any(given_gender(word) in sexes for word in directory.partners(story, use.subject) - own)


def _conflict(use: Spelling, usual: Spelling) -> Conflict:
    here, there = use.naming.spelling, usual.naming.spelling
    message = f"The name is {here} here, but {there} {chronology.where(usual.token, use.token)}."
    renaming = Renaming(here, there, use.span, None, there)
    return renaming.conflict(message, use.span, (usual.span,), _CONFIDENCE)
