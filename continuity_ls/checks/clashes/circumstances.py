"""How likely a suspicion is, given what the rest of the story says."""

from collections.abc import Iterator
from math import exp

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.pairing import size
from continuity_ls.checks.clashes.suspicion import FAINTEST, Suspicion
from continuity_ls.checks.clashes.words import words_in
from continuity_ls.checks.seeming import only_seems
from continuity_ls.reading import lexicon, modes, vectors
from continuity_ls.reading.notes import is_discursive
from continuity_ls.reading.passages import Passage, order
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story import chronology, events
from continuity_ls.story.story import Story, derived
from continuity_ls.workspace.documents import Role

_CHANGES = lexicon.groups("clashes", "changes")
_REFINISHING = lexicon.words("clashes", "refinishing")
_MOST_SHARING = 30  # passages
_SUREST, _HOPED_FOR = 5, 3.5  # log odds: of the network, and of the second reading
_SHORT, _LONG = 5, 9  # the sizes of a few hundred words, and of a few thousand


def is_too_faint(story: Story, suspicion: Suspicion) -> bool:
    """Whether the book's length alone outweighs it, so that the rest need not be looked up."""
    return suspicion.odds < FAINTEST + max(size(story, Role.MANUSCRIPT) - _LONG, 0)


def confidence(story: Story, suspicion: Suspicion) -> float:
    odds = _weighed(signs(story, suspicion))
    if odds + _weighed(second_signs(_HOPED_FOR)) > 0:  # or it is not worth the time
        odds += _weighed(second_signs(second_reading.odds(*suspicion.pair)))
    return chance(round(odds, 3))


def _weighed(found: dict[str, float]) -> float:
    weights = lexicon.data("clash_odds")
    return float(sum(weights.get(name, 0) * value for name, value in found.items()))


def second_signs(odds: float) -> dict[str, float]:
    """The second reading's odds level off at each end, where small differences therefore count for more."""
    return {"second reading": odds, "second is sure": max(odds - 2.5, 0), "second denies": min(odds + 4.5, 0)}


def chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))


def signs(story: Story, suspicion: Suspicion) -> dict[str, float]:
    """Named reasons to believe or doubt it, each with its strength."""
    earlier, later = suspicion.tokens
    sort, odds = "rivals" if suspicion.are_rivals else "echo", min(suspicion.odds, _SUREST)
    facts = sort, suspicion.code.value, *_timing(story, earlier, later), *history(story, earlier, later)
    return {
        "odds": odds,
        f"odds {sort}": odds,
        f"{sort}: earlier word is common": _commonness(story, earlier.lemma),
        f"{sort}: later word is common": _commonness(story, later.lemma),
        **_lengths(story, earlier.passage.in_bible),
        **dict.fromkeys(facts, 1),
        "only seems": only_seems(story, later),
    }


def _lengths(story: Story, is_noted: bool) -> dict[str, int]:
    """The longer the book, the more of its sentences clash by chance."""
    length = size(story, Role.MANUSCRIPT)
    found = {"a line or two": int(length < _SHORT - 1), "length": max(length - _SHORT, 0)}
    if is_noted:
        found["length, against a note"] = min(found["length"], _LONG - _SHORT)
        # No case is longer, so any more is taken to count as it does between scenes.
        found["length"] = max(length - _LONG, 0) + max(size(story, Role.BIBLE) + 1 - _LONG, 0)
    return found


@derived
def _commonness(story: Story, lemma: str) -> int:
    return min(story.count(lemma).bit_length(), 5)


def _timing(story: Story, earlier: Token, later: Token) -> Iterator[str]:
    if earlier.passage.in_bible:
        yield from _planning(story, earlier.passage, later)
    elif not chronology.same_thread(story, earlier, later):
        yield "in another time"
    elif earlier.passage in story.around(later.passage, before=2):
        yield "just before"
    elif earlier.passage.setting is later.passage.setting:
        yield "in one scene"


def _planning(story: Story, note: Passage, later: Token) -> Iterator[str]:
    yield "synopsis" if is_discursive(note) else "note"
    chapter = events.chapter_in(f"{note.paragraph.label} {note.paragraph.text}")
    if chapter is not None and chapter >= later.passage.setting.chapter:
        yield "not yet"
    if event := next((each for each in events.happenings(story) if each.passage is note), None):
        has_happened = chronology.position(story, event.anchor) < chronology.position(story, later)
        yield "has happened" if has_happened else "not yet"


def history(story: Story, earlier: Token, later: Token) -> Iterator[str]:
    """What else is said of the rarest thing that both sentences speak of."""
    for passage in story.around(later.passage, before=1):
        others = (each for each in passage.sentences if each is not earlier.sentence)
        yield from (f"{kind} nearby" for each in others for kind in _changes(each))
    shared = {word.term for word in words_in(earlier.sentence) if word.term} & set(later.sentence.lemmas)
    if not shared:
        yield "no word shared"
        return
    rarest = min(shared, key=lambda lemma: (_commonness(story, lemma) - 3 * vectors.rarity(lemma), lemma))
    yield f"shared word is in {_commonness(story, rarest)}"
    for passage in story.holding(rarest, most=_MOST_SHARING):
        for other in passage.sentences:
            if rarest in other.lemmas and other not in (earlier.sentence, later.sentence):
                yield from _bearing(other, rarest, earlier, later)


def _bearing(other: Sentence, shared: str, earlier: Token, later: Token) -> Iterator[str]:
    is_before = order(other.root) < order(later)
    if is_before and order(earlier) < order(other.root):
        yield "comes up between"
        yield from (f"{kind} between" for kind in _changes(other))
        if any(_is_altered(word) for word in other.find((shared,))):
            yield "is altered between"
    if earlier.lemma != later.lemma and later.lemma in other.lemmas:
        yield f"the later word is used {'before' if is_before else 'again'}"
    if earlier.lemma != later.lemma and earlier.lemma in other.lemmas:
        yield f"the earlier word is used {'before' if is_before else 'again'}"


def _is_altered(word: Token) -> bool:
    """ "Painted the door", "had the door painted"."""
    verbs = (word.head, word.beside(1)) if word.dep in ("dobj", "nsubjpass") else (word.beside(1),)
    return any(verb and verb.lemma in _REFINISHING and not modes.stance(verb).negated for verb in verbs)


def _changes(sentence: Sentence) -> set[str]:
    return {_CHANGES[lemma] for lemma in sentence.lemmas if lemma in _CHANGES}
