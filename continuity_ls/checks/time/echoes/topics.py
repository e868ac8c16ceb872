"""What a time is the time of, as the words around it show."""

from dataclasses import dataclass, field
from functools import lru_cache

from continuity_ls.reading import lexicon, numbers, syntax, vectors
from continuity_ls.reading.clock import DAYPARTS
from continuity_ls.reading.dates import dates_in
from continuity_ls.reading.durations import UNITS
from continuity_ls.reading.passages import order
from continuity_ls.reading.readers.time.mentions import Timed
from continuity_ls.reading.tokens import Sentence, Token
from continuity_ls.story.story import Story, derived

THEMES = lexicon.groups("echoes", "themes")
_EMPTY = lexicon.words("echoes", "empty")
_COLUMNS = ("when", "date", "year", "day", "time")  # of a timeline
_BESIDE = 5  # words
_FRAGMENT = 1  # telling words, in a sentence that leans on the one before


@dataclass(frozen=True, slots=True)
class Topic:
    near: tuple[str, ...]  # the telling words of its clause
    far: tuple[str, ...]  # and of its whole sentence
    verb: str
    themes: frozenset[str]
    people: frozenset[str]
    doer: str  # a name, or a word such as "we"
    sentences: tuple[Sentence, ...]  # its own, and any that it leans on
    meanings: vectors.Floats = field(compare=False)  # of `near`

    def touches(self, other: "Topic") -> bool:
        shares_a_word = any(not roots(term).isdisjoint(other.far) for term in self.far)
        return shares_a_word or bool(self.themes & other.themes or self.people & other.people)


@lru_cache(1 << 13)
def roots(term: str) -> frozenset[str]:
    return frozenset({term, *lexicon.derived(term)})


@derived
def topic(story: Story, timed: Timed) -> Topic:
    word = timed.token
    words = [each for each in word.sentence.tokens if each.quoted == word.quoted]
    verb = _event(word)
    clauses = {verb, syntax.verb_of(word)}
    near = [each for each in words if abs(each.i - word.i) <= _BESIDE or syntax.verb_of(each) in clauses]
    is_fragment = sum(map(_is_telling, words)) <= _FRAGMENT and not _is_telling(verb)
    leant_on = _leant_on(story, word.sentence) if is_fragment else None
    if leant_on:
        near += leant_on.tokens
        words += leant_on.tokens
        verb = _event(leant_on.root)
    label = [lexicon.lemma(each, "NNS") for each in word.passage.paragraph.label.lower().split()]
    terms = _terms(near) + [each for each in label if _is_telling_word(each)]
    people = {each.entity.name for each in near if each.entity and each.is_named}
    doer = syntax.subject(verb)
    return Topic(
        near=tuple(dict.fromkeys(terms)),
        far=tuple(dict.fromkeys(terms + _terms(words))),
        verb=verb.lemma if _is_telling(verb) else "",
        themes=frozenset(THEMES[each] for each in (*terms, *(w.low for w in near)) if each in THEMES),
        people=frozenset(people | ({word.passage.topic.name} if word.passage.topic else set())),
        doer=doer.name_or_lemma if doer else "",
        sentences=tuple(sorted(filter(None, (word.sentence, leant_on)), key=lambda each: order(each.root))),
        meanings=vectors.of(list(dict.fromkeys(terms))),
    )


def _event(word: Token) -> Token:
    """The verb that a time is given for: "left", in "it was on Monday that she left"."""
    verb = syntax.verb_of(word)
    subject = syntax.subject(verb)
    if verb.lemma == "be" and (subject is None or subject.low in ("it", "that") or subject.lemma in UNITS):
        later = (each for each in word.sentence.tokens if each.is_verb and each is not verb)
        return min(filter(_is_telling, later), key=lambda each: abs(each.i - word.i), default=verb)
    return verb


def _leant_on(story: Story, sentence: Sentence) -> Sentence | None:
    """The question that a sentence answers, the entry that it dates, or else the sentence before it."""
    passage = sentence.passage
    if sentence.index:
        return passage.sentences[sentence.index - 1]
    if passage.in_bible:
        is_entry = len(passage.sentences) > 1 or passage.paragraph.label.lower() in _COLUMNS
        later = [each for near in story.around(passage, after=1) for each in near.sentences]
        return later[1] if is_entry and len(later) > 1 else None
    earlier = [each for near in story.around(passage, 1)[:-1] for each in near.sentences]
    return next(reversed([each for each in earlier if "?" in each.lemmas] or earlier), None)


def _terms(words: list[Token]) -> list[str]:
    return [word.lemma for word in words if _is_telling(word)]


def _is_telling(word: Token) -> bool:
    is_person = word.tag == "NNP" and word.entity is not None and word.entity.kind == "person"
    is_content = word.tag[:2] in ("NN", "VB", "JJ") or word.low in THEMES
    return is_content and not (is_person or word.is_supplied) and _is_telling_word(word.lemma)


@lru_cache(1 << 14)
def _is_telling_word(lemma: str) -> bool:
    is_time = lemma in UNITS or lemma in DAYPARTS or numbers.is_number(lemma) or dates_in(lemma.title())
    return lemma.isalpha() and lemma not in _EMPTY and not is_time
