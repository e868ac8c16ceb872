"""A description that has strayed to the wrong person, as some must among a novel's thousands of pronouns."""

from collections.abc import Iterator

from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity import nouns
from continuity_ls.reading.identity.appositions import is_predicate
from continuity_ls.reading.identity.names import name_of
from continuity_ls.reading.readers.traits.describing import listed
from continuity_ls.reading.readers.traits.trait import Trait
from continuity_ls.reading.syntax import is_indefinite
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

_REACH = 3  # paragraphs
_ANCHOR = 0.85  # a noun that is less surely theirs may be someone else
_RIVALLED, _WATCHING, _UNANCHORED = 0.65, 0.65, 0.85


def belonging(story: Story, claim: Trait) -> float:
    """What is left of the chance that a description is its subject's, after a look at who else is there."""
    word = claim.bearer_word
    is_pronoun = word is not None and word.is_named and word.low in nouns.THIRD_PERSON and not word.quoted
    return _since_named(story, word) if word and is_pronoun and not claim.in_bible else 1.0


def _since_named(story: Story, pronoun: Token) -> float:
    chance = 1.0
    for word in _told_before(story, pronoun):
        if word.entity == pronoun.entity and word.is_noun and word.sure >= _ANCHOR:
            if word.sentence is not pronoun.sentence:
                return chance
            return _WATCHING if _is_watching(word) else max(chance, _UNANCHORED)
        if _is_rival(word, pronoun):
            chance = _RIVALLED
    return chance * _UNANCHORED


def _told_before(story: Story, pronoun: Token) -> Iterator[Token]:
    for passage in reversed(story.around(pronoun.passage, before=_REACH)):
        words = passage.tokens[: pronoun.i] if passage is pronoun.passage else passage.tokens
        yield from (word for word in reversed(words) if not word.quoted)


def _is_rival(word: Token, pronoun: Token) -> bool:
    """Whether a noun, such as "the customer", brings in someone whom the pronoun could mean instead."""
    if word.tag != "NN" or word.dep in ("compound", "amod") or not word.child("det", "poss", "nummod"):
        return False
    is_alike = nouns.gender_of(word.lemma) in ("", nouns.THIRD_PERSON[pronoun.low])
    is_a_sort = word.dep == "pobj" and word.head.low in ("of", "for", "like", "as") and is_indefinite(word)
    return is_alike and not (is_a_sort or is_predicate(word)) and nouns.kind_of(word.lemma) is Kind.PERSON


def _is_watching(name: Token) -> bool:
    """As in "Ada saw that her eyes were grey". What is described is what is seen, not the one who sees."""
    verb = name.head
    seen = verb.child("ccomp", "dobj")
    return name.dep == "nsubj" and verb.lemma in listed("noticing") and seen is not None and seen.i > name.i


def may_be_a_namesake(story: Story, claim: Trait) -> bool:
    """Whether it is said of a "Mr Hale", who is taken for Tom Hale though there is an "old Mr Hale" too."""
    word, names = claim.bearer_word, name_of(claim.subject).words
    if word is None or len(names) < 2 or word.low != names[-1] or claim.in_bible:
        return False
    return word.word(-1).rstrip(".") in nouns.listed("courtesy") and _has_an_elder(story, claim.subject)


@derived
def _has_an_elder(story: Story, name: str) -> bool:
    surname = name_of(name).words[-1]
    return any(
        word.low == surname and (word.word(-2) in ("old", "elder") or word.word(1) == "senior")
        for cue in ("old", "elder", "senior")
        for passage in story.with_all(cue, Mention(name))
        for word in passage.tokens
    )
