"""What stands around a particular, for comparing one telling with another."""

from dataclasses import dataclass
from functools import lru_cache

from continuity_ls.checks.clashes.words import named
from continuity_ls.reading import syntax
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.particulars import Particular
from continuity_ls.reading.tokens import Token
from continuity_ls.story.index import Mention
from continuity_ls.story.story import Story, derived

Hook = str | Mention
_CONTENT = frozenset({"NN", "VB", "JJ", "CD", "RB"})
_GRAMMAR = frozenset({"aux", "auxpass", "neg"})
_REACH, _STEPS = 24, 4  # words along the line, and ties in the parse
_FRESH = frozenset({"a", "an", "another", "some", "any", "every", "no"})
_LIKELY = 0.4


@dataclass(frozen=True, slots=True, eq=False)
class Surroundings:
    claim: Particular
    hooks: dict[Hook, float]  # words and characters, each with its nearness from 0 to 1
    before: tuple[str, ...]  # nearest first
    after: tuple[str, ...]
    marks: frozenset[str]  # the other adjectives of its noun
    kind: frozenset[str]  # the "wedding" of "wedding ring"
    owner: str
    gender: str  # the owner's
    agent: str
    governor: str
    article: str  # "the", "a", "her" or ""
    is_listed: bool  # with another value: "green and white", "three or four"

    @property
    def paragraph(self) -> frozenset[Hook]:
        return _hooks_in(self.claim.passage)


@lru_cache(64)  # to keep one for every telling would take more memory than all the rest
def _hooks_in(passage: Passage) -> frozenset[Hook]:
    return frozenset(filter(None, map(_hook, passage.tokens)))


@derived
def surroundings(story: Story, claim: Particular) -> Surroundings:
    word, noun, span = claim.token, claim.noun, claim.span
    own = [each for each in word.passage.tokens[max(word.i - 8, 0) : word.i + 1] if each.start >= span.start]
    owner, head = syntax.owner(noun), noun.head
    modifiers = [each for each in syntax.modifiers(noun) if each not in own]
    return Surroundings(
        claim=claim,
        hooks=_hooks(own, claim),
        before=(own[0].word(-1), own[0].word(-2)),
        after=(word.word(1), word.word(2), word.word(3)),
        marks=frozenset(each.lemma for each in modifiers if not each.is_noun),
        kind=frozenset(each.lemma for each in modifiers if each.is_noun),
        owner=named(owner) or (owner.lemma if owner and owner.is_noun else ""),
        gender=owner.entity.gender if owner and owner.entity else "",
        agent=named(syntax.subject(syntax.verb_of(word))),
        governor=(head.head if noun.dep == "pobj" else head).lemma,
        article=_article(noun),
        is_listed=word.dep == "conj" or bool(word.child("conj")),
    )


def _article(noun: Token) -> str:
    word = (noun.head if noun.dep == "amod" else noun).child("det", "poss")
    return "" if not word else "her" if word.dep == "poss" else "a" if word.low in _FRESH else "the"


def _hooks(own: list[Token], claim: Particular) -> dict[Hook, float]:
    word, steps = own[-1], _steps(own)
    start = max(word.i - _REACH, 0)
    found: dict[Hook, float] = {}
    near = slice(start, word.i + _REACH)
    for other in word.passage.tokens[near]:
        if hook := _hook(other):
            along = (1 if other.sentence is word.sentence else 0.6) / (1 + abs(other.i - word.i) / 6)
            nearness = (along + (max(steps[other], 1) ** -0.7 if other in steps else 0)) / 2
            if nearness > found.get(hook, 0):
                found[hook] = nearness
    for each in (*own, claim.noun) if claim.subject else own:
        found.pop(each.lemma, None)
    return found


def _steps(own: list[Token]) -> dict[Token, int]:
    """How many ties away the nearest words are. A preposition is no step."""
    found, pending = dict.fromkeys(own, 0), own.copy()
    for word in pending:
        for other in (word.head, *word.children) if found[word] < _STEPS else ():
            if other not in found:
                found[other] = found[word] + (other.dep != "prep")
                pending.append(other)
    return found


def _hook(word: Token) -> Hook:
    """Or "", if the word tells nothing."""
    if word.entity and word.entity.is_named and word.sure >= _LIKELY:
        return Mention(word.entity.name)
    is_content = word.tag[:2] in _CONTENT and word.dep not in _GRAMMAR and word.text[0].isalnum()
    return word.lemma if is_content else ""
