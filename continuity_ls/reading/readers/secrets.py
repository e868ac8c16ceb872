"""Who does not know what: "has no idea that…", "only Ines knows…", "it was the first he had heard of it"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, takewhile
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.limits.bans import asserted, cited, individual
from continuity_ls.reading.readers.limits.terms import after, before
from continuity_ls.reading.tokens import Token

EVERYONE = "everyone else"
_listed = partial(lexicon.words, "knowledge")
_EMPTY = _listed("empty") | _listed("inklings") | _listed("knowing") | _listed("telling")
_NEGATORS = lexicon.words("modes", "negators")
_OPENING = 3  # a reaction comes within this many sentences of a paragraph's start
_BRIEF = 12  # words
_UNKNOWING = re.compile(r"(?:not|n't) (?:yet )?know|unaware|ignorant|no idea", re.IGNORECASE)
_ENDINGS = frozenset({"until", "till", "before"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ignorance(Claim):
    gist: frozenset[str]  # the stems that say what is not known
    knowers: frozenset[str] = frozenset()  # who is excepted from everyone
    until: tuple[Token, ...] = ()
    is_plain: bool = False  # a mere "did not know", as against "no idea" or "nobody had told her"
    is_open: bool = False  # "who the thief is": the gist is the question, not its answer
    is_news: bool = False  # said on hearing it: "this is the first I have heard of it"

    @property
    def is_shown(self) -> bool:
        """Not a passing doubt in prose, nor one whose matter could only be guessed from what went before."""
        return self.value.count(" ") < _BRIEF and (self.in_bible or not self.is_plain)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Allusion(Ignorance):
    """A bare "Nobody told me", which is about whatever the paragraph before it said."""

    is_fact: ClassVar[bool] = False


def stem(word: Token) -> str:
    """One form for "wound", "wounded" and "wounding", whatever the parser took them for."""
    if word.low.endswith(("ing", "ed")) and not word.is_verb:
        return lexicon.lemma(word.low, "VBG" if word.low.endswith("ing") else "VBD")
    return word.lemma


def gist_of(words: Iterable[Token]) -> frozenset[str]:
    """The stems that say what some words are about, apart from who."""
    telling = (word for word in words if word.tag[:2] in ("NN", "VB", "JJ") and not word.is_supplied)
    return (
        frozenset(
            stem(word)
            for word in telling
            if len(word.text) > 2 and not (_is_a_name(word) or numbers.is_ordinal(word.low))
        )
        - _EMPTY
    )


def _is_a_name(word: Token) -> bool:
    """Whether a word names a person. A title such as "the Grey Fox" may be the very secret."""
    head = word.head if word.dep == "compound" else word
    is_person = head.entity is not None and head.entity.kind is Kind.PERSON and head.entity.is_named
    return is_person and word.text.istitle() and head.dep != "attr"


@reads(_listed("inklings") | _listed("unaware"))
def no_idea(word: Token) -> Iterator[Ignorance]:
    verb = syntax.verb_of(word)
    is_denied = word.word(-1) == "no" or modes.stance(word).negated
    if modes.stance(word).modal:
        return
    if is_denied != (word.lemma in _listed("unaware")) and verb.lemma in ("have", "be", "remain"):
        yield from _ignorance(syntax.subject(verb), word)


@reads(_listed("knowing"))
def does_not_know(word: Token) -> Iterator[Ignorance]:
    who, stance = syntax.subject(syntax.verb_of(word)), modes.stance(word)
    if (
        stance.modal in ("can", "could")
        or word.word(1) in _listed("acquaintance")
        or (word.word(1) == "anything" and word.word(2) in ("so", "that", "like", "more"))
        or (word.lemma == "find" and word.word(1) != "out")
    ):
        return
    is_utter = word.word(1) == "nothing" or any(each.low == "never" for each in before(word)[:3])
    if who and who.low in _listed("everyone"):
        yield from _secret(word, _knowers(word)) if word.lemma == "know" and stance.negated else ()
    elif is_utter or (stance.negated and word.lemma not in ("hear", "dream")):
        found = (replace(each, is_plain=not is_utter) for each in _ignorance(who, word))
        yield from (each for each in found if each.gist or is_utter or each.in_bible)


@reads({"know"})
def only_they_know(know: Token) -> Iterator[Ignorance]:
    who = syntax.subject(know)
    is_sole = who and any(
        word.low in ("only", "alone") and word.i < know.i for word in who.subtree() + know.kids("advmod")
    )
    is_acquainted = any(lexicon.category(each.lemma) == "person" for each in know.kids("dobj"))
    if is_acquainted or modes.stance(know).modal:
        return
    if who and is_sole and who.word(1) != "only" and (knowers := _knowers(know)):
        yield from _secret(know, knowers)


@reads(_listed("finding") | {"tell"})
def comes_to_know(verb: Token) -> Iterator[Ignorance]:
    """ "Finds out in chapter 4", "the first she had heard of it", "was amazed to learn that…"."""
    lead = {word.lemma for word in before(verb)[:5]}
    who = syntax.subject(verb)
    if ("first" in lead and verb.word(1) in ("of", "about")) or (
        verb.word(-1) == "to" and verb.word(-2) in _listed("amazed")
    ):
        yield from (replace(found, is_news=True) for found in _ignorance(who, verb))
    elif (
        verb.passage.in_bible
        and (verb.lemma != "tell" or syntax.is_passive(verb))
        and not modes.stance(verb).negated
        and (when := _placing(verb))
    ):
        is_a_skill = verb.word(1) in ("to", "how") or any(word.lemma == "can" for word in _matter(verb))
        yield from (replace(found, until=when) for found in _ignorance(who, verb) if not is_a_skill)


@reads(_listed("telling"))
def has_not_been_told(verb: Token) -> Iterator[Ignorance]:
    if not verb.sentence.has(_NEGATORS):
        return
    teller, hearer = (
        (None, syntax.subject(verb)) if syntax.is_passive(verb) else (syntax.subject(verb), _hearer(verb))
    )
    stance = modes.stance(verb)
    if (
        not (verb.is_verb and hearer)
        or stance.modal
        or not (stance.negated or verb.word(1) in ("no", "nobody"))
    ):
        return
    if hearer.low in _listed("everyone"):
        yield from _secret(verb, [teller] if teller else [])
    else:
        is_utter = teller is None or teller.low in _listed("everyone") or verb.sentence.has({"never"})
        yield from (replace(found, is_plain=not is_utter) for found in _ignorance(hearer, verb))


@reads({"keep", "hide", "conceal"})
def kept_secret(verb: Token) -> Iterator[Ignorance]:
    """ "Keeps the sale secret", "hides his debts from Ines"."""
    words, keeper = after(verb), syntax.subject(verb)
    matter = list(takewhile(lambda word: word.low not in ("secret", "from"), words))
    if len(matter) == len(words) or keeper is None or modes.stance(verb).negated:
        return
    is_secret = words[len(matter)].low == "secret"
    kept_from = next(
        (word for word in words[len(matter) :][:5] if individual(word) and word.word(-1) != "and"), None
    )
    if kept_from and (is_secret or verb.passage.in_bible):
        yield from (replace(found, is_plain=True) for found in _ignorance(kept_from, verb, matter))
    elif is_secret:
        yield from _secret(verb, syntax.conjuncts(keeper), matter)


@reads({"news", "unknown", "unbeknownst", "unbeknown"})
def news_to(word: Token) -> Iterator[Ignorance]:
    """ "It was news to Ines", "unknown to Ines, the house is sold"."""
    who = next((each for each in after(word)[1:4] if each.entity), None)
    if who and word.word(1) == "to" and not modes.stance(word).negated:
        if word.low != "news":
            following = word.passage.sentences[word.sentence.index + 1 :]
            yield from _ignorance(
                who, word, after(who) if gist_of(after(who)) or not following else following[0].tokens
            )
        elif word.word(-1) in ("was", "is", "'s", "all"):
            yield from (replace(found, is_news=True) for found in _ignorance(who, word))


@reads_passages
def unknown_field(passage: Passage) -> Iterator[Ignorance]:
    """ "Doesn't know: that the house is sold"."""
    if passage.topic and _UNKNOWING.search(passage.paragraph.label):
        for sentence in passage.sentences:
            for found in _secret(sentence.tokens[0], (), sentence.tokens):
                yield replace(found, subject=passage.topic.name)


def _hearer(verb: Token) -> Token | None:
    addressed = [*verb.kids("dative", "dobj"), *syntax.objects_of(verb, "to")]
    addressed += [to for word in addressed for to in syntax.objects_of(word, "to")]
    return next((word for word in addressed if individual(word) or word.low in _listed("everyone")), None)


def _knowers(verb: Token) -> list[Token]:
    excepted = _rest(next((word for word in after(verb) if word.low in ("except", "but")), None))
    return [
        word
        for word in (*takewhile(lambda word: word.text != ";", before(verb)), *excepted)
        if individual(word)
    ]


def _rest(start: Token | None) -> tuple[Token, ...]:
    return tuple(takewhile(lambda word: word.text not in ";.", after(start))) if start else ()


def _placing(verb: Token) -> tuple[Token, ...]:
    """The words of a note that say when something is learnt."""
    marks = (word for word in after(verb) if word.low in ("in", "at", "when", "during"))
    return _rest(
        next((mark for mark in marks if mark.low == "when" or verb.sentence.has(_listed("parts"))), None)
    )


def _matter(cue: Token) -> list[Token]:
    """What is not known: the words after the cue, or else what was said just before it."""
    own = list(takewhile(lambda word: word.low not in _listed("breaks"), after(cue)))
    if answer := _rest(next((word for word in after(cue) if word.text == ":"), None)):
        return list(answer)
    own = list(takewhile(lambda word: word.lemma not in _listed("parts"), own))
    start = syntax.clause(cue).start
    opening = [word for word in cue.sentence.tokens if word.end <= start and word.quoted == cue.quoted]
    earlier = cue.passage.sentences[max(cue.sentence.index - 2, 0) : cue.sentence.index]
    said = ([word for word in sentence.tokens if word.quoted == cue.quoted] for sentence in reversed(earlier))
    return next((words for words in (own, opening, *said) if gist_of(words)), [])


def _ignorance(who: Token | None, cue: Token, matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    if who and (entity := individual(who)):
        yield from (replace(found, subject=entity.name, sure=who.sure) for found in _secret(cue, (), matter))


def _secret(cue: Token, knowers: Iterable[Token], matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    stance = asserted(syntax.verb_of(cue))
    is_open = any(word.low in _listed("questions") for word in after(cue)[:3])
    if not stance or cue.sentence.has(_listed("feigning")) or (is_open and not cue.passage.in_bible):
        return
    matter = matter if gist_of(matter) else _matter(cue)
    until = _rest(next((word for word in after(cue) if word.low in _ENDINGS), None))
    start = syntax.clause(cue).start
    lead = (word for word in before(cue) if word.start >= start and word.quoted == cue.quoted)
    told = dropwhile(lambda word: word.low in _listed("everyone") or word.tag in ("IN", "RP"), matter)
    worded = [
        word
        for word in told
        if word.tag[:2] in ("NN", "VB", "JJ", "PR", "DT", "WP", "WR") and not word.is_supplied
    ]
    if matter or cue.sentence.index < _OPENING:
        yield (Ignorance if matter else Allusion)(
            subject=EVERYONE,
            aspect="does not know",
            value=Span.over(*worded).text if worded else "",
            token=cue,
            span=cited(cue, *cue.kids("dobj"), *lead, *(word for word in matter if word.i > cue.i), *until),
            stance=stance,
            gist=_names(matter) or gist_of(matter),
            knowers=frozenset(word.entity.name for word in knowers if word.entity),
            until=until,
            is_open=is_open and matter[:1] != [] and matter[0].word(-1) != ":",
        )


def _names(matter: Sequence[Token]) -> frozenset[str]:
    """The name itself, where that is the secret: "his real name (Corvin)"."""
    rest = list(dropwhile(lambda word: word.lemma not in ("name", "surname", "identity"), matter))
    return frozenset(word.low for word in rest if word.tag == "NNP" and word.word(-1) != "of")
