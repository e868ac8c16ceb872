"""How likely a suspicion is, given what the rest of the story says."""

from collections.abc import Iterator

from continuity_ls.checks.clashes import second_reading
from continuity_ls.checks.clashes.pairing import size
from continuity_ls.checks.clashes.suspicion import Suspicion
from continuity_ls.checks.clashes.words import words_in
from continuity_ls.checks.odds import chance, weighed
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
_SUREST, _HOPED_FOR = 5, 3.7  # log odds: of the network, and of the second reading
_SHORT, _LONG = 5, 9  # the sizes of a few hundred words, and of a few thousand


def confidence(story: Story, suspicion: Suspicion) -> float:
    """Or 0, as soon as a second reading could hardly make an alarm of it. The setting seldom helps."""
    hope, odds = _weighed(second_signs(_HOPED_FOR)), 0.0
    for kind in SIGNS:
        odds += _weighed(kind(story, suspicion))
        if odds + hope < 0:
            return 0
    return chance(round(odds + _weighed(second_signs(second_reading.odds(*suspicion.pair))), 3))


def _weighed(found: dict[str, float]) -> float:
    return weighed(found, lexicon.data("clash_odds"))


def second_signs(odds: float) -> dict[str, float]:
    """The second reading's odds level off at each end, where small differences therefore count for more."""
    return {"second reading": odds, "second is sure": max(odds - 2.5, 0), "second denies": min(odds + 4.5, 0)}


def _own_signs(story: Story, suspicion: Suspicion) -> dict[str, float]:
    sort, odds = _sort(suspicion), min(suspicion.odds, _SUREST)
    lengths = _lengths(story, suspicion.earlier.token.passage.in_bible)
    return {"odds": odds, f"odds {sort}": odds, sort: 1, suspicion.code.value: 1, **lengths}


def _word_signs(story: Story, suspicion: Suspicion) -> dict[str, float]:
    words = zip(("earlier", "later"), suspicion.tokens, strict=True)
    return {f"{_sort(suspicion)}: {side} word is common": _commonness(story, w.lemma) for side, w in words}


def _setting_signs(story: Story, suspicion: Suspicion) -> dict[str, float]:
    earlier, later = suspicion.tokens
    facts = *_timing(story, earlier, later), *history(story, earlier, later)
    return {**dict.fromkeys(facts, 1), "only seems": only_seems(story, later)}


# Named reasons to believe or doubt a suspicion, each with its strength. The quickest to find come first.
SIGNS = _own_signs, _word_signs, _setting_signs


def _sort(suspicion: Suspicion) -> str:
    return "rivals" if suspicion.are_rivals else "echo"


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
    return {_CHANGES[lemma] for lemma in _CHANGES.keys() & sentence.lemmas}
