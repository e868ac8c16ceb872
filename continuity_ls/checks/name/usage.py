"""How one word of a name is used. Few edits change that, so its likenesses are seldom weighed again."""

from dataclasses import dataclass

from continuity_ls.checks.name.renaming import is_alias, is_mistaken
from continuity_ls.reading import kin
from continuity_ls.reading.identity.names import is_vocative
from continuity_ls.reading.passages import Setting
from continuity_ls.reading.readers.people.names import Spelling
from continuity_ls.reading.syntax import SUBJECTS
from continuity_ls.reading.tokens import Token
from continuity_ls.story.story import Story, derived

_INTRODUCING = ("named", "called", "a", "an", "certain", "one", "another")


@dataclass(frozen=True, slots=True)
class Usage:
    count: int
    settings: frozenset[Setting]
    nearby: frozenset[str]  # the words of names that share a paragraph with it
    in_one_breath: frozenset[str]  # and those that share a sentence
    is_alias: bool
    is_mistaken: bool
    is_someone: bool
    is_announced: bool  # when first used
    comes_with_family: bool  # when first used


@derived
def usage(story: Story, word: str) -> Usage:
    uses = story.claims(Spelling, word)
    firsts = [use.naming.tokens[0] for use in uses]
    met = [(use, claim) for use in uses for claim in use.passage.claims if type(claim) is Spelling]
    return Usage(
        count=len(uses),
        settings=frozenset(use.passage.setting for use in uses),
        nearby=frozenset(other.subject for _, other in met),
        in_one_breath=frozenset(
            other.subject for use, other in met if other.token.sentence is use.token.sentence
        ),
        is_alias=any(map(is_alias, firsts)),
        is_mistaken=any(map(is_mistaken, firsts)),
        is_someone=any(map(_is_someone, uses)),
        is_announced=any(map(is_announced, firsts[:1])),
        comes_with_family=any(map(comes_with_family, firsts[:1])),
    )


def _is_someone(use: Spelling) -> bool:
    first, last = use.naming.tokens[0], use.naming.tokens[-1]
    is_speaker = use.is_cue or first.word(-1) in ("said", "says")
    acts = use.token.dep in (*SUBJECTS, "poss") and first.word(-1) not in ("the", "this")
    return is_speaker or acts or is_vocative(first, last)


def is_announced(first: Token) -> bool:
    is_another = first.word(-1) == "," and any(
        word.low == first.low and word.word(-1) in _INTRODUCING for word in first.sentence.tokens
    )  # "another Ana, Ana Brill"
    return is_another or first.word(-1) in _INTRODUCING or "name" in (first.word(-1), first.word(-2))


def comes_with_family(first: Token) -> bool:
    near = first.passage.sentences[first.sentence.index :][:2]
    return any(kin.path_of(lemma) for sentence in near for lemma in sentence.lemmas)
