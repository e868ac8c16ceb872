"""How ignorance is put: "has no idea that…", "only Ines knows…", "the first he had heard of it"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import reads, reads_passages
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.limits.bans import individual
from continuity_ls.reading.readers.limits.terms import after, before
from continuity_ls.reading.readers.secrets.gist import gist_of, listed
from continuity_ls.reading.readers.secrets.ignorance import Ignorance, known_only_to, unknown_to
from continuity_ls.reading.readers.secrets.matter import matter_at, question_at, rest_after
from continuity_ls.reading.signs import says
from continuity_ls.reading.tokens import Token

_NEGATORS = lexicon.words("modes", "negators")
_AMAZED = listed("amazed") | {lexicon.lemma(word, "VBN") for word in listed("amazed")}
_UNKNOWING = re.compile(r"(?:not|n't) (?:yet )?know|unaware|ignorant|no idea", re.IGNORECASE)


@reads(listed("inklings") | listed("unaware"))
def no_idea(word: Token) -> Iterator[Ignorance]:
    verb = syntax.verb_of(word)
    is_denied = word.word(-1) == "no" or modes.stance(word).negated
    if modes.stance(word).modal:
        return
    is_said_of = verb.lemma in ("have", "be", "remain") or (word.tag == "JJ" and word.word(-1) in (",", ""))
    if is_denied != (word.lemma in listed("unaware")) and is_said_of:
        yield from unknown_to(syntax.subject(verb), word)


@reads(listed("knowing"))
def does_not_know(word: Token) -> Iterator[Ignorance]:
    who, stance = syntax.subject(syntax.verb_of(word)), modes.stance(word)
    if (
        stance.modal in ("can", "could")
        or word.word(1) in listed("acquaintance")
        or (word.word(1) == "anything" and word.word(2) in ("so", "that", "like", "more"))
        or (word.lemma == "find" and word.word(1) != "out")
    ):
        return
    is_utter = _is_utter(word)
    if who and who.low in listed("everyone"):
        yield from known_only_to(word, _knowers(word)) if word.lemma == "know" and stance.negated else ()
    elif is_utter or (stance.negated and _is_of_facts(word)):
        found = (replace(each, is_plain=not is_utter) for each in unknown_to(who, word))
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


@reads({"wonder", "dark"} | listed("finding"))
def is_left_guessing(word: Token) -> Iterator[Ignorance]:
    """ "Still wondered who…", "was in the dark about…", "had yet to learn…"."""
    lead = f"{word.word(-2)} {word.word(-1)}"
    if word.lemma == "wonder":
        is_unknown = "still" in lead and bool(question_at(word))
    elif word.lemma == "dark":
        is_unknown = lead == "in the" and word.word(1) in ("about", "as") and not modes.stance(word).negated
    else:
        is_unknown = lead == "yet to"
    if is_unknown:
        yield from unknown_to(syntax.subject(syntax.verb_of(word)), word)


@reads({"reach"})
def has_not_reached(verb: Token) -> Iterator[Ignorance]:
    """ "No word of the fire had reached Ines"."""
    news = _subject_words(verb)
    if any(word.lemma in listed("tidings") for word in news) and verb.sentence.has(_NEGATORS):
        yield from unknown_to(verb.child("dobj"), verb, news)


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
        yield from known_only_to(know, knowers)


@reads(listed("finding") | {"tell"})
def comes_to_know(verb: Token) -> Iterator[Ignorance]:
    """ "Finds out in chapter 4", "the first she had heard of it", "was amazed to learn that…"."""
    lead = {word.lemma for word in before(verb)[:5]}
    who = syntax.subject(verb)
    is_first = ("first" in lead and verb.word(1) in ("of", "about")) or (
        says(verb.sentence, listed("first_time")) and verb.lemma in ("learn", "hear", "discover")
    )
    is_amazed = verb.word(-1) == "to" and not lead.isdisjoint(_AMAZED) and lead.isdisjoint(_NEGATORS)
    if is_first or is_amazed:
        who = who if individual(who) else next(filter(individual, before(verb)), None)
        yield from (replace(found, is_news=True) for found in unknown_to(who, verb))
    elif (
        verb.passage.in_bible
        and (verb.lemma != "tell" or syntax.is_passive(verb))
        and not modes.stance(verb).negated
        and (when := _placing(verb))
    ):
        is_a_skill = verb.word(1) in ("to", "how") or any(word.lemma == "can" for word in matter_at(verb))
        yield from (replace(found, until=when) for found in unknown_to(who, verb) if not is_a_skill)


@reads(listed("telling"))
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
    if hearer.low in listed("everyone"):
        yield from known_only_to(verb, [teller] if teller else [])
    else:
        is_utter = teller is None or teller.low in listed("everyone") or verb.sentence.has({"never"})
        yield from (replace(found, is_plain=not is_utter) for found in unknown_to(hearer, verb))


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
        yield from (replace(found, is_plain=True) for found in unknown_to(kept_from, verb, matter))
    elif is_secret:
        yield from known_only_to(verb, syntax.conjuncts(keeper), matter)


@reads({"news", "unknown", "unbeknownst", "unbeknown"})
def news_to(word: Token) -> Iterator[Ignorance]:
    """ "It was news to Ines", "unknown to Ines, the house is sold"."""
    who = next((each for each in after(word)[1:4] if each.entity), None)
    if who and word.word(1) == "to" and not modes.stance(word).negated:
        if word.low != "news":
            following = word.passage.sentences[word.sentence.index + 1 :]
            yield from unknown_to(
                who, word, after(who) if gist_of(after(who)) or not following else following[0].tokens
            )
        elif word.word(-1) in ("was", "is", "'s", "all"):
            yield from (replace(found, is_news=True) for found in unknown_to(who, word, _subject_words(word)))


@reads({"surprise", "shock", "revelation"})
def comes_as_a_shock(shock: Token) -> Iterator[Ignorance]:
    """ "The sale came as a complete surprise to Ines"."""
    who = next(filter(individual, after(shock)[1:3]), None)
    if shock.is_noun and shock.word(1) == "to" and modes.stance(shock).happens:
        yield from (replace(found, is_news=True) for found in unknown_to(who, shock, _subject_words(shock)))


@reads_passages
def unknown_field(passage: Passage) -> Iterator[Ignorance]:
    """ "Doesn't know: that the house is sold"."""
    if passage.topic and _UNKNOWING.search(passage.paragraph.label):
        for sentence in passage.sentences:
            for found in known_only_to(sentence.tokens[0], (), sentence.tokens):
                yield replace(found, subject=passage.topic.name)


def _subject_words(word: Token) -> list[Token]:
    subject = syntax.subject(syntax.verb_of(word))
    return subject.subtree() if subject else []


def _hearer(verb: Token) -> Token | None:
    addressed = [*verb.kids("dative", "dobj"), *syntax.objects_of(verb, "to"), *after(verb)[:1]]
    addressed += [to for word in addressed for to in syntax.objects_of(word, "to")]
    return next((word for word in addressed if individual(word) or word.low in listed("everyone")), None)


def _knowers(verb: Token) -> list[Token]:
    excepted = rest_after(next((word for word in after(verb) if word.low in ("except", "but")), None))
    return [
        word
        for word in (*takewhile(lambda word: word.text != ";", before(verb)), *excepted)
        if individual(word)
    ]


def _placing(verb: Token) -> tuple[Token, ...]:
    """The words of a note that say when something is learnt."""
    marks = (word for word in after(verb) if word.low in ("in", "at", "when", "during"))
    return rest_after(
        next((mark for mark in marks if mark.low == "when" or verb.sentence.has(listed("parts"))), None)
    )
