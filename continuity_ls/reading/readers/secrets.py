"""Who does not know what: "has no idea that…", "only Ines knows…", "it was the first he had heard of it"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, takewhile
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.entities import Entity, Kind
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.limits.bans import asserted, cited, individual
from continuity_ls.reading.readers.limits.terms import after, before
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Sentence, Token

EVERYONE = "everyone else"
_listed = partial(lexicon.words, "knowledge")
_EMPTY = _listed("empty") | _listed("inklings") | _listed("knowing") | _listed("telling")
_NEGATORS = lexicon.words("modes", "negators")
_AMAZED = _listed("amazed") | {lexicon.lemma(word, "VBN") for word in _listed("amazed")}
_REACTING = frozenset({"perception", "motion", "body", "contact"})
_LIKELY = 0.6
_OPENING = 3  # a reaction comes within this many sentences of a paragraph's start
_BRIEF = 12  # words
_UNKNOWING = re.compile(r"(?:not|n't) (?:yet )?know|unaware|ignorant|no idea", re.IGNORECASE)
_ENDINGS = frozenset({"until", "till", "before"})


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Ignorance(Claim):
    gist: frozenset[str]  # the stems that say what is not known
    matter: tuple[Token, ...] = ()  # the words that they come from
    knowers: frozenset[str] = frozenset()  # who is excepted from everyone
    until: tuple[Token, ...] = ()
    is_plain: bool = False  # a mere "did not know", as against "no idea" or "nobody had told her"
    question: str = ""  # the "who" of "who the thief is", where the gist leaves the answer open
    is_news: bool = False  # said on hearing it: "this is the first I have heard of it"

    @property
    def is_shown(self) -> bool:
        """Not a passing doubt in prose, nor one whose matter could only be guessed from what went before."""
        return self.value.count(" ") < _BRIEF and (self.in_bible or not self.is_plain)

    @property
    def about(self) -> frozenset[str]:
        """The other people whom it concerns."""
        named = (individual(word) for word in self.matter if word.sure >= _LIKELY)
        return frozenset(who.name for who in named if who) - {self.subject}

    @property
    def is_spelt_out(self) -> bool:
        """Whether its own clause says what is not known."""
        return bool(self.matter) and self.matter[0].i > self.token.i


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Allusion(Ignorance):
    """A bare "Nobody told me", which is about whatever the paragraph before it said."""

    is_fact: ClassVar[bool] = False


def meant_by(word: Token) -> Entity | None:
    """Whom a word names. "We" and "neither of us" take in whoever says them."""
    if not any(each.low in ("we", "us") for each in (word, *syntax.objects_of(word, "of"))):
        return individual(word)
    if word.quoted:
        return word.speaker
    own = (each.entity for each in word.passage.tokens if each.low in ("i", "me", "my") and not each.quoted)
    return next(filter(None, own), None)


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
    is_said_of = verb.lemma in ("have", "be", "remain") or (word.tag == "JJ" and word.word(-1) in (",", ""))
    if is_denied != (word.lemma in _listed("unaware")) and is_said_of:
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
    is_utter = _is_utter(word)
    if who and who.low in _listed("everyone"):
        yield from _secret(word, _knowers(word)) if word.lemma == "know" and stance.negated else ()
    elif is_utter or (stance.negated and _is_of_facts(word)):
        found = (replace(each, is_plain=not is_utter) for each in _ignorance(who, word))
        yield from (each for each in found if each.gist or is_utter or each.in_bible)


def _is_utter(verb: Token) -> bool:
    """ "Knew nothing", "never guessed", "had not heard a word"."""
    is_emphatic = verb.word(1) == "anything" or verb.word(2) in ("word", "thing", "whisper")
    return (
        verb.word(1) == "nothing"
        or any(each.low == "never" for each in before(verb)[:3])
        or (is_emphatic and modes.stance(verb).negated and verb.sentence.has({"about", "of"}))
    )


def _is_of_facts(verb: Token) -> bool:
    """ "Had not heard about the fire" is, but "did not hear the door" is not."""
    return verb.lemma not in ("hear", "dream") or (verb.low == "heard" and verb.word(1) in ("about", "that"))


@reads({"wonder", "dark"} | _listed("finding"))
def is_left_guessing(word: Token) -> Iterator[Ignorance]:
    """ "Still wondered who…", "was in the dark about…", "had yet to learn…"."""
    lead = f"{word.word(-2)} {word.word(-1)}"
    if word.lemma == "wonder":
        is_unknown = "still" in lead and bool(_question(word))
    elif word.lemma == "dark":
        is_unknown = lead == "in the" and word.word(1) in ("about", "as") and not modes.stance(word).negated
    else:
        is_unknown = lead == "yet to"
    if is_unknown:
        yield from _ignorance(syntax.subject(syntax.verb_of(word)), word)


@reads({"reach"})
def has_not_reached(verb: Token) -> Iterator[Ignorance]:
    """ "No word of the fire had reached Ines"."""
    news = _subject_words(verb)
    if any(word.lemma in _listed("tidings") for word in news) and verb.sentence.has(_NEGATORS):
        yield from _ignorance(verb.child("dobj"), verb, news)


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
    is_first = ("first" in lead and verb.word(1) in ("of", "about")) or (
        says(verb.sentence, _listed("first_time")) and verb.lemma in ("learn", "hear", "discover")
    )
    is_amazed = verb.word(-1) == "to" and not lead.isdisjoint(_AMAZED) and lead.isdisjoint(_NEGATORS)
    if is_first or is_amazed:
        who = who if individual(who) else next(filter(individual, before(verb)), None)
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
            yield from (replace(found, is_news=True) for found in _ignorance(who, word, _subject_words(word)))


@reads({"surprise", "shock", "revelation"})
def comes_as_a_shock(shock: Token) -> Iterator[Ignorance]:
    """ "The sale came as a complete surprise to Ines"."""
    who = next(filter(individual, after(shock)[1:3]), None)
    if shock.is_noun and shock.word(1) == "to" and modes.stance(shock).happens:
        yield from (replace(found, is_news=True) for found in _ignorance(who, shock, _subject_words(shock)))


def _subject_words(word: Token) -> list[Token]:
    subject = syntax.subject(syntax.verb_of(word))
    return subject.subtree() if subject else []


@reads_passages
def unknown_field(passage: Passage) -> Iterator[Ignorance]:
    """ "Doesn't know: that the house is sold"."""
    if passage.topic and _UNKNOWING.search(passage.paragraph.label):
        for sentence in passage.sentences:
            for found in _secret(sentence.tokens[0], (), sentence.tokens):
                yield replace(found, subject=passage.topic.name)


def _hearer(verb: Token) -> Token | None:
    addressed = [*verb.kids("dative", "dobj"), *syntax.objects_of(verb, "to"), *after(verb)[:1]]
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


def _own_words(cue: Token) -> list[Token]:
    """The rest of a cue's clause, with any question of "when they would sail"."""
    is_ahead = cue.sentence.has({"will", "would"})
    return list(
        takewhile(
            lambda word: word.low not in _listed("breaks") or (word.low == "when" and is_ahead), after(cue)
        )
    )


def _is_a_reaction(sentence: Sentence) -> bool:
    """ "Ines stared" is not what she has just heard."""
    is_narrated = not (sentence.root.quoted or sentence.passage.in_bible)
    return is_narrated and lexicon.category(sentence.root.lemma, "verb") in _REACTING


def _matter(cue: Token) -> list[Token]:
    """What is not known: the words after the cue, or else what was said just before it."""
    if answer := _rest(next((word for word in after(cue) if word.text == ":"), None)):
        return list(answer)
    own = list(takewhile(lambda word: word.lemma not in _listed("parts"), _own_words(cue)))
    start = syntax.clause(cue).start
    opening = [word for word in cue.sentence.tokens if word.end <= start and word.quoted == cue.quoted]
    earlier = cue.passage.sentences[max(cue.sentence.index - 2, 0) : cue.sentence.index]
    said = (
        [word for word in sentence.tokens if word.quoted == cue.quoted]
        for sentence in reversed(earlier)
        if not _is_a_reaction(sentence)
    )
    return next((words for words in (own, opening, *said) if gist_of(words)), [])


def _ignorance(who: Token | None, cue: Token, matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    if who and (entity := meant_by(who)):
        sure = who.sure if who.entity else _LIKELY
        yield from (replace(found, subject=entity.name, sure=sure) for found in _secret(cue, (), matter))


def _secret(cue: Token, knowers: Iterable[Token], matter: Sequence[Token] = ()) -> Iterator[Ignorance]:
    stance = asserted(syntax.verb_of(cue))
    if not stance or cue.sentence.has(_listed("feigning")):
        return
    matter = matter if gist_of(matter) else _stranger(cue) or _matter(cue)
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
            gist=_names(matter) or gist_of(matter) or frozenset(word.lemma for word in matter),
            matter=tuple(matter),
            knowers=frozenset(word.entity.name for word in knowers if word.entity),
            until=until,
            question="" if matter and matter[0].word(-1) == ":" else _question(cue),
        )


def _question(cue: Token) -> str:
    return next((word.low for word in _own_words(cue)[:4] if word.low in _listed("questions")), "")


def _stranger(cue: Token) -> list[Token]:
    """The name in "had never heard of any Corvin"."""
    own = _own_words(cue)
    is_a_name = cue.lemma == "hear" and cue.word(1) == "of" and not gist_of(own)
    return [word for word in own if word.tag == "NNP"][-1:] if is_a_name else []


def _names(matter: Sequence[Token]) -> frozenset[str]:
    """The name itself, where that is the secret: "his real name (Corvin)"."""
    rest = list(dropwhile(lambda word: word.lemma not in ("name", "surname", "identity"), matter))
    return frozenset(word.low for word in rest if word.tag == "NNP" and word.word(-1) != "of")
