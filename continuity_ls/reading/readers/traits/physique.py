"""What is said of a whole person: tall or short, thin or heavy, left-handed, bald or bearded."""

import re
from collections.abc import Iterator

from canon_store import Change
from continuity_ls.reading import lexicon, modes, qualities, syntax
from continuity_ls.reading.claims import Claim, reads, reads_passages
from continuity_ls.reading.numbers import parse_number
from continuity_ls.reading.passages import Passage
from continuity_ls.reading.readers.traits.bearers import Bearer, described_by, holder, person
from continuity_ls.reading.readers.traits.describing import before, opener, plain
from continuity_ls.reading.readers.traits.trait import Detail, Reading, Sign, Trait, source
from continuity_ls.reading.tokens import Token

_SHAPES = {word: dimension for dimension in ("build", "height") for word in qualities.table(dimension)}
_FEET = re.compile(
    r"\b(?P<feet>[4-7]|four|five|six|seven)(?:'(?=\d)|[ -](?:feet|foot|ft)\b[ -]?)(?P<inches>\d\d?|[a-z]+)?",
    re.IGNORECASE,
)
_TALL, _SHORT = 71, 63  # inches
_BARE = {"hair": "bald", "beard": "clean-shaven"}
_GROWN = {"hair": "not bald", "beard": "bearded"}
_GROWTHS = {"hair": "hair", "beard": "beard", "goatee": "beard", "ponytail": "hair", "curl": "hair"}


def _is(whose: Bearer, aspect: str, value: str, family: str, reading: Reading) -> Trait:
    return Trait(
        subject=whose.name,
        aspect=aspect,
        value=value,
        dimension=aspect,
        families=frozenset({family}),
        lead=f"{whose.name} is",
        worded=value,
        sure=whose.sure,
        **source(reading),
    )


@reads(_SHAPES)
def shape(word: Token) -> Iterator[Trait]:
    """ "A stout woman", "he was very tall"; but not "short of breath" or "too short to reach"."""
    is_relative = word.word(1) in ("with", "of", "on", "enough", "for", "to", "-") or word.word(-1) == "too"
    is_compared = word.tag == "JJR" and word.word(2) not in ("anyone", "everyone", "most", "any", "anybody")
    if word.tag[:2] == "JJ" and not (is_relative or is_compared) and (whose := person(described_by(word))):
        dimension = _SHAPES[word.lemma]
        (family,) = qualities.families(dimension, word.lemma)
        yield _is(whose, dimension, plain(word), family, Reading([word], word))


@reads_passages
def stature(passage: Passage) -> Iterator[Trait]:
    """ "Six feet tall", "five foot two"."""
    text = passage.paragraph.text
    if not ("'" in text and passage.in_bible) and not any(s.has({"foot", "ft"}) for s in passage.sentences):
        return
    for match in _FEET.finditer(text):
        inches = parse_number(match["inches"] or "")
        end = match.end() if inches else match.end("feet") + 2
        words = [token for token in passage.tokens if match.start() <= token.start < end]
        if not words or not (inches or match["inches"] in ("tall", "high")):
            continue
        height = 12 * (parse_number(match["feet"]) or 0) + (inches or 0)
        whose = person(_measured(words[0]))
        if whose and not _SHORT < height < _TALL:
            reading = Reading(words, words[0], is_given=words[0].word(-1) == "not")
            yield _is(
                whose, "height", f"{reading.text} tall", "tall" if height >= _TALL else "short", reading
            )


def _measured(number: Token) -> Token | None:
    verb = syntax.verb_of(number)
    subject = syntax.subject(verb) if verb.lemma in ("be", "stand") else None
    return holder(subject) if subject and subject.lemma == "height" else subject


@reads({"handed", "hand", "hander", "southpaw", "lefty", "leftie", "handedness"})
def handedness(word: Token) -> Iterator[Trait]:
    side = word.beside(-2 if word.word(-1) == "-" else -1)
    if word.low in ("southpaw", "lefty", "leftie") and not word.entity:
        whose, side, value = person(syntax.subject(word.head) if word.dep == "attr" else None), word, "left"
    elif word.low == "handedness":
        side = next(iter(word.sentence.find({"left", "leave", "right"})), None)
        whose, value = person(holder(word)), side.low if side else ""
    elif word.low in ("handed", "hander") and side:
        whose, value = person(described_by(word) or _copular_subject(side)), side.low
    else:
        return
    if whose and side and value in ("left", "right"):
        yield _is(whose, "handedness", f"{value}-handed", value, Reading([side], word))


def _copular_subject(word: Token) -> Token | None:
    """The parser often takes "left" or "handed" for a verb."""
    verb = next((v for step in (-1, -2, -3) if (v := word.beside(step)) and v.lemma == "be"), None)
    return verb.beside(-1) if verb else None


@reads({"bald", "hairless", "shave", "shaven", "beardless", "beard", "bearded"})
def bare_or_bearded(word: Token) -> Iterator[Claim]:
    is_clean = word.low == "shaven" and "clean" in (word.word(-1), word.word(-2))
    if not is_clean and word.low not in ("bald", "hairless", "beardless", "bearded"):
        return
    head = next((noun for noun in word.sentence.find({"head", "scalp", "pate", "skull", "hair"})), None)
    is_of_head = head is not None and (head.is_supplied or word in (*before(head), *syntax.complements(head)))
    whose = person(holder(head) if head and is_of_head else described_by(word))
    is_partly = word.word(-1) in ("going", "nearly", "almost", "half", "partly", "slightly", "little")
    if whose and not is_partly:
        part = "hair" if word.low in ("bald", "hairless") else "beard"
        value = (_GROWN if word.low == "bearded" else _BARE)[part]
        sign = _growth(whose, part, value, Reading([word], word, is_given=is_of_head and word.dep == "amod"))
        yield sign
        yield Detail(
            subject=whose.name, aspect=part, value=value, token=word, span=sign.span, stance=sign.stance
        )


@reads(_GROWTHS)
def growth(noun: Token) -> Iterator[Sign]:
    """Any mention of someone's hair or beard."""
    start = opener(noun)
    is_sparse = noun.sentence.has(lexicon.words("traits", "sparse")) or noun.low in ("hairs", "curl")
    if (
        start
        and noun.is_noun
        and noun.dep != "compound"
        and not is_sparse
        and (whose := person(holder(noun)))
    ):
        part = _GROWTHS[noun.lemma]
        words = [word for word in (*before(noun), noun) if not word.is_supplied]
        if words and (start.tag in ("PRP$", "POS") or len(words) > 1 or start.low in ("a", "no")):
            value = _BARE[part] if _is_shaved(noun) or start.low == "no" else _GROWN[part]
            yield _growth(whose, part, value, Reading(words, noun, is_given=start.tag in ("PRP$", "POS")))


def _is_shaved(noun: Token) -> bool:
    verb = syntax.verb_of(noun)
    return verb.lemma == "shave" and modes.stance(verb).is_so and noun.lemma == "beard"


def _growth(whose: Bearer, part: str, value: str, reading: Reading) -> Sign:
    if reading.about.sentence.has({"shave", "grow"}) and reading.about.low != "shaven":
        reading = reading._replace(change=Change.EXPLAINED)
    return Sign(
        subject=whose.name,
        aspect=part,
        value=value,
        dimension=part,
        families=frozenset({value}),
        lead=whose.name,
        worded="has hair" if value == _GROWN["hair"] else f"is {value}",
        sure=whose.sure,
        **source(reading),
    )
