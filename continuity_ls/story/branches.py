"""Branches of the story: those that a note declares, and those that a sentence of the bible describes."""

from dataclasses import dataclass

from canon_store import LAST, MAIN
from continuity_ls.reading import lexicon
from continuity_ls.reading.passages import Span
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import events, placing
from continuity_ls.story.events import Anchor
from continuity_ls.story.story import Story, derived

_BRANCH_WORDS = lexicon.words("chronology", "branches")


@dataclass(frozen=True, slots=True)
class Fork:
    name: str
    anchor: Anchor
    gist: frozenset[str] = frozenset()  # of the words that describe it, for one with no declared name


@derived
def forks(story: Story) -> dict[str, Fork]:
    found: dict[str, Fork] = {}
    for setting in story.settings:
        name = setting.marked("branch").casefold()
        if name and name not in found and (setting.in_bible or setting.marked("from")):
            start = placing.find_event(story, setting.marked("from")) or _first_scene(story, name)
            found[name] = Fork(name, start)
    for word in story.words(_BRANCH_WORDS):
        if word.passage.in_bible and (words := _description(word)):
            event = events.spoken_of(story, words)
            name = Span.over(*words).text.casefold()
            found.setdefault(
                name, Fork(name, event.anchor if event else events.BACKSTORY, events.gist(words))
            )
    return found


def _first_scene(story: Story, name: str) -> Anchor:
    marked = (s for s in story.settings if not s.in_bible and s.marked("branch").casefold() == name)
    return next(((0, setting.order) for setting in marked), LAST)


def _description(word: Token) -> list[Token]:
    """The X of "in the branch where X, …"."""
    if word.word(-2) != "in" or not (word.word(1) == "where" or word.word(2) == "which"):
        return []
    rest = [
        token for token in word.sentence.tokens if token.i > word.i + (1 if word.word(1) == "where" else 2)
    ]
    return rest[: next((n for n, token in enumerate(rest) if token.text in ",.:"), len(rest))]


def branch_of(story: Story, sentence: Sentence) -> str:
    """The branch that a sentence names or, in a note, that its paragraph has named; else its scene's."""
    passage = sentence.passage
    for each in reversed(passage.sentences[0 if passage.in_bible else sentence.index : sentence.index + 1]):
        if each.has(_BRANCH_WORDS) and (named := _named(story, each)):
            return named
    return passage.setting.marked("branch").casefold() or MAIN


def _named(story: Story, sentence: Sentence) -> str:
    known = forks(story)
    for word in sentence.find(_BRANCH_WORDS):
        if word.word(-1) in known and word.word(-3) == "in":
            return word.word(-1)
        if words := events.gist(_description(word)):
            best = max(known.values(), key=lambda fork: len(fork.gist & words), default=None)
            if best and 2 * len(best.gist & words) > len(best.gist):
                return best.name
    return ""
