"""How old someone or something is: "she was nine", "Tom, 41,", "a ten-year-old", "in his forties"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, numbers, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.dates import Part, dates_of
from continuity_ls.reading.durations import UNITS, YEAR, Duration, duration_at
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.time.occasions import GROUPS, Occasion, occasions_at, whom
from continuity_ls.reading.tokens import Token

_AGES = {name: listed.split() for name, listed in lexicon.data("time")["ages"].items()}
_QUALIFIERS, _CLOSERS, _PEOPLE, _SEEMING = (
    frozenset(_AGES[name]) for name in ("qualifiers", "closers", "people", "seeming")
)
_DECADES = {word: 10 * tens for tens, word in enumerate(_AGES["decades"], 1)}
_DECADE = re.compile(r"(?:(early|mid|late)-)?(?:teens?|(\w+t)(?:y|ies)|([2-9]0)'?s?)")
_THIRDS = {"early": (0, 5), "mid": (3, 8), "middle": (3, 8), "late": (5, 10)}
_YOUNGEST, _OLDEST = 3, 125  # a bare number outside these is no age
_STATES = lexicon.words("occasions", "states")
_OTHER_TIMES = ("when", "since", "until", "till", "before", "after", "while", "once")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Age(Claim):
    """An age at the time of the scene."""

    least: float  # in years
    most: float
    number: Span | None = None  # the words to change, if it is a plain number of years
    is_description: bool = False  # "a woman of seventy", which may be only how she looks
    is_reached: bool = False  # put as something that time has brought: "thirty now", "turned ten"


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
class AgeGap(Claim):
    """How much older the subject is than another. The two stand in alphabetical order."""

    other: str
    years: float  # negative if younger
    number: Span


@dataclass(frozen=True, slots=True)
class _Figure:
    """The words that give an age."""

    first: Token
    last: Token
    least: float
    most: float
    number: Span | None = None
    is_plain: bool = False  # its own words say that it is an age
    shown: str = ""


@reads(numbers.is_number)
def age_in_years(word: Token) -> Iterator[Age]:
    found = numbers.number_at(word)
    if not found or found[1][0] is not word:
        return
    count, words = found
    if numbers.is_ordinal(words[-1].low):
        yield from _birthday(count, words)
    elif figure := _figure(count, words):
        yield from _claims(figure, _holder(figure))
        if word.quoted and word.speaker and word.word(-1) in ("", "“") and count < _OLDEST:
            yield _age(Answer, figure, word.speaker.name, 0.95)


@reads(_DECADE.fullmatch)
def age_in_decades(word: Token) -> Iterator[Age]:
    """ "In her early thirties", "Age: mid-40s"."""
    joined, _, decade = word.low.rpartition("-")
    start = _DECADES.get(decade) or (int(decade[:2]) if decade[0].isdigit() and decade[-1] == "s" else 0)
    first = word
    while (before := first.beside(-1)) and (before.low in (*_THIRDS, "-", "to") or before.tag == "PRP$"):
        first = before
    thirds = [
        _THIRDS[w] for w in (joined, *(t.low for t in word.passage.tokens[first.i : word.i])) if w in _THIRDS
    ]
    least, most = (thirds[0][0], thirds[-1][1]) if thirds else (0, 10)
    if first.tag == "PRP$" and (preposition := first.beside(-1)) and preposition.low == "in":
        figure = _Figure(preposition, word, start + least, start + most, is_plain=True)
    else:
        figure = _Figure(first, word, start + least, start + most)
    if start and (figure.is_plain or word.passage.in_bible):
        yield from _claims(figure, _holder(figure))


@reads({"old", "young", "elder", "senior", "junior", "older", "younger"})
def age_gap(word: Token) -> Iterator[AgeGap]:
    """ "Two years older than Ann", "ten years her junior"."""
    is_comparative = word.low.endswith("er") and word.word(1) == "than"
    unit = word.beside(-1 if is_comparative else -2)
    gap = duration_at(unit) if unit and unit.lemma == "year" else None
    rest = [t for t in word.sentence.tokens if word.i < t.i < word.i + 5 and t.entity and t.dep != "poss"]
    other = next(iter(rest), None) if is_comparative else word.beside(-1)
    verb = syntax.verb_of(word)
    subject = syntax.subject(verb) if verb.lemma == "be" else None
    if not (gap and gap.is_exact and gap.number and subject and subject.entity and other and other.entity):
        return
    first, second = sorted((subject.entity.name, other.entity.name))
    is_older = (word.low in ("older", "elder", "senior")) == (first == subject.entity.name)
    yield AgeGap(
        subject=first,
        aspect=f"age beside {second}",
        value=f"{gap.span.text} {'older' if is_older else 'younger'}",
        token=word,
        span=Span.over(*gap.words, word, other),
        stance=modes.stance(verb),
        sure=subject.sure * other.sure,
        other=second,
        years=gap.count if is_older else -gap.count,
        number=Span.over(*gap.number),
    )


@reads_passages
def age_in_brackets(passage: Passage) -> Iterator[Age]:
    """ "Tom Reed (34): a baker"."""
    bracket = re.search(r"\((?:aged? )?(\d\d?)[),]", passage.paragraph.label)
    if bracket and passage.topic and passage.sentences:
        first, count = passage.tokens[0], int(bracket[1])
        age = _age(Age, _Figure(first, first, count, count + 1), passage.topic.name, 1)
        yield replace(age, value=bracket[1], span=Span(passage, -1, 0))


def _birthday(count: float, words: list[Token]) -> Iterator[Age]:
    noun = words[-1].beside(1)
    if noun and noun.low == "birthday" and (owner := noun.child("poss")):
        verb = syntax.verb_of(noun)
        if verb.lemma == "be" and noun.dep in ("attr", "nsubj"):
            figure = _Figure(words[0], noun, count - 1, count + 1, Span.over(*words), True, f"{count:g}")
            yield from _claims(figure, owner)


def _figure(count: float, words: list[Token]) -> _Figure | None:
    first, last = words[0], words[-1]
    after = [token for step in range(1, 6) if (token := last.beside(step)) and token.low != "-"]
    lows = [token.low for token in after]
    unit = lows[0].removesuffix("s") if lows else ""
    size, is_plain = (
        1.0,
        first.word(-1) in ("aged", "age") or (first.word(-2), first.word(-1)) == ("age", "of"),
    )
    if unit in UNITS and (lows[1:2] == ["old"] or lows[1:3] == ["of", "age"]):
        size, is_plain, last = UNITS[unit] / YEAR, True, after[1 if lows[1] == "old" else 2]
    elif not (is_plain or _YOUNGEST <= count <= (1000 if first.passage.in_bible else _OLDEST)):
        return None
    elif not _stands_alone(last):
        return None
    least, most = _range(count, first, last)
    number = Span.over(*words) if size == 1 else None
    is_rough = most - least != 1 and size == 1
    shown = (
        f"{'over' if least == count else 'nearly' if most == count + 1 else 'about'} {count:g}"
        if is_rough
        else ""
    )
    return _Figure(first, last, least * size, most * size, number, is_plain, shown)


def _stands_alone(last: Token) -> bool:
    following = last.beside(1)
    if following is None or following.low in _CLOSERS:
        return True
    is_listed = following.low == "," and numbers.is_number(last.word(2))
    return following.dep == "punct" and following.low not in ("-", "%", "/", "'", ":") and not is_listed


def _range(count: float, first: Token, last: Token) -> tuple[float, float]:
    leading = {first.word(-1), first.word(-2)}
    if leading & {"over", "past", "least", "than"}:
        return count, count * 1.5
    if leading & {"under", "yet", "quite", "nearly", "almost", "nearer", "for"}:
        return count - max(1, count / 8), count + 1
    if leading & {"about", "around", "maybe", "perhaps", "some"} or "or" in (first.word(-1), last.word(1)):
        return count * 0.85 - 1, count * 1.15 + 2
    return (count * 0.9, count * 1.1) if count >= 100 and count % 50 == 0 else (count, count + 1)


def _lead(figure: _Figure) -> Token | None:
    """The word before an age, past any that only qualify it."""
    word = figure.first.beside(-1)
    while word and (word.low in _QUALIFIERS or word.low in ("aged", "age")) and word.word(-1) not in _PEOPLE:
        if word.low == "at" and word.word(1) not in ("least", "most"):
            break
        word = word.beside(-1)
    return word


def _holder(figure: _Figure) -> Token | None:
    """The word for whoever is that age."""
    lead, described = _lead(figure), figure.last.beside(1)
    if figure.last.word(-1) == "-" and described and (described.is_noun or described.tag == "JJ"):
        return _identified(described if described.dep not in ("amod", "compound") else described.head)
    if lead is None:
        return None
    if lead.lemma in ("be", "turn"):
        subject = syntax.subject(lead if lead.dep not in ("aux", "auxpass") else lead.head)
        if subject and subject.lemma == "age":
            return syntax.owner(subject)
        is_aged = subject and (figure.is_plain or _is_alive(subject)) and not lead.child("expl")
        return subject if is_aged and lead.word(-1) != "there" else None
    before = lead.beside(-1)
    if lead.low == "of" and before and before.lemma in _PEOPLE:
        return _identified(before)
    if lead.low == "at" and (figure.is_plain or (lead.beside(-1) is None and _is_no_hour(figure))):
        return syntax.subject(syntax.verb_of(lead))
    if lead.low in (",", "(", "—") and before:
        return _beside_a_name(figure, before)
    return _identified(lead) if figure.is_plain and lead.is_noun else None


def _is_no_hour(figure: _Figure) -> bool:
    return figure.least > 12 and figure.least < 100


def _beside_a_name(figure: _Figure, before: Token) -> Token | None:
    """ "Tom, 41, …", "TOM (41)" and, in a note, "Baker, 41"."""
    passage = before.passage
    is_closed = figure.last.word(1) in (",", ")", "—", "and") or (
        figure.last.word(1) in ("", ".") and passage.in_bible
    )
    if not (figure.is_plain or is_closed):
        return None
    following = figure.last.beside(2)
    is_listed = before.quoted or bool(following and following.text.istitle() and not _is_a_cast_list(passage))
    is_address = is_listed and not figure.is_plain and figure.first.word(-1) == ","
    if ((figure.is_plain and before.is_noun) or _is_alive(before)) and not is_address:
        return _identified(before)
    subject = syntax.subject(before.sentence.root)
    is_profile = passage.in_bible and before.sentence.root.is_supplied and before.sentence.root.lemma == "be"
    is_footnote = figure.first.word(-1) == "(" and figure.least < 10
    return subject if is_profile and subject and _is_alive(subject) and not is_footnote else None


def _is_a_cast_list(passage: Passage) -> bool:
    return passage.in_bible or passage.setting.document.is_script


def _identified(noun: Token) -> Token | None:
    """Whom a description is of: the "Tom" of "Tom, a boy of nine" and "Tom was a boy of nine"."""
    if noun.entity and noun.entity.is_named and noun.dep not in ("attr", "appos"):
        return noun
    if name := next((each for each in noun.kids("appos") if each.entity and each.entity.is_named), None):
        return name
    if noun.dep == "appos" and noun.head.entity:
        return noun.head
    if noun.dep == "attr":
        return syntax.subject(noun.head)
    return noun if not any(det.low in ("a", "an") for det in noun.kids("det")) else None


def _is_alive(noun: Token) -> bool:
    return noun.entity is not None and noun.entity.kind in (Kind.PERSON, Kind.ANIMAL)


def _age(family: type[Age], figure: _Figure, subject: str, sure: float) -> Age:
    span = Span.over(figure.first, figure.last)
    lead = _lead(figure)
    nearby = {figure.first.word(-1), figure.first.word(-2), figure.last.word(1), figure.last.word(2)}
    return family(
        subject=subject,
        aspect="age",
        value=figure.shown or (f"{figure.least:g}" if figure.number else span.text),
        token=figure.first,
        span=span,
        stance=modes.stance(lead if lead and lead.is_verb else figure.first),
        sure=sure,
        least=figure.least,
        most=figure.most,
        number=figure.number,
        is_description=figure.first.word(-1) == "of",
        is_reached="now" in nearby or bool(lead and lead.lemma == "turn"),
    )


def _claims(figure: _Figure, holder: Token | None) -> Iterator[Age]:
    named = whom(holder) if holder else None
    lead = _lead(figure)
    verb = lead if lead and lead.is_verb else syntax.verb_of(figure.first)
    if not (holder and named) or named[0] in GROUPS or _only_seems(figure, verb):
        return
    age = _age(Age, figure, *named)
    if holder.sentence is figure.first.sentence and 0 < figure.first.i - holder.i < 5:
        age = replace(age, span=Span(age.passage, syntax.phrase(holder).start, age.span.end))
    is_predicate = verb is lead or verb.lemma == "be"
    if not is_predicate and not (lead and lead.low == "at"):
        age = replace(age, stance=age.stance.given)
    yield _former(age, verb) if _is_former(age, verb, lead) else age


def _only_seems(figure: _Figure, verb: Token) -> bool:
    near = {
        figure.last.word(1),
        figure.first.word(-1),
        verb.lemma,
        verb.head.lemma if verb.dep != "conj" else "",
    }
    is_told = (
        verb.dep == "ccomp"
        and verb.head.lemma in ("tell", "say", "think")
        and verb.head.quoted == verb.quoted
    )
    return not near.isdisjoint(_SEEMING) or is_told


def _is_former(age: Age, verb: Token, lead: Token | None) -> bool:
    passage, sentence = age.passage, verb.sentence
    is_past = verb.tag == "VBD" or any(aux.tag == "VBD" for aux in verb.kids("aux"))
    is_recent = age.is_reached and sentence.has({"just", "yesterday", "today", "recently", "last"})
    is_earlier = age.stance.earlier and not is_recent and not (verb is lead and verb.tag in ("VBZ", "VBP"))
    is_deed = lead and lead.low == "at" and verb.lemma not in _STATES
    if age.stance.long_ago or is_earlier or is_deed:
        return True
    if _year_of(verb) or any(word.low in _OTHER_TIMES for word in verb.kids("mark", "advmod")):
        return True
    if not is_past or is_recent:
        return False
    words = {word.low for word in sentence.tokens}
    is_timed = _when_clause(verb) or "ago" in words or "at the time" in repr(sentence)
    return bool(is_timed or verb.quoted or passage.in_bible or "then" in words or _is_in_the_present(passage))


def _is_in_the_present(passage: Passage) -> bool:
    roots = [sentence.root.tag for sentence in passage.sentences if not sentence.root.quoted]
    return sum(tag in ("VBZ", "VBP") for tag in roots) > roots.count("VBD")


def _when_clause(verb: Token) -> Token | None:
    """The verb of what happened at that age."""
    if any(word.low in ("when", "since") for word in verb.kids("advmod", "mark")):
        return verb.head
    later = (word for word in verb.sentence.tokens if word.i > verb.i)
    for word in later:
        if word.low == "when" or (
            word.word(-1) == "the" and word.lemma in ("year", "summer", "winter", "day", "night")
        ):
            return word.head if word.low == "when" else word.child("relcl") or word
    return None


def _year_of(verb: Token) -> int | None:
    years = (d[Part.YEAR] for d, words in dates_of(verb.passage) if _is_about(words[0], verb))
    return next(filter(None, years), None)


def _is_about(date: Token, verb: Token) -> bool:
    return date.sentence is verb.sentence and syntax.verb_of(date) is verb and not verb.is_supplied


def _former(age: Age, verb: Token) -> FormerAge:
    event = _when_clause(verb) or (verb if verb.lemma not in ("be", "turn") else None)
    occasions = occasions_at(event) if event else []
    fields = {name: getattr(age, name) for name in (*Claim.__slots__, *Age.__slots__)}
    year = _year_of(verb) or (_year_of(event) if event and event.lemma != "bear" else None)
    return FormerAge(**fields, year=year, ago=_how_long_ago(verb), occasion=next(iter(occasions), None))


def _how_long_ago(verb: Token) -> Duration | None:
    """In the same sentence, or in a next that says "That was ten years ago"."""
    sentences = verb.passage.sentences[verb.sentence.index :][:2]
    for sentence in sentences:
        if sentence is verb.sentence or sentence.tokens[0].low == "that":
            units = (ago.beside(-1) for ago in sentence.find(("ago",)))
            if found := next((duration_at(unit) for unit in units if unit), None):
                return found
    return None
