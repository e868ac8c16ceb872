"""Words and sentences, linked as the dependency parse links them."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence, Set
from functools import cache, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from continuity_ls.reading import lexicon

if TYPE_CHECKING:
    from continuity_ls.reading.entities import Entity
    from continuity_ls.reading.modes import Stance
    from continuity_ls.reading.passages import Passage
    from continuity_ls.workspace.documents import Paragraph


class Parse(NamedTuple):
    """A parser's output for one text, a column per property. It is what the cache holds."""

    starts: Sequence[int]
    ends: Sequence[int]
    tags: Sequence[str]  # Penn Treebank
    deps: Sequence[str]  # ClearNLP, as in spaCy's English models
    heads: Sequence[int]


Parser = Callable[[Sequence[str]], Iterable[Parse]]
_NOUNS = frozenset({"NN", "NNS", "NNP", "NNPS"})
_VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})


@lru_cache(1 << 17)
def _forms(text: str, tag: str) -> tuple[str, str, str]:
    """A word as written, in lower case and as a lemma. Every use of it shares these strings."""
    low = text.lower()
    return text, low, lexicon.lemma(low, tag)


_shared = cache(int)  # one object for each offset, in place of two for each word


class Token:
    __slots__ = (
        "children",
        "dep",
        "end",
        "entity",
        "head",
        "i",
        "lemma",
        "low",
        "quoted",
        "sentence",
        "speaker",
        "stance",
        "start",
        "sure",
        "tag",
        "text",
    )
    sentence: "Sentence"

    def __init__(self, i: int, text: str, tag: str, dep: str, start: int, end: int) -> None:
        self.i = i  # its index in the paragraph
        self.text, self.low, self.lemma = _forms(text, tag)
        self.tag = tag
        self.dep = dep
        self.start = start  # in the paragraph's text; a word supplied to complete a note has no width
        self.end = end
        self.head = self
        self.children: tuple[Token, ...] = ()
        self.quoted = False  # part of someone's speech
        self.speaker: Entity | None = None
        self.entity: Entity | None = None  # what the phrase that it heads refers to
        self.sure = 0.0  # the chance that `entity` is right
        self.stance: Stance | None = None  # remembered by modes.stance

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    @property
    def passage(self) -> "Passage":
        return self.sentence.passage

    @property
    def is_noun(self) -> bool:
        return self.tag in _NOUNS

    @property
    def is_verb(self) -> bool:
        return self.tag in _VERBS

    @property
    def is_plural(self) -> bool:
        return self.tag in ("NNS", "NNPS")

    @property
    def is_named(self) -> bool:
        """Whether it means someone or something with a name, though it may itself be a pronoun."""
        return self.entity is not None and self.entity.is_named

    @property
    def name_or_lemma(self) -> str:
        return self.entity.name if self.entity and self.entity.is_named else self.lemma

    @property
    def is_supplied(self) -> bool:
        return self.start >= self.end

    def child(self, *deps: str) -> "Token | None":
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def kids(self, *deps: str) -> list["Token"]:
        found = []
        for child in self.children:  # with so few, a comprehension would take twice as long
            if child.dep in deps:
                found.append(child)
        return found

    def beside(self, step: int) -> "Token | None":
        """The word `step` places on in the same sentence."""
        tokens = self.sentence.tokens
        at = self.i - tokens[0].i + step
        return tokens[at] if 0 <= at < len(tokens) else None

    def word(self, step: int) -> str:
        """That word in lower case, or "" past either end of the sentence."""
        tokens = self.sentence.tokens
        at = self.i - tokens[0].i + step
        return tokens[at].low if 0 <= at < len(tokens) else ""

    def ancestors(self) -> Iterator["Token"]:
        token = self
        while token.head is not token:
            token = token.head
            yield token

    def subtree(self) -> list["Token"]:
        found = [self]
        for token in found:
            found.extend(token.children)
        return sorted(found, key=attrgetter("i"))


class Sentence:
    __slots__ = ("__weakref__", "index", "lemmas", "passage", "root", "tokens")
    passage: "Passage"

    def __init__(self, index: int, tokens: list[Token], root: Token) -> None:
        self.index = index
        self.tokens = tokens
        self.root = root
        self.lemmas = tuple([token.lemma for token in tokens])
        for token in tokens:
            token.sentence = self

    def __repr__(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def has(self, lemmas: Set[str]) -> bool:
        return not lemmas.isdisjoint(self.lemmas)

    def find(self, lemmas: Container[str]) -> list[Token]:
        return [token for token in self.tokens if token.lemma in lemmas]


def sentences(text: str, parse: Parse, paragraph: "Paragraph") -> list[Sentence]:
    """The sentences of `text`, which is `paragraph` as it was worded for the parser."""
    columns = zip(map(_shared, parse.starts), map(_shared, parse.ends), parse.tags, parse.deps, strict=True)
    tokens = [Token(i, text[a:b], tag, dep, a, b) for i, (a, b, tag, dep) in enumerate(columns)]
    in_speech = False
    for token, head in zip(tokens, parse.heads, strict=True):
        token.head = parent = tokens[head]
        if parent is not token:
            parent.children += (token,)
        in_speech |= token.text == "“"
        token.quoted = in_speech or bool(paragraph.speaker)
        in_speech &= token.text != "”"
    for token in tokens:
        if token.tag == "JJ" and _is_a_thing(token):
            token.tag = "NN"
    roots = [token for token in tokens if token.head is token]
    # The parse is projective, so a sentence runs from its root's leftmost descendant to the next one's.
    firsts = [0, *(root.subtree()[0].i for root in roots[1:]), len(tokens)]
    return [Sentence(n, tokens[firsts[n] : firsts[n + 1]], root) for n, root in enumerate(roots)]


def _is_a_thing(adjective: Token) -> bool:
    """The tagger takes "the pendant" and "her upright" for adjectives, though the parser knows better."""
    is_argument = adjective.dep in ("nsubj", "nsubjpass", "dobj", "pobj") and adjective.child("det", "poss")
    return bool(is_argument) and lexicon.category(adjective.low) == "artifact"
