"""Finding the words, round a cue such as "no idea", that say what is not known."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from continuity_ls.reading import lexicon, syntax
from continuity_ls.reading.readers.limits.terms import after
from continuity_ls.reading.readers.secrets.gist import gist_of, listed
from continuity_ls.reading.tokens import Sentence, Token

_REACTING = frozenset({"perception", "motion", "body", "contact"})


def matter_at(cue: Token) -> list[Token]:
    """What is not known: the words after the cue, or else what was said just before it."""
    if answer := rest_after(next((word for word in after(cue) if word.text == ":"), None)):
        return list(answer)
    own = list(takewhile(lambda word: word.lemma not in listed("parts"), _own_words(cue)))
    start = syntax.clause(cue).start
    opening = [word for word in cue.sentence.tokens if word.end <= start and word.quoted == cue.quoted]
    earlier = cue.passage.sentences[max(cue.sentence.index - 2, 0) : cue.sentence.index]
    said = (
        [word for word in sentence.tokens if word.quoted == cue.quoted]
        for sentence in reversed(earlier)
        if not _is_a_reaction(sentence)
    )
    return next((words for words in (own, opening, *said) if gist_of(words)), [])


def question_at(cue: Token) -> str:
    return next((word.low for word in _own_words(cue)[:4] if word.low in listed("questions")), "")


def stranger_at(cue: Token) -> list[Token]:
    """The name in "had never heard of any Corvin"."""
    own = _own_words(cue)
    is_a_name = cue.lemma == "hear" and cue.word(1) == "of" and not gist_of(own)
    return [word for word in own if word.tag == "NNP"][-1:] if is_a_name else []


def secret_names(matter: Sequence[Token]) -> frozenset[str]:
    """The name itself, where that is the secret: "his real name (Corvin)"."""
    rest = list(dropwhile(lambda word: word.lemma not in ("name", "surname", "identity"), matter))
    return frozenset(word.low for word in rest if word.tag == "NNP" and word.word(-1) != "of")


def rest_after(start: Token | None) -> tuple[Token, ...]:
    return tuple(takewhile(lambda word: word.text not in ";.", after(start))) if start else ()


def _own_words(cue: Token) -> list[Token]:
    """The rest of a cue's clause, with any question of "when they would sail"."""
    is_ahead = cue.sentence.has({"will", "would"})
    return list(
        takewhile(
            lambda word: word.low not in listed("breaks") or (word.low == "when" and is_ahead), after(cue)
        )
    )


def _is_a_reaction(sentence: Sentence) -> bool:
    """ "Ines stared" is not what she has just heard."""
    is_narrated = not (sentence.root.quoted or sentence.passage.in_bible)
    return is_narrated and lexicon.category(sentence.root.lemma, "verb") in _REACTING
