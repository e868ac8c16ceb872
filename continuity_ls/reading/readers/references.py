"""References to the real world: listed names, names that are used as brands or titles are, and sung words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from continuity_ls.reading import lexicon, modes, real_names, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.entities import Kind
from continuity_ls.reading.identity.names import Naming, is_vocative, is_word, namings, not_names, titles
from continuity_ls.reading.identity.nouns import LIVING, given_gender
from continuity_ls.reading.led_names import led_names
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.real_names import RealName, Sort
from continuity_ls.reading.tokens import Token
from continuity_ls.workspace.documents import Form

_DISPARAGING, _SINGING, _PERFORMING, _OF_WORKS, _WORKS, _PACKAGING, _CONSUMING, _PRODUCTS = (
    lexicon.words("clearance", name)
    for name in (
        "disparaging",
        "singing",
        "performing",
        "of_works",
        "works",
        "packaging",
        "consuming",
        "products",
    )
)
_MEDIA, _FAME, _OFFICES = (lexicon.words("clearance", name) for name in ("media", "fame", "offices"))
_LEGACIES, _UNBRANDED = lexicon.words("clearance", "legacies"), lexicon.words("clearance", "unbranded")
_MEASURES = _PACKAGING | lexicon.words("clearance", "helpings")
_OF_PEOPLE = _FAME | _OFFICES | {"like"}
_CUES = (
    _PERFORMING | _OF_WORKS | _WORKS | _MEASURES | _CONSUMING | _PRODUCTS | _MEDIA | _OF_PEOPLE | _LEGACIES
)
_LANDMARKS, _ADDRESSES = lexicon.words("clearance", "landmarks"), lexicon.words("clearance", "addresses")
_GUESSED = 0.6
_NEARBY = 8  # words between a name and a slur that may be aimed at it
_SHORTEST_LYRIC, _LYRIC_OPENING = 5, 6  # words


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Reference(Claim):
    """Its subject is the name referred to. It is sure only if that name is listed."""

    is_fact: ClassVar[bool] = False

    sort: Sort
    is_disparaging: bool
    takes_part: bool  # it acts or is spoken to, as one of the cast would be


@reads_passages
def listed_names(passage: Passage) -> Iterator[Reference]:
    for first in passage.tokens:
        if first.text != first.low and (found := _longest_name(first)) and _is_read(first):
            words, real = found
            if _stands_alone(words, real) and not _is_cast(words, real):
                yield _reference(words, real)


@reads_passages
def unlisted_names(passage: Passage) -> Iterator[Reference]:
    """ "A can of Fizzwell", "her Marrow Twins record", "humming Harbour Lights"."""
    for sentence in passage.sentences:
        if not _is_read(sentence.root):
            continue
        led = [(words, sort) for words, sort in led_names(sentence) if _is_unclaimed(words)]
        for words, sort in led:
            yield _reference(words, RealName(Span.over(*words).text, sort), _GUESSED)
        if sentence.has(_CUES) or any(map(_names_a_make, sentence.tokens)):
            for naming in namings(sentence.tokens):
                if not any(naming.head in words for words, _ in led) and (guess := _guessed_sort(naming)):
                    yield _reference(naming.tokens, RealName(naming.spelling, guess), _GUESSED)


@reads(_SINGING)
def sung_words(verb: Token) -> Iterator[Reference]:
    if (
        verb.is_verb
        and not verb.quoted
        and _is_read(verb)
        and {verb.word(n) for n in (-3, -2, 1, 2)} & {"“", "”"}
    ):
        words = [token for token in verb.sentence.tokens if token.quoted and token.dep != "punct"]
        if len(words) >= _SHORTEST_LYRIC:
            yield _reference(words, RealName(Span.over(*words[:_LYRIC_OPENING]).text, "lyrics"), _GUESSED)


def _is_read(token: Token) -> bool:
    return not token.passage.in_bible and token.passage.paragraph.form is not Form.HEADING


def _longest_name(first: Token) -> tuple[Sequence[Token], RealName] | None:
    after = first.beside(1)
    is_plain_start = first.low in ("i", "a") and not (after and after.text.istitle())
    if is_plain_start or not real_names.may_begin(first.low):
        return None
    at = first.i - first.sentence.tokens[0].i
    run = first.sentence.tokens[at : at + real_names.LONGEST]
    for length in range(len(run), 0, -1):
        words = run[:length]
        ends_a_name = not words[-1].text.islower() and words[-1].text[0].isalnum()
        if (ends_a_name or words[-1].low == "'s") and (real := real_names.look_up(Span.over(*words).text)):
            return words, real
    return None


def _stands_alone(words: Sequence[Token], real: RealName) -> bool:
    """Whether its capitals mark this name, rather than a longer one, a shout or the start of a sentence."""
    first, before, after = words[0], words[0].beside(-1), words[-1].beside(1)
    opens = before is None or before.text in ("“", "‘", ":", "—", ".", "!", "?", "…")
    is_ordinary = is_word(first.low) and sum(word.text[0].isupper() for word in words) == 1
    if (is_ordinary or first.low in not_names()) and len(words) <= 2 and (opens or first.text.isupper()):
        return real.name.endswith(first.text) and first.text.isupper()  # "the BBC"
    if is_ordinary and real.name.startswith("the ") and first.word(-1) != "the":
        return False
    is_continued = after is not None and after.text.istitle() and after.low not in not_names()
    follows_a_name = before is not None and before.text.istitle() and before.tag == "NNP"
    return not follows_a_name and not (is_continued and (real.sort != "brand" or is_ordinary))


def _is_cast(words: Sequence[Token], real: RealName) -> bool:
    """Whether the story has someone or somewhere of its own by that name."""
    entity = next((word.entity for word in reversed(words) if word.is_named), None)
    is_one_word = sum(word.text[0].isupper() for word in words) == 1
    if is_one_word and words[0].low in titles():  # "the Canon"
        return words[0].word(-1) not in ("a", "his", "her", "my")
    if real.sort == "brand" and words[0].word(-1) == "of" and _is_measured(words[0]):
        return False
    if is_one_word and given_gender(words[0].low) and real.sort != "person":
        return not (_is_counted(words[0]) or words[0].word(-1) in ("her", "old"))
    if entity is None or entity.kind is Kind.THING or (real.sort == "brand" and _is_counted(words[-1])):
        return False
    is_otherwise_named = entity.kind in LIVING and real_names.look_up(entity.name) != real
    return entity.in_bible or (is_one_word and is_otherwise_named)


def _is_measured(word: Token) -> bool:
    """As in "two glasses of Hennessy"."""
    measure = word.beside(-2)
    return measure is not None and (measure.lemma in _MEASURES or measure.low == "glasses")


def _is_counted(word: Token) -> bool:
    """ "The old Bentley" is a car, even in a story with a Mr Bentley."""
    before = word.beside(-1)
    while before and before.tag in ("JJ", "NNP"):
        before = before.beside(-1)
    return before is not None and before.tag in ("DT", "PRP$", "CD")


def _names_a_make(token: Token) -> bool:
    """As in "the Norvex heater", "his old Norvex" and "it was a Norvex"."""
    if token.tag != "NNP":
        return False
    is_pointed_out = token.dep == "attr" and token.head.word(-1) in ("it", "that", "this")
    if (is_pointed_out or token.dep in ("dobj", "pobj", "nsubj")) and (lead := token.child("det", "poss")):
        return lead.low in ("a", "an", "his", "her", "my") and not is_word(token.low)
    is_modifier = token.dep == "compound" and token.head.text.islower()
    return (
        is_modifier
        and lexicon.category(token.head.lemma) in ("artifact", "food")
        and _is_portable(token.head)
    )


def _is_portable(noun: Token) -> bool:
    """Roads, gates and ferries are named for places."""
    return not any(lexicon.is_a(noun.lemma, kind, most=2) for kind in _LANDMARKS)


def _is_unclaimed(words: Sequence[Token]) -> bool:
    """Whether these capitals are more than a listed name, a place, or someone of the story's."""
    if any(_stands_alone(*found) for found in map(_longest_name, words) if found and found[0][0].text != "I"):
        return False
    if words[0].word(-1) in ("‘", "“") or words[0].text == "The":
        return True
    is_known = any(word.entity and word.entity.in_bible for word in words)
    is_plain = len(words) == 1 and (_is_plain(words[0].low) or is_word(words[0].low))
    return not (is_known or is_plain or words[0].low.rstrip(".") in titles() or words[-1].low in _ADDRESSES)


def _guessed_sort(naming: Naming) -> Sort | None:
    sort = "person" if _holds_office(naming) else _sort_by_use(naming)
    return sort if sort and _may_be_real(naming) else None


def _sort_by_use(naming: Naming) -> Sort | None:
    first, last, head = naming.tokens[0], naming.tokens[-1], naming.head
    described = last.beside(1) if head.dep != "poss" else last.beside(2)
    is_owned = head.dep == "poss" and first.word(-1) not in ("a", "an", "of")
    if described and described.is_noun and not is_owned and (sort := _sort_of(described, _WORKS, _PRODUCTS)):
        return sort
    if _names_a_make(last):
        return "brand"
    holder = first.beside(-2) if first.word(-1) == "of" and head.dep == "pobj" else None
    if holder and (sort := _sort_of(holder, _OF_WORKS | _WORKS, _MEASURES)):
        return sort
    verb = head.head
    if head.dep == "dobj" and verb.i < first.i and (sort := _sort_of(verb, _PERFORMING, _CONSUMING)):
        return sort
    if first.word(-1) in ("‘", "“") and _is_quoted_title(naming):
        return "work"
    return "work" if _has_capital_article(first) else _sort_by_company(naming)


def _has_capital_article(first: Token) -> bool:
    """As in "a poster of The Long Crossing"."""
    article = first.beside(-1)
    is_capital = article is not None and article.text == "The" and article.word(-1).isalpha()
    return is_capital and first.sentence.has(_MEDIA | _PERFORMING | _WORKS)


def _sort_by_company(naming: Naming) -> Sort | None:
    """A full name or a title is likelier to be real where the talk is of music, films or fame."""
    first, sentence = naming.tokens[0], naming.head.sentence
    if len(naming.name.words) < 2 or naming.head.dep == "poss" or first.word(-1) in ("in", "at", "the"):
        return None
    if sentence.has(_MEDIA):
        return "work"
    is_personal = bool(given_gender(first.low)) or not any(map(is_word, naming.name.words))
    return "person" if is_personal and (first.word(-1) == "like" or sentence.has(_FAME)) else None


def _holds_office(naming: Naming) -> bool:
    """As in "President Carter" and "the Carter years"."""
    first, last = naming.tokens[0], naming.tokens[-1]
    is_titled = first is not last and first.low in _OFFICES
    has_legacy = first.word(-1) in ("a", "an", "the") and last.word(1) in _LEGACIES
    return (is_titled or has_legacy) and last.low in real_names.surnames()


def _is_quoted_title(naming: Naming) -> bool:
    is_closed = bool({naming.tokens[-1].word(1), naming.tokens[-1].word(2)} & {"’", "”"})
    return (
        is_closed
        and naming.tokens[0].word(-2).isalpha()
        and naming.head.sentence.has(_MEDIA | _PERFORMING | _WORKS)
    )


def _sort_of(cue: Token, of_works: frozenset[str], of_brands: frozenset[str]) -> Sort | None:
    return "work" if cue.lemma in of_works else "brand" if cue.lemma in of_brands else None


def _may_be_real(naming: Naming) -> bool:
    """Not "a French film", nor what the lists or the cast already account for."""
    name, entity = naming.name, naming.head.entity
    is_own = entity is not None and entity.is_named and entity.in_bible
    is_listed = any(_stands_alone(*found) for found in map(_longest_name, naming.tokens) if found)
    if is_own or is_listed or name.title:
        return not (is_own or is_listed) and _is_cited(naming)
    is_plain = len(name.words) == 1 and _is_plain(name.words[0]) and not _holds_office(naming)
    is_place = len(name.words) > 1 and naming.tokens[-1].low in _ADDRESSES
    is_adjective = len(name.words) == 1 and (
        naming.head.tag == "JJ" or naming.spelling.endswith(("ish", "ese", "ian", "can", "man"))
    )
    is_doubtful = (
        naming.doubtful
        and not _is_quoted_title(naming)
        and (len(name.words) == 1 or naming.head.text.isupper())
    )
    return not (is_plain or is_place or is_adjective or is_doubtful)


def _is_plain(word: str) -> bool:
    return bool(given_gender(word)) or word in not_names() or word in _UNBRANDED


def _is_cited(naming: Naming) -> bool:
    """Someone with a title is seldom more than a character, unless in office or being read or sung."""
    return _holds_office(naming) or (naming.head.dep == "dobj" and naming.head.head.lemma in _PERFORMING)


def _reference(words: Sequence[Token], real: RealName, sure: float = 1.0) -> Reference:
    span, last = Span.over(*words), words[-1]
    return Reference(
        subject=real.name,
        aspect="reference",
        value=span.text,
        token=last,
        span=span,
        stance=modes.stance(last),
        sure=sure,
        sort=real.sort,
        is_disparaging=real.sort != "lyrics" and _is_disparaged(words),
        takes_part=real.sort != "lyrics" and _takes_part(words),
    )


def _is_disparaged(words: Sequence[Token]) -> bool:
    last = words[-1]
    return any(
        abs(slur.i - last.i) <= _NEARBY
        and slur.quoted == last.quoted
        and last in syntax.verb_of(slur).subtree()
        and not modes.stance(slur).negated
        for slur in last.sentence.find(_DISPARAGING)
        if slur not in words
    )


def _takes_part(words: Sequence[Token]) -> bool:
    last, verb = words[-1], words[-1].head
    if last.entity is None or last.entity.kind not in LIVING or _is_counted(last):
        return False
    acts = last.dep == "nsubj" and verb.lemma not in ("be", "sing", "play") and modes.stance(verb).happens
    return acts or (last.entity.kind is Kind.PERSON and is_vocative(words[0], last) and last.word(-1) != "'s")
