"""The speeches of a paragraph, and the tags that say who speaks them."""

from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from continuity_ls.reading.identity.nouns import listed, subject_of
from continuity_ls.reading.tokens import Token

_STOPS = (".", "!", "?")
_LONGEST_TAG = 9  # words, as far as its verb and subject
_LONGEST_TERM = 7  # in quotation marks, and no speech


class Quotation(NamedTuple):
    tokens: list[Token]
    tag: Token | None  # the subject of "she said"


def quotations(tokens: list[Token]) -> list[Quotation]:
    """The speeches in a paragraph. A word or title in quotation marks is none."""
    runs = [list(run) for _, run in groupby(tokens, key=lambda token: token.quoted)]
    found = []
    for at, run in enumerate(runs):
        if run[0].quoted:
            before, after = runs[at - 1] if at else [], runs[at + 1] if at + 1 < len(runs) else []
            tag = _tag_after(after, run) or _tag_before(before)
            if tag or not (before and before[-1].text.isalpha() and len(run) <= _LONGEST_TERM):
                found.append(Quotation(run, tag))
    return found


def retold(speech: list[Token]) -> Iterator[Quotation]:
    """The speeches that are quoted within a speech."""
    marks = [at for at, token in enumerate(speech) if token.text in ("‘", "’")]
    for start, end in pairwise([*marks, len(speech) - 1]):
        if speech[start].text == "‘":
            run = speech[start : end + 1]
            after = list(takewhile(lambda word: word.text != "‘", speech[end + 1 :]))
            yield Quotation(run, _tag_after(after, run) or _tag_before(speech[:start]))


def _tag_after(words: list[Token], quotation: list[Token]) -> Token | None:
    ending = quotation[-2].text if len(quotation) > 1 else ""
    if not words or (ending == "." and not words[0].text.islower()):
        return None
    runs_on = words[0].text.islower() or ending == ","
    words = list(takewhile(lambda word: word.text not in _STOPS, words[:_LONGEST_TAG]))
    for at, word in enumerate(words):
        if word.lemma in listed("speech_verbs") or (runs_on and word.tag in ("VBD", "VBZ")):
            subject = next(filter(_is_phrase, words[:at] or words[1:]), None)
            if subject and subject.lemma == "voice":
                return subject.child("poss") or subject
            return subject or word.beside(-1 if at else 1)
    return None


def _is_phrase(token: Token) -> bool:
    if token.word(1) in ("'s", "-") or token.tag == "PRP$" or token.text == "-":
        return False
    return token.entity is not None or token.tag == "PRP" or (token.is_noun and token.dep != "compound")


def _tag_before(words: list[Token]) -> Token | None:
    if not words or words[-1].text not in (",", ":"):
        return None
    sentence = words[-1].sentence
    verbs = [t for t in words if t.sentence is sentence and t.lemma in listed("speech_verbs") and t.is_verb]
    subject = subject_of(verbs[-1]) if verbs else None
    return subject if subject and subject.quoted == words[-1].quoted else None
