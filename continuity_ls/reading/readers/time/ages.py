"""How old someone or something is, now or at some other time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from itertools import takewhile
from typing import ClassVar, TypeVar

from continuity_ls.reading import lexicon, modes, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.dates import SEASONS, Date, Part, dates_of
from continuity_ls.reading.durations import YEAR, Duration, duration_at
from continuity_ls.reading.identity.nouns import gender_of
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time import figures
from continuity_ls.reading.readers.time.age_holders import described_by, holder_of
from continuity_ls.reading.readers.time.figures import AGES, Figure
from continuity_ls.reading.readers.time.occasions import GROUPS, Occasion, occasions_at, whom
from continuity_ls.reading.tokens import Token

_STATES = lexicon.words("occasions", "states")
_OTHER_TIMES = ("when", "since", "until", "till", "before", "after", "while", "once")
_BRACKETED = re.compile(r"\((?:aged? )?(\d\d?)[),]")
_BESIDE = 5  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Age(Claim):
    """An age at the time of the scene."""

    least: float  # in years
    most: float
    number: Span | None = None  # the words to change, if it is a plain number of years
    is_description: bool = False  # "a woman of seventy", which may be only how she looks
    is_reached: bool = False  # put as something that time has brought: "thirty now", "turned ten"


A = TypeVar("A", bound=Age)


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class FormerAge(Age):
    """An age at some other time."""

    is_fact: ClassVar[bool] = False

    year: int | None = None
    ago: Duration | None = None
    occasion: Occasion | None = None


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Answer(Age):
    """A bare number that someone says. It is their age if that is what they were asked."""

    is_fact: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Sketch(Age):
    """The age of someone who is only described: "a lad of fourteen"."""

    is_fact: ClassVar[bool] = False
    is_slight: ClassVar[bool] = True

    gender: str = ""


@reads(figures.is_cue)
def age_is_given(word: Token) -> Iterator[Age]:
    figure = figures.figure_at(word)
    if figure is None:
        return
    holder, lead = holder_of(figure), figure.lead
    named = whom(holder) if holder else None
    verb = syntax.verb_of(lead if lead and lead.is_verb else figure.first)
    if holder and named and named[0] not in GROUPS and not _only_seems(figure, verb):
        age = _age(Age, figure, *named)
        if 0 < figure.first.i - holder.i < _BESIDE:
            age = replace(age, span=Span(age.passage, syntax.phrase(holder).start, age.span.end))
        is_said_of = (
            verb is lead or (lead and lead.low == "at") or (verb.lemma == "be" and holder.dep != "poss")
        )
        if _is_reckoned(age, verb, lead):
            age = replace(age, stance=age.stance.given)
        if not is_said_of:
            # "Tom, who is nine, had never swum" has him nine now.
            age = replace(age, stance=replace(age.stance.given, earlier=age.stance.long_ago))
        if figure.last.word(1) == "next" and age.stance.modal in ("will", "would"):
            age = replace(age, stance=age.stance.given)  # "she would be forty next month"
        yield _former(age, verb) if _is_former(age, verb, lead) else age
    elif word.quoted and (lead is None or lead.low == "“") and figure.number:
        yield _age(Answer, figure, word.speaker.name if word.speaker else "", 0.95)
    if (noun := described_by(figure)) and not (holder and holder.is_named) and not noun.is_plural:
        sketch = _age(Sketch, figure, "", 1)
        is_guise = noun.dep == "pobj" and noun.head.low in ("as", "like", "for", "than")
        if sketch.stance.mode is modes.Mode.NARRATED and not (is_guise or sketch.stance.long_ago):
            span = Span(sketch.passage, min(noun.start, sketch.span.start), sketch.span.end)
            yield replace(sketch, span=span, gender=gender_of(noun.lemma))


def _is_reckoned(age: Age, verb: Token, lead: Token | None) -> bool:
    """Whether a modal or a denial leaves the age itself standing: "at sixty he could not run"."""
    if lead and lead.low == "at":
        return age.stance.modal in ("can", "could", "ought", "should", "must") or verb.lemma in _STATES
    is_flat = verb is lead and verb.tag in ("VBP", "VBZ") and not verb.sentence.has({"if", "when", "?"})
    if is_flat and age.stance.modal and not age.stance.negated:
        return not verb.child("mark") or verb.word(-2) in ("as", "since", "because")
    is_estimate = age.stance.modal == "must" and age.token.sentence.has({"now"})
    return is_estimate or (age.value.startswith("at most") and not age.token.quoted)


@reads_passages
def age_in_a_label(passage: Passage) -> Iterator[Age]:
    """ "Tom Reed (34): a baker"."""
    bracket = _BRACKETED.search(passage.paragraph.label)
    if bracket and passage.topic and passage.sentences:
        first, count = passage.tokens[0], int(bracket[1])
        age = _age(Age, Figure(first, first, count, count + 1, bracket[1]), passage.topic.name, 1)
        yield replace(age, span=Span(passage, -1, 0))


@reads({"ago"})
def made_so_long_ago(ago: Token) -> Iterator[Age]:
    """What was built ninety years ago is ninety years old."""
    unit = ago.beside(-1)
    since = duration_at(unit) if unit else None
    for occasion in occasions_at(syntax.verb_of(ago)) if since else ():
        if since and since.number and since.least >= YEAR and occasion.kind in ("birth", "founding"):
            years = since.minutes / YEAR
            figure = Figure(since.words[0], ago, since.least / YEAR, since.most / YEAR + 1, f"{years:g}")
            yield _age(Age, figure, occasion.subject, occasion.sure)


def _age(family: type[A], figure: Figure, subject: str, sure: float) -> A:
    first, last, lead = figure.first, figure.last, figure.lead
    nearby = {first.word(-1), first.word(-2), last.word(1), last.word(2)}
    return family(
        subject=subject,
        aspect="age",
        value=figure.shown,
        token=first,
        span=Span.over(first, last),
        stance=modes.stance(lead if lead and lead.is_verb else first),
        sure=sure,
        least=figure.least,
        most=figure.most,
        number=figure.number,
        is_description=first.word(-1) == "of",
        is_reached="now" in nearby or bool(lead and lead.lemma == "turn"),
    )


def _only_seems(figure: Figure, verb: Token) -> bool:
    above = verb.head if verb.dep != "conj" and verb.head.quoted == verb.quoted else verb
    is_told = verb.dep == "ccomp" and above is not verb and above.lemma in ("tell", "say", "think")
    # "She says she is" and "I said that I was" only stand in for speech.
    is_told &= above.low not in ("says", "tells") and (above.word(-1), above.low) != ("i", "said")
    is_told &= figure.first.word(-1) != "at"
    near = {figure.last.word(1), figure.first.word(-1), verb.lemma, above.lemma}
    return is_told or not near.isdisjoint(AGES["seeming"])


def _is_former(age: Age, verb: Token, lead: Token | None) -> bool:
    passage, sentence = age.passage, verb.sentence
    is_past = any(word.tag == "VBD" and word.low != "aged" for word in (verb, *verb.kids("aux")))
    if "last birthday" in repr(sentence) and not age.stance.long_ago:
        return False
    is_lately = sentence.has(AGES["lately"]) or any(not date[Part.YEAR] for date in _dates_about(verb))
    is_recent = verb.lemma in ("turn", "celebrate") and is_lately and not sentence.has({"ago"})
    is_earlier = age.stance.earlier and not is_recent and not (verb is lead and verb.tag in ("VBZ", "VBP"))
    is_state = verb.lemma in _STATES or verb.word(-1) == "still" or modes.stance(verb).modal
    is_deed = lead and lead.low == "at" and not is_state
    if lead and lead.low == "at" and syntax.finite(verb).tag in ("VBZ", "VBP") and not passage.in_bible:
        return False  # "at forty, she has seen it all"
    if age.stance.long_ago or is_earlier or is_deed:
        return True
    if (
        _year_of(verb)
        or _follows_a_time(verb)
        or any(word.low in _OTHER_TIMES and not _gives_a_reason(word) for word in verb.kids("mark", "advmod"))
    ):
        return True
    if not is_past or is_recent:
        return False
    words = {word.low for word in sentence.tokens}
    is_timed = _when_clause(verb) or "ago" in words or "at the time" in repr(sentence)
    is_then = "then" in words and verb.word(1) != "then"
    return bool(
        is_timed
        or verb.quoted
        or (passage.in_bible and not verb.is_supplied)
        or is_then
        or _is_in_the_present(passage)
    )


def _gives_a_reason(link: Token) -> bool:
    return link.low == "since" and link.head.tag in ("VBZ", "VBP")


def _follows_a_time(verb: Token) -> bool:
    """As in "the summer I was nine"."""
    before = (verb.beside(-step) for step in (2, 3))
    times = (word for word in before if word and word.word(-1) == "the" and not word.entity)
    return any(word.lemma in (*SEASONS, "year", "day", "night", "time") for word in times)


def _is_in_the_present(passage: Passage) -> bool:
    roots = [sentence.root.tag for sentence in passage.sentences if not sentence.root.quoted]
    return sum(tag in ("VBZ", "VBP") for tag in roots) > roots.count("VBD")


def _when_clause(verb: Token) -> Token | None:
    """The verb of what happened at that age."""
    if any(word.low in ("when", "since") for word in verb.kids("advmod", "mark")):
        return verb.head
    later = (word for word in verb.sentence.tokens if word.i > verb.i)
    for word in takewhile(lambda word: word.low not in ("and", "but", ";") or word.head.tag == "CD", later):
        if word.low == "when" or (
            word.word(-1) == "the" and word.lemma in ("year", "summer", "winter", "day", "night")
        ):
            return word.head if word.low == "when" else word.child("relcl") or word
    return None


def _year_of(verb: Token) -> int | None:
    return next(filter(None, (date[Part.YEAR] for date in _dates_about(verb))), None)


def _dates_about(verb: Token) -> list[Date]:
    main = verb.head if verb.low == "being" else verb
    return [date for date, words in dates_of(verb.passage) if _is_about(words[0], main)]


def _is_about(date: Token, verb: Token) -> bool:
    return date.sentence is verb.sentence and syntax.verb_of(date) is verb and not verb.is_supplied


def _former(age: Age, verb: Token) -> FormerAge:
    event = _when_clause(verb) or (verb if verb.lemma not in ("be", "turn") else None)
    occasions = occasions_at(event) if event else []
    same = {field.name: getattr(age, field.name) for field in fields(age)}
    year = _year_of(verb) or (_year_of(event) if event and event.lemma != "bear" else None)
    if ago := _how_long_ago(verb):
        same["span"] = Span(age.passage, min(age.span.start, ago.span.start), max(age.span.end, ago.span.end))
    return FormerAge(**same, year=year, ago=ago, occasion=next(iter(occasions), None))


def _how_long_ago(verb: Token) -> Duration | None:
    """In the same sentence, or in a next that says "That was ten years ago"."""
    sentences = verb.passage.sentences[verb.sentence.index :][:2]
    for sentence in sentences:
        if sentence is verb.sentence or sentence.tokens[0].low == "that":
            units = (ago.beside(-1) for ago in sentence.find(("ago",)))
            if found := next((duration_at(unit) for unit in units if unit), None):
                return found
    return None
