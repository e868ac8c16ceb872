"""The words of a sentence that carry its meaning, and what is known of each."""

from functools import cache, lru_cache
from typing import NamedTuple

from continuity_ls.checks.clashes.sorts import classes
from continuity_ls.reading import modes, numbers, syntax
from continuity_ls.reading.bearers import is_denied
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.tokens import Sentence, Token

_GRAMMAR = frozenset({"aux", "auxpass", "punct", "det", "case", "cc", "mark", "neg"})
_OPEN_CLASSES = frozenset({"NN", "VB", "JJ", "CD", "RB"})
_QUALIFIERS = frozenset({"det", "neg", "mark", "prt", "advmod", "amod", "poss", "aux", "prep"})
_STANCES = ("supposed", "negated", "hedged", "earlier", "long_ago")


class Word(NamedTuple):
    token: Token
    term: str  # its lemma; "#41" for a number; for a pronoun, the noun that it stands for, or ""
    name: str  # of the member of the cast that it stands for

    @property
    def is_number(self) -> bool:
        return self.term[:1] == "#"

    @property
    def is_written(self) -> bool:
        """Whether it is the writer's own word, and no pronoun."""
        return bool(self.term) and not _stands_in(self.token)


def words_in(sentence: Sentence) -> list[Word]:
    """Never none: for want of any other, its root is one."""
    found = [word for token in sentence.tokens if (word := _word(token))]
    return found or [Word(sentence.root, "", "")]


def _stands_in(token: Token) -> bool:
    return token.is_supplied or token.tag[:2] in ("PR", "WP", "WD")


def _word(token: Token) -> Word | None:
    if token.entity and _stands_in(token):
        is_person = token.entity.kind is Kind.PERSON and token.entity.is_named
        return Word(token, "" if is_person else token.entity.noun, named(token))
    if number := numbers.number_at(token):
        return Word(token, f"#{number[0]:g}", "") if token is number[1][-1] else None
    has_meaning = token.tag[:2] in _OPEN_CLASSES or token.tag == "PRP" or token.dep == "prt"
    if token.entity or (has_meaning and token.dep not in _GRAMMAR and token.text[0].isalnum()):
        return Word(token, token.lemma, named(token))
    return None


def named(token: Token | None) -> str:
    """The name of the member of the cast that a word stands for, or ""."""
    return token.entity.name if token and token.entity and token.entity.is_named else ""


def holder(token: Token) -> Token | None:
    """The owner of the noun that a word is or describes: "her" in "her eyes were grey"."""
    if token.dep in ("acomp", "attr") and (subject := syntax.subject(token.head)):
        return syntax.owner(subject)
    return syntax.owner(token if token.is_noun and token.dep != "compound" else token.head)


def about(token: Token) -> str:
    """Whom or what of the cast a word most likely bears on."""
    passage = token.passage
    own = named(holder(token)) or named(syntax.subject(syntax.verb_of(token)))
    if own or passage.topic:
        return own or (passage.topic.name if passage.topic else "")
    return next(filter(None, map(named, reversed(passage.tokens[: token.i]))), "")


def features(word: Word) -> list[str]:
    """Named facts about a word. The network has a weight for those that it met often enough."""
    token = word.token
    found = [
        *_form(word.term, token.tag),
        *_put(modes.stance(token)),
        f"role {token.dep}",
        f"after {token.word(-1)}",
    ]
    found += [f"has {child.dep}" for child in token.children]
    found += [f"with {child.low}" for child in token.children if child.dep in _QUALIFIERS]
    if token.dep == "pobj":
        found.append(f"under {token.head.low}")
    if token.entity:
        found += f"{token.entity.kind} {token.entity.is_named}", f"sure {int(min(token.sure, 0.99) * 4)}"
    passage = token.passage
    for claim in passage.claims:
        if claim.token is token and not claim.is_slight:
            found += f"claims {type(claim).__name__}", f"change {claim.change}"
    marks = {"denied": is_denied(token), "supplied": token.is_supplied, "noted": passage.in_bible}
    return found + [name for name, is_so in marks.items() if is_so]


@lru_cache(1 << 14)
def _form(term: str, tag: str) -> tuple[str, ...]:
    return f"term {term}", f"tag {tag}", *(f"class {name}" for name in classes(term, tag))


@cache
def _put(stance: modes.Stance) -> tuple[str, ...]:
    return stance.frame.value, f"modal {stance.modal}", *(name for name in _STANCES if getattr(stance, name))
