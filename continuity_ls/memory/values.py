"""The values that a passage gives: the readers' claims, and what only a memory of clips compares."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from canon_store import Change
from continuity_ls.reading import lexicon, modes, numbers, qualities, syntax
from continuity_ls.reading.claims import Claim
from continuity_ls.reading.identity.nouns import LIVING
from continuity_ls.reading.passages import Passage, Span
from continuity_ls.reading.readers.clothes import GARMENTS, Worn
from continuity_ls.reading.readers.people.kinship import Kinship
from continuity_ls.reading.readers.traits.counts import Tally
from continuity_ls.reading.readers.traits.describing import (
    before,
    descriptions,
    is_modifier,
    is_possessive,
    opener,
)
from continuity_ls.reading.readers.traits.features import features
from continuity_ls.reading.readers.traits.trait import Bearer, Detail, Sign, Trait
from continuity_ls.reading.tokens import Token

CLOTHES, NONE, TIE = "clothes", "none", "tie to "
_PRESENT, _ABSENT = frozenset({"presence:yes"}), frozenset({"presence:no"})
_PARTS = {"hair": "hair", "eyes": "eye", "voice": "voice", "beard": "beard"}
_GUESSING = ("might", "may", "could")


def listed(name: str) -> frozenset[str]:
    return lexicon.words("clips", name)


@dataclass(frozen=True, slots=True)
class Value:
    subject: str  # as the passage's own cast has it
    attribute: str
    value: str
    senses: frozenset[str]
    dimension: str
    token: Token
    span: Span
    is_implied: bool = False  # too vague to found canon on, though it can contradict it
    is_news: bool = False  # told as coming about


def values_in(passage: Passage) -> list[Value]:
    claimed = [value_of(c) for c in (*passage.claims, *_ownerless(passage)) if _is_compared(c)]
    taken = {(value.subject, value.attribute) for value in claimed}
    return [*claimed, *(v for v in unclaimed_values(passage) if (v.subject, v.attribute) not in taken)]


def _ownerless(passage: Passage) -> Iterator[Claim]:
    """Features that the readers find no owner for, as in "speaks in a deep voice". A clip has few people."""
    claimed = {claim.token for claim in passage.claims if isinstance(claim, Trait) and claim.is_fact}
    for noun in passage.tokens:
        people = (
            {word.entity for word in noun.sentence.tokens if word.entity and word.entity.kind in LIVING}
            if noun.low in _PARTS
            else ()
        )
        whose = person_at(noun) if people and (len(people) == 1 or noun.low == "voice") else None
        if whose and whose.entity and not is_modifier(noun):
            for reading in descriptions(noun):
                found = features(Bearer(whose.entity, whose.sure), _PARTS[noun.low], reading)
                yield from (trait for trait in found if trait.token not in claimed)


def unclaimed_values(passage: Passage) -> Iterator[Value]:
    """What a manuscript may change without a word, and so is no fact of the story."""
    for token in passage.tokens:
        if token.low in GARMENTS or token.lemma in GARMENTS:
            yield from _garment(token)
        elif token.low in listed("accessories") or token.lemma in listed("accessories"):
            yield from _accessory(token)
        elif token.low == "voice":
            yield from _voice(token)
        elif token.lemma == "be" or token.low in ("of", "to"):
            yield from _figure(token)


def value_of(claim: Claim) -> Value:
    source = _shown_by(claim) if isinstance(claim, Detail) else claim
    dimension = source.dimension if isinstance(source, Trait) else claim.aspect
    families = source.families if isinstance(source, Trait) else {claim.value}
    subject, attribute, value = claim.subject, claim.aspect, claim.value
    senses = frozenset(f"{dimension}:{family}" for family in families)
    if isinstance(claim, Kinship):
        attribute, value = f"{TIE}{claim.value}", claim.aspect.removesuffix(" of")
        senses = frozenset({f"tie:{value}"})
    elif isinstance(claim, Tally) and claim.holder:
        subject, attribute = claim.holder.name, claim.worded.split(maxsplit=1)[1]
    elif value == "bald":  # which any colour of hair contradicts
        attribute, senses = "hair colour", frozenset({"hair_colour:bald"})
    elif dimension == "site":
        senses |= _PRESENT
    is_news = claim.narrates or (claim.change is Change.EXPLAINED and dimension != "site")
    return Value(subject, attribute, value, senses, dimension, claim.token, claim.span, is_news=is_news)


def _shown_by(detail: Detail) -> Claim:
    """The trait that a detail is there to show."""
    traits = (claim for claim in detail.passage.claims if isinstance(claim, Trait))
    return next((t for t in traits if t.token is detail.token and t.value == detail.value), detail)


def _is_compared(claim: Claim) -> bool:
    stance = claim.stance
    is_count = isinstance(claim, Tally) and bool(claim.holder and claim.holder.name)
    is_lasting = claim.is_fact or is_count or (type(claim) is Sign and claim.aspect == "beard")
    is_guess = stance.modal in _GUESSING and not stance.negated
    is_lack = type(claim) is Sign and claim.token.word(-1) == "no"
    return (
        is_lasting and not stance.long_ago and (stance.is_so or is_guess or is_lack or _is_asked(claim.token))
    )


def _is_asked(token: Token) -> bool:
    """Whether it is an instruction, such as "Dye her hair red"."""
    root = token.sentence.root
    return root.tag == "VB" and not token.quoted and not modes.stance(token).negated


def person_at(word: Token) -> Token | None:
    """Whom a word is most likely said of: its owner, its clause's subject, or the last one mentioned."""
    people = [
        token
        for token in word.sentence.tokens
        if token.entity and token.entity.kind in LIVING and token.entity.is_named
    ]
    start = opener(word) if word.is_noun else None
    owner = start.beside(-1) if start and start.tag == "POS" else None
    beside = start.beside(-2) if start and start.word(-1) in ("in", "with") else None
    earlier = [token for token in people if token.i < word.i]
    candidates = owner, beside, syntax.subject(syntax.verb_of(word)), *reversed(earlier), *people
    return next((token for token in candidates if token in people), None)


def _garment(garment: Token) -> Iterator[Value]:
    worn = next((c for c in garment.passage.claims if isinstance(c, Worn) and c.token is garment), None)
    is_off = _is_lacking(garment) or bool(worn and worn.comes_off)
    wearer = person_at(garment) if is_off or _is_put_on(garment) else None
    subject = worn.subject if worn else wearer.entity.name if wearer and wearer.entity else ""
    if not subject or is_modifier(garment):
        return
    place = GARMENTS.get(garment.low) or GARMENTS[garment.lemma]
    words = [*before(garment), garment]
    marks = {word.low for word in words} | (worn.marks if worn else set())
    senses = {
        f"{name}:{family}" for name in ("colour", "material") for family in qualities.families(name, *marks)
    }
    if place in listed("outfits"):
        senses, place = {*senses, f"garment:{place}"}, "outfit"
    span = Span.over(*words)
    value = NONE if is_off else worn.value if worn and len(words) == 1 else span.text.lower()
    yield Value(
        subject,
        "shoes" if place == "shoe" else place,
        value,
        _ABSENT if is_off else _PRESENT | senses,
        CLOTHES,
        garment,
        span,
        is_off or not senses,
    )


def _is_put_on(garment: Token) -> bool:
    start = opener(garment)
    is_in = start is not None and not {start.low, start.word(-1)}.isdisjoint(("in", "into"))
    verbs = [word for word in garment.sentence.find(listed("wearing")) if word.i < garment.i]
    return (is_in or bool(verbs)) and not modes.stance(garment).negated


def _is_lacking(noun: Token) -> bool:
    start, verb = opener(noun), syntax.verb_of(noun)
    is_denied = start is not None and not listed("lacking").isdisjoint(
        (start.low, start.word(-1), noun.word(-1))
    )
    is_gone = not listed("vanishing").isdisjoint(
        form for step in (1, 2, 3) if (w := noun.beside(step)) for form in (w.low, w.lemma)
    )
    is_shed = (
        verb.i < noun.i
        and noun.dep == "dobj"
        and (verb.lemma in listed("shedding") or syntax.particle(verb) == "off")
    )
    return is_denied or is_gone or is_shed or (verb.lemma in ("have", "wear") and modes.stance(verb).negated)


def _accessory(noun: Token) -> Iterator[Value]:
    is_gone = _is_lacking(noun)
    start = opener(noun)
    is_theirs = (
        is_gone
        or syntax.verb_of(noun).lemma in ("have", "wear")
        or (start and (is_possessive(start) or "with" in (start.low, start.word(-1))))
    )
    whose = person_at(noun) if is_theirs and not is_modifier(noun) else None
    if whose and whose.entity and (noun.lemma != "glass" or noun.word(1) != "of"):
        name = noun.low if noun.low in listed("accessories") else noun.lemma
        name = lexicon.data("clips")["same"].get(name, name)
        value, senses = (NONE, _ABSENT) if is_gone else ("yes", _PRESENT)
        yield Value(whose.entity.name, name, value, senses, name, noun, Span.over(noun))


def _voice(noun: Token) -> Iterator[Value]:
    whose = person_at(noun)
    words = {word.low: word for reading in descriptions(noun) for word in reading.words}
    for dimension, families in lexicon.data("clips")["voices"].items():
        for family, members in families.items():
            for word in (words[member] for member in members.split() if member in words):
                if whose and whose.entity:
                    attribute, senses = f"voice {dimension}", frozenset({f"{dimension}:{family}"})
                    yield Value(
                        whose.entity.name, attribute, word.low, senses, dimension, word, Span.over(word)
                    )


def _figure(link: Token) -> Iterator[Value]:
    """As in "its battery life is 12 hours", "has a range of 40 km" and "raise its price to $30"."""
    tokens = link.sentence.tokens
    at = link.i - tokens[0].i
    ahead = [
        word
        for word in takewhile(lambda w: w.low not in (",", ".", ";", "and", "("), tokens[at + 1 : at + 6])
        if word.low != "now"
    ]
    number = next((found[0] for word in ahead[:2] if (found := numbers.number_at(word))), None)
    label = list(takewhile(lambda w: w.tag[:2] in ("NN", "JJ") and w.tag != "NNP", reversed(tokens[:at])))[
        ::-1
    ]
    start = label[0].beside(-1) if label else None
    if number is None or start is None or label[-1].lemma == "age":
        return
    is_had = link.low == "of" and start.word(-1) in ("has", "have")
    owner = start.beside(-2) if is_had else start.beside(-1) if start.tag == "POS" else start
    if owner and owner.entity and owner.entity.is_named and not modes.stance(link).negated:
        unit = next(
            (word.low[0] for word in ahead[1:2] if word.text.isalpha() and not numbers.is_number(word.low)),
            "",
        )
        senses = frozenset({f"figure:{float(number)}", *[f"unit:{unit}"] * bool(unit)})
        attribute, span = " ".join(word.low for word in label), Span.over(*ahead)
        yield Value(
            owner.entity.name,
            attribute,
            span.text,
            senses,
            "figure",
            link,
            Span.over(*label, *ahead),
            is_news=link.low == "to",
        )
