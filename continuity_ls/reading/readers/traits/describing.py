"""The words that describe a noun, wherever they stand.

This goes by word order more than by the parse, which often mistakes a string of adjectives.
"""

from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from canon_store import Change
from continuity_ls.reading import lexicon, qualities, syntax
from continuity_ls.reading.readers.traits.trait import Reading
from continuity_ls.reading.tokens import Sentence, Token


def listed(name: str) -> frozenset[str]:
    return lexicon.words("traits", name)


_BEING, _SEEMING, _BECOMING = listed("being"), listed("seeming"), listed("becoming")
_LINKING = _BEING | _SEEMING | _BECOMING
_SHADES = listed("shades")
_PASSING = listed("lights") | listed("coatings")
_SMEARING = frozenset({"dusty", "sooty", "muddy", "floury"})
_PARTS = lexicon.groups("traits", "parts")
_CLOSE = 5  # words
_JOINERS = frozenset({",", "-", "and"})
_FILLERS = frozenset({"a", "an", "the", "as", "that", "such", "all", "both", "same", "but", "—", ":"})
_OWN = frozenset({"own", "usual", "natural", "normal", "ordinary", "old"})  # "was its usual grey"
_COLOURS = frozenset().union(*map(qualities.table, ("colour", "eye_colour", "hair_colour", "coat_colour")))


def before(noun: Token) -> list[Token]:
    """The run of describing words that leads up to a noun: "long, dark red" in "her long, dark red hair"."""
    run: list[Token] = []
    while (word := noun.beside(-len(run) - 1)) and _leads_up(word, run[0] if run else noun):
        run.insert(0, word)
    while run and run[0].low in _JOINERS:
        del run[0]
    return run if run and run[-1].low not in (",", "and") else []


def _leads_up(word: Token, following: Token) -> bool:
    if word.low in listed("participles") and following.low not in ("and", "-") and not word.child("nsubj"):
        return True
    if word.low in _JOINERS or word.low in _COLOURS or "-" in (word.word(1), word.word(-1)):
        return word.text.islower() or not word.entity
    if word.is_noun:
        return following.low not in _JOINERS and word.dep in ("compound", "nmod", "amod", "npadvmod")
    if word.is_verb:
        return word.dep == "amod" or word.low in _SHADES
    return word.tag[:2] in ("JJ", "RB") and word.dep != "neg"


def opener(noun: Token) -> Token | None:
    """The word before a noun and its describing words: its article, or the "her" or "'s" of its owner."""
    return noun.beside(-len(before(noun)) - 1)


def is_possessive(word: Token) -> bool:
    return word.tag in ("PRP$", "POS")


def after(word: Token) -> list[Token]:
    """The run of describing words that follows a word: "a deep, warm brown" after "were"."""
    run: list[Token] = []
    while (each := word.beside(len(run) + 1)) and _carries_on(each):
        if each.low == "as" and run and run[-1].low in _COLOURS:
            return run
        run.append(each)
    stop = word.beside(len(run) + 1)
    if stop and stop.is_noun and run and run[-1].low not in (*_JOINERS, "as"):
        # The last adjectives are that noun's: "grey, with black lashes".
        while run and run.pop().low not in (",", "and"):
            pass
    return run


def _carries_on(word: Token) -> bool:
    if word.low in _JOINERS or word.low in _FILLERS or _plain(word) in _COLOURS or word.low in _SHADES:
        return True
    if word.is_noun and word.word(1) in _COLOURS and word.head.i == word.i + 1:
        return True  # "coal black"
    if word.low in ("its", "their") or word.low in _OWN:
        return word.low in _OWN or word.word(1) in _OWN
    if word.low == "of":
        is_set_off = word.word(1) in ("a", "the") and (word.word(-1) == "," or word.word(-1) == "eyes")
        return is_set_off or word.word(-1) in _SHADES or word.word(-1) in ("was", "were", "is", "are")
    if word.tag in ("VBG", "VBN") and word.word(-1) in ("a", "the"):
        return True  # "a piercing blue"
    return (word.tag[:2] in ("JJ", "RB") and word.dep != "neg") or "-" in (word.word(1), word.word(-1))


def descriptions(noun: Token) -> Iterator[Reading]:
    """Each run of words that describes a noun."""
    if noun.is_supplied and noun.tag != "NNP":
        own = (word for word in noun.sentence.tokens if not word.is_supplied)
        if run := list(takewhile(_is_of_value, own)):
            yield Reading(run, noun)
        return
    if run := before(noun):
        start = opener(noun)
        is_given = start is not None and (is_possessive(start) or start.low in ("the", "those"))
        yield Reading(run, noun, is_given, news(noun))
    if noun.head.low == "of" and noun.head.word(-1) in _COLOURS and noun.child("poss"):
        yield Reading([noun.head.head], noun, is_given=True)  # "the blue of her eyes"
    yield from predicates(noun)
    if pronoun := _taken_up(noun):
        yield from (reading._replace(about=noun) for reading in predicates(pronoun))


def _is_of_value(word: Token) -> bool:
    """A field's value ends where it turns to something else: "black with a white streak"."""
    return word.low == "of" or (word.tag != "IN" and word.low != "/")


def _taken_up(noun: Token) -> Token | None:
    """The pronoun that goes on about a part, as in "I saw his eyes. They were grey"."""
    sentences = noun.passage.sentences[noun.sentence.index + 1 :]
    first = sentences[0].tokens[0] if sentences and noun.lemma in _PARTS else None
    if first is None or first.low != ("they" if noun.is_plural else "it"):
        return None
    return first if first.i - noun.i <= _CLOSE or (first.entity and first.entity.noun == noun.lemma) else None


def predicates(noun: Token) -> Iterator[Reading]:
    """What is asserted of a noun or pronoun: "it was red", "dyed it red", "her hair, red as a fox"."""
    for verb in _links(noun):
        if run := after(verb):
            yield Reading(run, noun, change=_change(verb, run))
    run = after(noun)
    if run and _stands_apart(run):
        verb = syntax.verb_of(noun)
        is_made = verb.i < noun.i and verb.lemma in listed("making")
        yield Reading(run, noun, not is_made, _change(verb if is_made else None, run))


def _stands_apart(run: list[Token]) -> bool:
    """Whether words straight after a noun are its own: "eyes as blue as ice", "his hair, grey and thin"."""
    first = next((word.low for word in run if word.low != ","), "and")
    return first not in ("and", "but", "-") and (first != "the" or any(word.low in _SHADES for word in run))


def _links(noun: Token) -> Iterator[Token]:
    """The verbs that link a noun to a description."""
    first = syntax.first_conjunct(noun)
    verbs = [verb for verb in noun.kids("relcl") if syntax.subject(verb) is noun]
    if first.dep in ("nsubj", "nsubjpass"):
        verbs.append(first.head)
    if following := noun.beside(1):
        verbs.append(following)
    for verb in dict.fromkeys(verbs):
        is_passive = verb.lemma in listed("making") and verb.tag == "VBN" and not verb.child("dobj")
        is_own = verb.head is noun or noun.dep != "pobj" or verb.dep == "relcl"
        if (verb.lemma in _LINKING or is_passive) and verb.is_verb and is_own:
            yield verb
        elif copula := verb.child("auxpass"):
            yield copula


def _change(verb: Token | None, run: list[Token]) -> Change:
    """What the sentence says of an asserted value, should it differ from the known one."""
    last = run[-1]
    is_covered = last.word(1) == "with" or (last.word(1) == "from" and last.word(3) != "to")
    is_caused = (is_covered and last.low != ",") or is_tinted(last.sentence)
    if not last.passage.in_bible and (is_caused or (verb and verb.lemma in _SEEMING)):
        return Change.TEMPORARY
    return Change.EXPLAINED if verb and verb.lemma not in _BEING else news(last)


def is_tinted(sentence: Sentence) -> bool:
    """Whether a sentence has something in it that alters colours for the moment."""
    return any(
        word.is_noun or word.lemma in _SMEARING or word.word(-3) in ("under", "in", "beneath")
        for word in sentence.find(_PASSING)
    )


def news(word: Token) -> Change:
    cues = (cue for cue in word.sentence.find(listed("novelty")) if cue.word(2) not in ("then", "again"))
    return Change.EXPLAINED if any(abs(cue.i - word.i) <= _CLOSE for cue in cues) else Change.UNEXPLAINED


class Valued(NamedTuple):
    reading: Reading
    value: str
    families: frozenset[str]


def valued(description: Reading, dimension: str) -> Valued | None:
    """The value that a description gives in one dimension, with just the words that give it."""
    table = qualities.table(dimension)
    words = [w for w in description.words if _plain(w) in table and _is_of_the_whole(w, description, table)]
    if not words:
        return None
    # These are colours only for want of another.
    words = [word for word in words if _plain(word) not in ("dark", "light")] or words
    together = [word for at, word in enumerate(words) if word.i - words[0].i <= _step(word) * at]
    reading = description._replace(words=together)
    value = reading.text.lower() if len(together) > 1 else _plain(words[0])
    return Valued(reading, value, qualities.families(dimension, *map(_plain, words)))


def _step(word: Token) -> int:
    """How far a word may stand from the last of one value: "blue-grey", "black-and-white"."""
    return 4 if (word.word(-2), word.word(-1)) == ("and", "-") else 2


def _plain(word: Token) -> str:
    """A describing word without its degree or number: "blue" for "bluest"."""
    if word.low.endswith("est"):
        return lexicon.lemma(word.low, "JJS")
    return word.lemma if word.is_plural else word.low


def _is_of_the_whole(word: Token, reading: Reading, table: Container[str]) -> bool:
    """Not so in "red-rimmed eyes"."""
    joined = word.beside(2) if word.word(1) == "-" else None
    if joined is None or joined is reading.about:
        return True
    return joined.low in table or joined.low in _SHADES or joined.low == "and"


def is_modifier(noun: Token) -> bool:
    """Whether a noun only says what sort the next is, as in "hair ribbon"."""
    following = noun.beside(1)
    if following is None or noun.is_plural:
        return False
    is_thing = following.tag in ("NN", "NNS") and not following.low.endswith("ing")
    return following.low == "-" or (is_thing and noun.head is following)
