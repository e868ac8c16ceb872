"""What a prompt or a description says that would account for a change: a cause, a disguise, a doubt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import dropwhile, groupby

from canon_store import Change
from continuity_ls.memory.items import has_feature
from continuity_ls.memory.values import CLOTHES, Value, listed, person_at
from continuity_ls.reading import lexicon, modes, qualities
from continuity_ls.reading.fragments import words_of
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.clothes import GARMENTS
from continuity_ls.reading.tokens import Token

_FOR_NOW = re.compile(r"(?i)\bfor (?:now|(?:this|one|the|a) (?:scene|shot|clip|night|day|evening|party))\b")
_DOUBT = re.compile(
    r"(?i)\b(?:hard|difficult|impossible|not|n't|too \w+) (?:to )?"
    r"(?:tell|say|see|make out|be sure|sure|clear)\b"
    r"|\?|\b(?:unclear|uncertain|unsure|indistinct|blurry|blurred)\b"
)
_STOPS = (",", ".", "!", "but", "while")
_GENERAL = ("colour", "length", "texture", "pitch", "timbre", "on", "the", "to")
_CLOSE, _REACH = 2, 6  # words from a word for change to what it changes


@dataclass(frozen=True, slots=True)
class Cue:
    word: Token
    change: Change
    subject: str | None  # None for everyone

    @property
    def passage(self) -> Passage:
        return self.word.passage


def cues(passages: Sequence[Passage], attribute: str, dimension: str) -> Iterator[Cue]:
    """The words that bear on an attribute, whoever's it is."""
    for word in (word for passage in passages for word in passage.tokens if not word.quoted):
        if _is_scenery(word, dimension):
            yield Cue(word, Change.TEMPORARY, None)
        elif dimension != "figure" and _is_leap(word, dimension):
            yield Cue(word, Change.EXPLAINED, None)
        elif (change := _change(word, attribute, dimension)) and not _is_denied(word):
            is_brief = _FOR_NOW.search(word.passage.paragraph.text)
            yield Cue(word, Change.TEMPORARY if is_brief else change, _concerning(word))


def is_for_now(passage: Passage) -> bool:
    return bool(_FOR_NOW.search(passage.paragraph.text))


def is_hedged(value: Value) -> bool:
    """Whether its own clause is unsure, or the next says that it is hard to tell."""
    passages = value.token.passage.setting.passages[value.token.passage.index :][:2]
    runs = groupby(
        (word for passage in passages for word in passage.tokens), lambda word: word.text in _STOPS
    )
    clauses = (list(words) for is_stop, words in runs if not is_stop)
    onward = dropwhile(lambda clause: value.token not in clause, clauses)
    own, following = next(onward, []), next(onward, [])
    is_doubt = _DOUBT.search(_text(following)) or _text(following).lower() in listed("hedges")
    is_afterthought = is_doubt and not has_feature(_text(following))
    return bool(_DOUBT.search(_text(own)) or is_afterthought or any(_is_hedge(word, value) for word in own))


def _text(words: Sequence[Token]) -> str:
    return " ".join(word.text for word in words)


def _is_hedge(word: Token, value: Value) -> bool:
    if word.lemma == "appear":  # "appears in the doorway" is no doubt
        return word.word(1) == "to" or word.beside(1) is value.token
    return word.text != "May" and not listed("hedges").isdisjoint((word.low, word.lemma))


def _change(word: Token, attribute: str, dimension: str) -> Change | None:
    forms = {word.low, word.lemma}
    causes, disguises = _words(attribute.split()[0], dimension)
    is_vague = forms & lexicon.words("attribute", "vague") and dimension.startswith(("hair", "beard"))
    if is_vague and not word.sentence.has(lexicon.words("attribute", "altered")):
        return None
    if forms & disguises and word.word(1) not in ("with", "to"):
        return Change.TEMPORARY
    is_cause = forms & causes and (dimension != CLOTHES or word.sentence.has(listed("altering")))
    return Change.EXPLAINED if is_cause or _alters(word, attribute, dimension) else None


@cache
def _words(part: str, dimension: str) -> tuple[frozenset[str], frozenset[str]]:
    """What changes a trait for good, and what for a while."""
    rows = [
        row for name, row in lexicon.data("attribute")["dimensions"].items() if name.split()[0] == dimension
    ]
    own = lexicon.data("clips")

    def gathered(kind: str) -> frozenset[str]:
        lists = [*(row.get(kind, "") for row in rows), *(own[kind].get(key, "") for key in (part, dimension))]
        return frozenset(" ".join(lists).split())

    passing = gathered("disguises") | lexicon.words("attribute", "disguise") | listed("passing")
    return gathered("causes") | listed("transforming"), passing


def _alters(word: Token, attribute: str, dimension: str) -> bool:
    """Whether a general word for change stands by the name of an attribute."""
    if word.lemma in listed("becoming") and word.word(1) in qualities.table("hair_colour"):
        return attribute == "hair colour" and word.word(1) in listed("hair_only")  # "goes blond"
    if dimension == CLOTHES and word.lemma == "change" and word.word(1) in ("into", "out"):
        return True
    is_adjusting = word.lemma in listed("adjusting") and dimension in ("figure", "count")
    if not (is_adjusting or word.lemma in listed("altering")):
        return False
    names = {lexicon.lemma(each, "NNS") for each in words_of(attribute)}.difference(_GENERAL) or {attribute}
    reach = _CLOSE if word.lemma in listed("becoming") and dimension != "figure" else _REACH
    near = (each.lemma for each in word.sentence.tokens if abs(each.i - word.i) <= reach)
    return any(lemma in names or GARMENTS.get(lemma) in names for lemma in near)


def _is_scenery(word: Token, dimension: str) -> bool:
    """Whether it is a light or a coating that alters colours."""
    is_name = word.entity is not None and word.entity.is_named
    if (
        not (dimension.endswith("colour") or dimension == CLOTHES)
        or is_name
        or (word.i and word.text.istitle())
    ):
        return False
    if word.lemma in listed("plain_lights"):
        is_coloured = not qualities.table("colour").keys().isdisjoint((word.word(-1), word.word(-2)))
        is_shade = word.word(1) in qualities.table("colour")  # "light brown"
        return not is_shade and (is_coloured or word.sentence.has(listed("tinting")))
    is_coating = word.lemma in listed("coatings") and word.sentence.has(listed("coating"))
    return word.lemma in listed("lights") or is_coating


def _is_leap(word: Token, dimension: str) -> bool:
    """Whether years pass, for a trait that changes with them."""
    ages = dimension in ("age", "hair_colour") or lexicon.data("attribute")["dimensions"].get(
        dimension, {}
    ).get("ages")
    return (
        bool(ages)
        and word.low in listed("leaps")
        and word.word(1) in ("later", "pass", "on", "older", "have")
    )


def _is_denied(word: Token) -> bool:
    """Whether it does not come about, or is undone: "refuses to dye it", "takes off the wig"."""
    stance = modes.stance(word)
    is_undone = word.is_noun and not {"off", "without", "removes", "no"}.isdisjoint(
        word.word(step) for step in (-1, -2, -3)
    )
    is_mooted = any(above.lemma in listed("mooting") for above in word.ancestors())
    return stance.negated or is_undone or is_mooted


def _concerning(cue: Token) -> str | None:
    """Whom a cue is about: "dyes Mara's hair" is about Mara, whoever does it."""
    named = next((word for step in (1, 2) if (word := cue.beside(step)) and word.text.istitle()), None)
    is_object = named and named.entity and (named.word(1) == "'s" or (cue.is_verb and named.i == cue.i + 1))
    whose = named if is_object else person_at(cue)
    is_scene = cue.lemma in ("flashback", "dream", "nightmare", "hallucination")
    return whose.entity.name if whose and whose.entity and not is_scene else None
